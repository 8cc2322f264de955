// The grid, its numbers and the names of the axes.

/** @import { Point, Run } from "../core/types.js" */
/** @import { Group, Shape } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { number } from "../core/format.js";
import { ems, label, line, rectangle } from "./shapes.js";
import { roundUp } from "./view.js";

/** @typedef {{at: number, text: string}} Tick */

export const SMALL = 0.82; // of an em

/**
 * @param {Point} range
 * @param {number} spacing
 * @param {(value: number) => string} [format]
 * @returns {Tick[]}
 */
export function ticks([low, high], spacing, format = (value) => number(value, 7)) {
  const first = Math.ceil(low / spacing - 1e-9);
  const length = Math.min(100, Math.floor(high / spacing + 1e-9) - first + 1) || 0;
  return Array.from({ length }, (_, k) => (first + k) * spacing + 0).map((at) => ({
    at,
    text: format(at),
  }));
}

/**
 * @param {View} view
 * @param {Tick[]} across
 * @param {Tick[]} up
 * @param {number} gutter The room for numbers to the left of the view.
 * @returns {Shape[]}
 */
export function axes(view, across, up, gutter) {
  const { left, top, right, bottom } = view.area;
  const style = { colour: "muted", size: view.em * SMALL };
  const xs = across.map(({ at }) => Math.round(view.x(at)) + 0.5);
  const ys = up.map(({ at }) => Math.round(view.y(at)) + 0.5);
  const grid = [...xs.map((x) => [x, top, x, bottom]), ...ys.map((y) => [left, y, right, y])];
  return [
    line([[...rectangle(view.area), left, top], ...grid], { colour: "grid", opacity: 0.7 }),
    ...across.map(({ text }, k) => {
      const x = Math.min(xs[k], right - (ems(text) * style.size) / 2);
      return label(text, [x, bottom + 4], { ...style, baseline: "top" });
    }),
    ...up.map(({ text }, k) => {
      const y = Math.max(ys[k], top + style.size / 2 - 2);
      return label(text, [left - 5, y], { ...style, align: "right", room: gutter - 6 });
    }),
  ];
}

/**
 * Between the grid lines of a plane: a round number, wide enough for the longest of them.
 * @param {Pick<View, "across" | "em" | "scale">} view
 */
export function gridSpacing({ across, em, scale }) {
  const spacing = roundUp((3.6 * em) / scale);
  const longest = Math.max(0, ...ticks(across, spacing).map(({ text }) => ems(text)));
  return Math.max(spacing, roundUp(((0.5 + SMALL * longest) * em) / scale));
}

/** @type {(view: View, range: Point, mean: number, spread: number) => Tick[]} */
function ownTicks({ em, scale }, [low, high], mean, spread) {
  /** @type {Point} */
  const across = [mean + spread * low, mean + spread * high];
  const own = ticks(across, gridSpacing({ across, em, scale: scale / spread }));
  return own.map(({ at, text }) => ({ at: (at - mean) / spread, text }));
}

/**
 * @param {View} view
 * @param {string} [acrossTitle]
 * @param {string} [upTitle]
 * @param {boolean} [unitless] Whether the upright axis goes without numbers.
 * @param {number} [gutter] The room to the left of the view.
 * @param {Run["units"]} [units] Standardised axes are numbered in these.
 * @returns {Group}
 */
export function planeAxes(
  view,
  acrossTitle = "",
  upTitle = "",
  unitless = false,
  gutter = view.area.left,
  units = null,
) {
  const [small, spacing] = [view.em * SMALL, gridSpacing(view)];
  const [across, up] = [view.across, view.up].map((range, j) =>
    units && j < units.mean.length
      ? ownTicks(view, range, units.mean[j], units.spread[j])
      : ticks(range, spacing),
  );
  const shapes = [
    ...axes(view, across, unitless ? [] : up, gutter - (upTitle ? small : 0)),
    ...axisTitles(view, acrossTitle, upTitle, gutter),
  ];
  return { key: "axes", shapes, still: true };
}

/** @type {(view: View, across: string, up: string, gutter: number) => Shape[]} */
export function axisTitles({ area, em, width, height }, across, up, gutter) {
  const { left, top, right, bottom } = area;
  const style = /** @type {const} */ ({ colour: "ink", size: em * 0.92, baseline: "top" });
  return [
    label(across, [(left + right) / 2, bottom + em * SMALL + 6], { ...style, room: width }),
    label(up, [left - gutter + 1, (top + bottom) / 2], { ...style, upright: true, room: height }),
  ];
}
