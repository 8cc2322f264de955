// Each measure's one name and format. `learners/curves.py` computes it, under the same key.

/** @import { Run } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { count, number, percent } from "./format.js";
import { curveAt, indexAt, tally } from "./model.js";

/** @type {Record<string, "wrongBefore" | "updated">} */
const TALLIES = { mistakes: "wrongBefore", updates: "updated" };
const DISTANCES = ["width", "gap"];

/** @param {number} value */
export const brief = (value) => number(value, 3);

/** @param {string} key */
export function formatOf(key) {
  return [...DISTANCES, "support", "objective"].includes(key) ? brief : percent;
}

/**
 * A curved kernel's distances are in its feature space, and not those of the picture.
 * @param {Run} run
 * @param {string} key
 */
export function isInFeatureSpace(run, key) {
  return DISTANCES.includes(key) && !run.weights && !!run.kernel;
}

/**
 * @param {Stage} stage
 * @param {Run} run
 * @param {string} key
 */
export function measureName(stage, run, key) {
  if (key === "objective") return stage.text("curve.objective");
  if (key.startsWith("recall_")) key += run.curves.held_out ? "_held_out" : "_training";
  else if (isInFeatureSpace(run, key)) key += "_curved";
  else if (key === "support" && run.band.kind === "gap") key = "builders";
  const [negative, positive] = run.points.labels;
  return stage.text(`measure.${key}`, { negative, positive });
}

/**
 * Beside online learners on a stream, a batch learner is judged by their boundary of the moment.
 * @type {(stage: Stage, run: Run) => Run["besideStream"]}
 */
const besideStream = ({ runs }, run) =>
  runs.some((each) => each.stream) ? run.besideStream : undefined;

/**
 * The measure's value at the playhead, as text.
 * @param {Stage} stage
 * @param {Run} run
 * @param {string} key
 */
export function reading(stage, run, key) {
  const step = stage.stepOf(run);
  const beside = besideStream(stage, run);
  if (beside?.curves[key]) return formatOf(key)(curveAt(beside, key, stage.timeline.step));
  if (!(key in TALLIES)) return formatOf(key)(curveAt(run, key, step));
  const isCounted = run.online || (key === "updates" && !run.solver);
  return isCounted ? count(tally(run[TALLIES[key]], step)) : "–";
}

/**
 * A row for each true class, and in it how many of its points are given each class.
 * @type {(stage: Stage, run: Run) => number[][]}
 */
export function confusionAt(stage, run) {
  const { length } = run.points.labels;
  const first = indexAt(run.curveSteps, stage.stepOf(run)) * length ** 2;
  return Array.from({ length }, (_, k) => [
    ...(run.confusion?.subarray(first + k * length, first + (k + 1) * length) ?? []),
  ]);
}

/** @type {(stage: Stage, run: Run) => string} */
export const confusionName = (stage, { curves }) =>
  stage.text(curves.held_out ? "confusion.held_out" : "confusion.training");

/**
 * Says so if a run's readings are those of the last step that was measured.
 * @param {Stage} stage
 */
export function thinning(stage) {
  const steps = stage.runs
    .map((run) => (besideStream(stage, run) ?? (run.finished ? null : run))?.curveSteps)
    .find((measured) => measured && measured.length <= measured[measured.length - 1]);
  return steps ? stage.text("curve.thinned", { count: count(steps.length) }) : "";
}

/**
 * The columns of a race's scoreboard.
 * @type {(run: Run) => string[]}
 */
export function boardKeys({ curves, multiclass, words }) {
  const errors = ["error", "held_out"].filter((key) => curves[key]);
  const ofTwo = ["width", "gap", ...errors.slice(-1)];
  // Where a class is rare, the error alone would hide that it is missed.
  if (curves.balanced) ofTwo.push("recall_positive", "recall_negative");
  return ["mistakes", "updates", ...(multiclass || words ? errors : ofTwo)];
}
