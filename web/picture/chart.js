// A line chart with a playhead, as shapes.

/** @import { Tick } from "./axes.js" */
/** @import { Area, Group, Shape } from "./shapes.js" */
import { clamp, count } from "../core/format.js";
import { indexAt } from "../core/model.js";
import { SMALL, axes, ticks } from "./axes.js";
import { caption, ems, fill, line, markers, reversed } from "./shapes.js";
import { View, roundUp } from "./view.js";

/**
 * @typedef {object} Series
 * @property {ArrayLike<number>} at Ascending.
 * @property {ArrayLike<number>} values NaN leaves a gap.
 * @property {string} colour A key of the palette.
 * @property {string} [name] Only named series are read out; "" reads out the value alone.
 * @property {boolean} [dashed]
 * @property {ArrayLike<number>} [spreads] A band reaches this far on each side.
 */

/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {Series[]} series
 * @property {number} last The horizontal axis runs from 0 to this.
 * @property {(value: number) => string} format
 * @property {(at: number) => string} place Names a position on the horizontal axis.
 * @property {boolean} [isSigned] Whether the vertical axis goes below 0.
 * @property {boolean} [named] Whether the last tick says what the horizontal axis counts.
 * @property {(at: number) => string} [remark] Is read out after the series.
 * @property {{at: number, value: number, text: string}} [best] Is marked.
 * @property {number} [top] Caps the vertical axis.
 * @property {Tick[]} [ticks] For an axis that is not time, and so has no faded future.
 */

/** @type {(series: Series, at: number) => number} */
const valueAt = (series, at) => series.values[indexAt(series.at, at)];

/**
 * The words and colour of each value that is read out.
 * @param {Plot} plot
 * @param {number} at
 */
export function readingsOf({ series, format, remark }, at) {
  const named = series.filter(({ name }) => name !== undefined);
  const readings = named.map((one) => {
    const spread = one.spreads ? ` ± ${format(one.spreads[indexAt(one.at, at)])}` : "";
    return [`${one.name} ${format(valueAt(one, at))}${spread}`.trim(), one.colour];
  });
  return remark ? [...readings, [remark(at), "muted"]] : readings;
}

/** @type {(view: View, series: Series) => Shape[]} */
function bandOf(view, { at, values, spreads, colour }) {
  if (!spreads) return [];
  const known = Array.from(at, (_, k) => k).filter((k) => Number.isFinite(values[k]));
  const [lower, upper] = [-1, 1].map((side) =>
    known.flatMap((k) => view.pixel([at[k], Math.max(0, values[k] + side * spreads[k])])),
  );
  return [fill([[...lower, ...reversed(upper)]], { colour, opacity: 0.16 })];
}

/** @type {(view: View, best: Plot["best"]) => Shape[]} */
function bestMark(view, best) {
  if (!best) return [];
  const [[x, y], size, { left, top, right }] = [
    view.pixel([best.at, best.value]),
    SMALL * view.em,
    view.area,
  ];
  const half = (ems(best.text) * size) / 2;
  const height = y - 1.3 * size > top + size / 2 ? y - 1.3 * size : y + 1.3 * size;
  return [
    markers("star", [x, y], view.em / 2.4, { colour: "update", rim: true }),
    caption(best.text, [clamp(x, left + half, right - half), height], "update", size),
  ];
}

/**
 * The whole run is drawn faintly, and the part that has happened in full.
 * @param {Plot} plot
 * @param {Area} area
 * @param {number} em
 * @param {number} [gutter] The room to the left of the area.
 */
export function chartOf(plot, area, em, gutter = area.left) {
  let [lowest, highest] = [0, 0];
  for (const { values, spreads } of plot.series) {
    for (let k = 0; k < values.length; k++) {
      if (values[k] + (spreads?.[k] ?? 0) > highest) highest = values[k] + (spreads?.[k] ?? 0);
      if (plot.isSigned && values[k] < lowest) lowest = values[k];
    }
  }
  const ceiling = 1.05 * Math.min(highest, plot.top || Infinity) || -lowest / 10 || 1;
  const view = new View(area, [0, plot.last || 1], [1.05 * lowest, ceiling], em);
  const { left, top, right, bottom } = view.area;
  const clip = { left: left - 4, top: top - 4, right: right + 4, bottom: bottom + 4 };
  const lines = plot.series.map(({ colour, dashed, ...series }) =>
    line(pathsOf(view, series), {
      ...{ colour, jagged: true, width: em / (dashed ? 10 : 7.5), dash: dashed ? [4, 4] : [] },
    }),
  );
  const across = ticks(view.across, Math.max(1, roundUp((3.6 * em) / view.scale)), count);
  const end = across[across.length - 1].at;
  const crowded = view.width / across.length < ems(plot.place(end)) * em; // then the name takes two ticks' room
  if (plot.named && across.length > 2)
    across.splice(crowded ? -2 : -1, 2, { at: end, text: plot.place(end) });
  const rise = roundUp(Math.min((ceiling - lowest) / 2.2, (1.6 * em) / view.scaleUp));
  const frame = axes(view, plot.ticks ?? across, ticks(view.up, rise, plot.format), gutter);

  /** @type {(cursor: number, hover?: number | null) => Group[]} */
  function at(cursor, hover = null) {
    const reading = hover ?? cursor;
    const upright = (/** @type {number} */ x) => [[view.x(x), top, view.x(x), bottom]];
    const dots = plot.series
      .filter((one) => one.name !== undefined && Number.isFinite(valueAt(one, reading)))
      .map((one) =>
        markers("circle", view.pixel([reading, valueAt(one, reading)]), 4, { colour: one.colour }),
      );
    const marks = [
      line(upright(cursor), { colour: "ink", width: 1.5 }),
      line(hover === null ? [] : upright(hover), { colour: "muted", dash: [3, 3] }),
    ];
    const past = { ...clip, right: plot.ticks ? clip.right : Math.round(view.x(cursor)) };
    return [
      {
        key: "lines",
        shapes: lines,
        clip: { ...clip, left: past.right },
        still: true,
        opacity: 0.28,
      },
      { key: "lines", shapes: lines, clip: past, still: true },
      { key: "cursor", shapes: [...marks, ...dots, ...bestMark(view, plot.best)], clip },
    ];
  }
  /** @type {Group} */
  const backdrop = {
    key: "axes",
    shapes: [...frame, ...plot.series.flatMap((one) => bandOf(view, one))],
    still: true,
  };
  return { view, axes: backdrop, at };
}

/**
 * Each pixel column keeps only its extremes, however many steps fall in it.
 * @param {View} view
 * @param {Pick<Series, "at" | "values">} series
 */
function pathsOf(view, { at, values }) {
  /** @type {number[][]} */
  const paths = [[]];
  for (let k = 0; k < at.length; ) {
    const [x, first, path] = [view.x(at[k]), k, paths[paths.length - 1]];
    let [low, high, last] = [Infinity, -Infinity, NaN];
    for (; k < at.length && view.x(at[k]) < x + 1; k++) {
      last = Math.max(view.area.top - 4, view.y(values[k]));
      if (last < low) low = last;
      if (last > high) high = last;
    }
    if (k - first > 1 && low < high) path.push(x, low, x, high);
    if (Number.isNaN(last)) paths.push([]);
    // A run that stops early holds its last value.
    else path.push(x, last, ...(k === at.length ? [view.area.right, last] : []));
  }
  // The repeat makes a lone value a dot.
  return paths.filter((path) => path.length).map((path) => [...path, ...path.slice(-2)]);
}
