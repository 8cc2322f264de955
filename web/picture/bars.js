// The weights as named bars, where they are too many, or too few, for weight space.

/** @import { Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Area, Shape } from "./shapes.js" */
import { number } from "../core/format.js";
import { Model, workingRun } from "../core/model.js";
import { colourOf } from "../core/points.js";
import { SMALL } from "./axes.js";
import { ems, fill, label, line, rectangle, shortened } from "./shapes.js";

const [LOWEST_ROW, TALLEST_ROW, NARROWEST_LIST, VALUE] = [1.02, 2.2, 17, 3.3]; // in ems of the type

/** @param {Run} run */
export const hasBars = (run) => run.points.axes.length !== 2 || run.multiclass;

/**
 * The entries of w that get a row: all, or those that end up largest, in their own order.
 * @type {(run: Run, most: number) => number[]}
 */
function chosenEntries(run, most) {
  const { rows, d } = new Model(run, run.steps);
  const size = (/** @type {number} */ j) => Math.max(...rows.map((w) => Math.abs(w[j])));
  const ranked = [...run.points.axes.keys()].sort((a, b) => size(b) - size(a));
  const features = ranked.slice(0, Math.max(1, most - +run.bias)).sort((a, b) => a - b);
  return run.bias ? [...features, d] : features;
}

/**
 * A column for each class; for two classes, as many lists side by side as are needed and fit.
 * @type {(stage: Stage, run: Run, area: Area, em: number) => {shapes: Shape[], features: number}}
 */
export function bars(stage, whole, area, em) {
  const run = whole.weights ? whole : workingRun(whole);
  const { from, progress } = stage.timeline;
  const step = stage.stepOf(whole);
  const { rows } = new Model(run, step, stage.stepOf(whole, from), progress);
  const size = SMALL * em;
  const top = area.top + (run.multiclass ? 1.4 * size : 0);
  const [width, height] = [area.right - area.left, area.bottom - top];
  const fitting = Math.max(2, Math.floor(height / (LOWEST_ROW * size)));
  const mostLists = run.multiclass ? 1 : Math.floor(width / (NARROWEST_LIST * size)) || 1;
  const entries = chosenEntries(run, fitting * mostLists);
  const lists = Math.ceil(entries.length / fitting);
  const length = Math.ceil(entries.length / lists);
  const pitch = Math.min(height / length, TALLEST_ROW * size);
  const names = entries.map((j) => run.points.axes[j] ?? stage.text("weights.bias"));
  const gutter = Math.min(
    ((run.multiclass ? 0.3 : 0.52) * width) / lists,
    size * (0.6 + Math.max(...names.map(ems))),
  );
  const column = (width / lists - gutter) / rows.length;
  const valued = column > (VALUE + 1.8) * size;
  const reach = (column - (valued ? VALUE + 0.6 : 0.4) * size) / 2;
  const largest = Math.max(...rows.flatMap((w) => entries.map((j) => Math.abs(w[j])))) || 1;

  const shapes = entries.flatMap((j, n) => {
    const left = area.left + (Math.floor(n / length) * width) / lists + gutter;
    const y = top + ((n % length) + 0.5) * pitch;
    const style = /** @type {const} */ ({ colour: "ink", size, align: "right" });
    const cells = rows.flatMap((w, k) => {
      const zero = left + k * column + reach;
      const bar = { left: zero, right: zero + (reach * w[j]) / largest };
      const end = left + (k + 1) * column - 0.5 * size;
      const value = label(number(w[j], 3), [end, y], { ...style, room: VALUE * size });
      return [
        line([[zero, y - pitch / 2, zero, y + pitch / 2]], { colour: "muted" }),
        fill([rectangle({ ...bar, top: y - 0.33 * pitch, bottom: y + 0.33 * pitch })], {
          colour: colourOf(run.multiclass ? k : +(w[j] > 0)),
        }),
        ...(valued ? [{ ...value, colour: "muted" }] : []),
      ];
    });
    // `ems` errs on the wide side, and the painter narrows whatever is still too long.
    const [name, room] = [shortened(names[n], 1.3 * gutter, size), gutter - 0.5 * size];
    return [label(name, [left - 0.4 * size, y], { ...style, room }), ...cells];
  });
  const heads = (run.multiclass ? run.points.labels : []).map((name, k) => {
    const middle = area.left + gutter + k * column + (valued ? column / 2 : reach);
    const style = { colour: colourOf(k), size, bold: true };
    return label(shortened(name, column, size), [middle, area.top + 0.6 * size], style);
  });
  return { shapes: [...heads, ...shapes], features: entries.length - +run.bias };
}
