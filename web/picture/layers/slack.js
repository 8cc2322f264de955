/** @import { Layer } from "../composer.js" */
/** @import { Moment } from "../moment.js" */
/** @import { View } from "../view.js" */
import { clamp } from "../../core/format.js";
import { hasSupport } from "../../core/model.js";
import { scoreInPlane } from "../projection.js";
import { line } from "../shapes.js";

/**
 * From each point to the place where it would have its target score, if its shortfall `counts`.
 * @type {(moment: Moment, view: View, counts: (short: number) => number) => number[][]}
 */
export function waysToTargets(moment, view, counts) {
  const [{ model, X: places }, { w }] = [moment, moment.levels];
  if (!model.hasLine || model.run.multiclass) return [];
  const { X, y } = model.run.points;
  const nudge = 0.5 / view.scale;
  return [...model.signedScores].flatMap((m, i) => {
    const [x1, x2] = [places[2 * i], places[2 * i + 1]];
    const short = model.target(y[i], X, i) - m;
    if (counts(short) <= 1e-5 || moment.strength(i) < 0.5) return [];
    // On a curved boundary this follows the slope at the point, to first order.
    const [g1, g2] = w ?? [
      (scoreInPlane(model)(x1 + nudge, x2) - y[i] * m) / nudge,
      (scoreInPlane(model)(x1, x2 + nudge) - y[i] * m) / nudge,
    ];
    const slope = Math.hypot(g1, g2);
    if (!slope) return [];
    const longest = (w ? 4 : 0.15) * (view.width / view.scale);
    const along = (y[i] * clamp(short / slope, -longest, longest)) / slope;
    return [[...view.pixel(places, i), ...view.pixel([x1 + along * g1, x2 + along * g2])]];
  });
}

/**
 * A segment from each point that falls short to the edge that it should have reached.
 * @type {Layer}
 */
export const slack = {
  depth: 30,
  shown: false,
  offered: (stage) => stage.runs.some(hasSupport),
  shapes(moment, view) {
    const { run } = moment;
    // Votes have no slope to follow.
    if (!hasSupport(run) || run.keeps === "votes") return [];
    const ink = { colour: "alert", opacity: 0.8, width: 1.5, meaning: moment.legend("slack") };
    return [line(waysToTargets(moment, view, Number), ink)];
  },
};
