/** @import { Run } from "../../core/types.js" */
/** @import { Layer } from "../composer.js" */
/** @import { View } from "../view.js" */
import { Model } from "../../core/model.js";
import { Field } from "../regions.js";
import { fill, line } from "../shapes.js";
import { penaltyOf } from "./penalty.js";

export const MOST_POINTS = 300;
const CONTOURS = 10;

/**
 * The objective of `learners/losses.py` over the slice, cut at levels that crowd near its floor.
 * @param {Run} run
 * @param {number} step
 * @param {View} view
 */
function contoursOf(run, step, view) {
  const model = new Model(run, step);
  const { points, loss } = run;
  const b = model.w?.[2] ?? 0;
  const size = Math.min(points.y.length, MOST_POINTS);
  const rows = Array.from({ length: size }, (_, k) => Math.floor((k * points.y.length) / size));
  const [pull1, pull2, wanted] = [0, 1, 2].map((part) =>
    Float64Array.from(rows, (i) => {
      const [x1, x2, y] = [points.X[2 * i], points.X[2 * i + 1], points.y[i]];
      return [y * x1, y * x2, model.target(y, [x1, x2]) - y * b][part];
    }),
  );
  const [smooth, squared] = [loss.shape === "logistic", loss.shape === "squared"];
  /** @type {(w1: number, w2: number) => number} */
  const lossAt = (w1, w2) => {
    let sum = 0;
    for (let k = 0; k < size; k++) {
      const short = wanted[k] - w1 * pull1[k] - w2 * pull2[k];
      if (squared) sum += short ** 2 / 2;
      else if (short > 0) sum += short;
      if (smooth) sum += Math.log1p(Math.exp(-Math.abs(short)));
    }
    return sum / size + (penaltyOf(run) ? 0 : (loss.l2 * (w1 * w1 + w2 * w2)) / 2);
  };
  const field = new Field(view, Math.max(view.width, view.height) / (smooth ? 30 : 50)).sample(
    lossAt,
  );
  const [low, high] = [Math.min(...field.values), Math.max(...field.values)];
  const levels = Array.from({ length: CONTOURS }, (_, k) => ((k + 0.5) / CONTOURS) ** 2.5);
  const heights = levels.map((share) => low + (high - low) * share);
  // One contour goes through w, where it can be seen to touch the penalty's shape.
  if (penaltyOf(run) && model.w) heights.push(lossAt(model.w[0], model.w[1]));
  return high > low ? heights.map((height) => field.above(height)) : [];
}

/** @type {Layer} */
export const contours = {
  depth: 10,
  dependsOn: ({ run, model }) => [run, model.step],
  shapes: ({ run, model }, view) =>
    contoursOf(run, model.step, view).flatMap((region, k) => [
      fill(region.fill, { colour: "accent", opacity: 0.015 }),
      line(region.edge, { colour: "accent", ...(k < CONTOURS ? { opacity: 0.4 } : { width: 2 }) }),
    ]),
};
