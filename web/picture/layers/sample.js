/** @import { Layer } from "../composer.js" */
/** @import { Moment } from "../moment.js" */
/** @import { Shape } from "../shapes.js" */
/** @import { View } from "../view.js" */
import { rowsOf, workingWeights } from "../../core/model.js";
import { sampleInFocus, wrongAround } from "../../core/verdicts.js";
import { focusOn } from "../marks.js";
import { isViewed } from "../projection.js";
import { halfPlane } from "../regions.js";
import { caption, line, markers } from "../shapes.js";

/**
 * What joins SMO's pair; or, once a sample is scored, its distance from the line that scored it.
 * @type {(moment: Moment, view: View, rows: number[]) => number[][]}
 */
function ties({ run, levels, focus, phase, X, projection }, view, rows) {
  if (rows.length === 2) return [rows.flatMap((i) => view.pixel(X, i))];
  const working = workingWeights(run, focus);
  if (phase < 2 || (working && isViewed(run))) return [];
  const w = working ? projection.flat(working) : (levels.w ?? []);
  return w[0] || w[1] ? [toLine(view, w, X, rows[0])] : [];
}

/** @type {(view: View, w: number[], X: ArrayLike<number>, row: number) => number[]} */
function toLine(view, [w1, w2, b], X, row) {
  const [x1, x2] = [X[2 * row], X[2 * row + 1]];
  const away = (w1 * x1 + w2 * x2 + b) / (w1 * w1 + w2 * w2);
  return [...view.pixel([x1, x2]), ...view.pixel([x1 - away * w1, x2 - away * w2])];
}

/**
 * While the line swings, a cord joins it to the sample that is pulling on it.
 * @type {(moment: Moment, view: View, row: number, colour: string) => Shape[]}
 */
function cord({ model, before, levels: { w }, X, solo, run }, view, row, colour) {
  const isPulling = solo && run.online && before && model.step === model.from + 1;
  if (!isPulling || !w || !(w[0] || w[1])) return [];
  const ink = { colour, width: view.em / 7, opacity: 1 - model.progress ** 12 };
  return [line([toLine(view, w, X, row)], ink)];
}

/**
 * The line that judged the sample, where another predicts. A pocket or a vote goes on to weigh the
 * line that the update has made, so that is drawn too.
 * @type {(moment: Moment, view: View) => Shape[]}
 */
function workingLines(moment, view) {
  const { run, focus, colour, before, projection } = moment;
  if (!run.iterates || isViewed(run)) return [];
  /** @type {(step: number, key: string, opacity?: number) => Shape} */
  const dashed = (step, key, opacity = 1) =>
    line(halfPlane(view, projection.flat(workingWeights(run, step) ?? [])).edge, {
      ...{ colour: key === "working" ? colour : "update", width: view.em * 0.12, dash: [11, 7] },
      ...{ opacity, meaning: moment.legend(key) },
    });
  return before && run.keeps !== "mean" && !moment.overlaid
    ? [dashed(focus, "working", 0.4), dashed(focus + 1, "moved")]
    : [dashed(focus, "working")];
}

/**
 * The points that a whole pass found wrong.
 * @type {(moment: Moment, view: View) => Shape[]}
 */
function batch(moment, view) {
  const { run, focus, phase, X, radius } = moment;
  const at = phase % 3 ? [] : rowsOf(run, focus).flatMap((i) => view.pixel(X, i));
  const ink = { colour: "alert", meaning: moment.legend("batch") };
  return [markers("circle", at, 2.2 * radius, { ...ink, opacity: 0.25 })];
}

/**
 * A race's sample, on the plane of a run that does not take it: the sentence speaks of all models.
 * @type {(moment: Moment, view: View) => Shape[]}
 */
function othersSample({ stage, run, X, radius, solo, overlaid, phase }, view) {
  const shared = !solo && !overlaid && sampleInFocus(stage);
  if (!shared) return [];
  const [isWrong] = wrongAround(stage, run, shared, stage.timeline.step + Math.sign(phase));
  const verdict = phase % 3 ? "ink" : isWrong ? "alert" : "update";
  return focusOn(view.pixel(X, shared.row), run.points.y[shared.row], radius, verdict);
}

/**
 * The sample in focus, in the colour of its verdict, and the working line if that judged it.
 * @type {Layer}
 */
export const sample = {
  depth: 90,
  shown: true,
  overlay: "each",
  shapes(moment, view) {
    const { run, focus, radius, overlaid, stage, X } = moment;
    if (moment.sketching) return [];
    if (!focus) return othersSample(moment, view);
    if (!run.online && !run.solver) {
      return overlaid ? [] : [...batch(moment, view), ...othersSample(moment, view)];
    }
    const [rows, working] = [rowsOf(run, focus), workingLines(moment, view)];
    // Runs on one plane share their sample, but not their verdict.
    if (overlaid && run.online && run !== stage.sampling[0]) return working;
    const verdict = overlaid ? "ink" : stage.verdictOf(run);
    const away = Math.max(radius, 5) * 2.2 + 0.6 * view.em;
    return [
      ...working,
      ...cord(moment, view, rows[0], verdict),
      line(ties(moment, view, rows), {
        colour: "ink",
        width: rows.length === 2 ? 1.5 : 2,
        dash: [2, 5],
      }),
      ...rows.flatMap((i, k) => {
        const [x, y] = view.pixel(X, i);
        const name = caption(
          rows.length === 2 ? "ij"[k] + (moment.labelled ? ` = ${i + 1}` : "") : "x",
          [x + away, y - away < view.area.top + 0.5 * view.em ? y + away : y - away],
          "ink",
          view.em,
        );
        return [
          ...focusOn([x, y], run.points.y[i], radius, verdict),
          ...(moment.solo && !(moment.labelled && run.online) ? [name] : []),
        ];
      }),
    ];
  },
};
