// What the models of a race predict for the sample that they share.

/** @import { Stage } from "./stage.js" */
/** @import { Run } from "./types.js" */
import { memo } from "./dom.js";
import { Model } from "./model.js";
import { nameOf } from "./names.js";
import { classOf, written } from "./points.js";

/** @typedef {{run: Run, row: number}} Sample A row of this run's points. */

/**
 * The sample that the online learners take at a step; null if they take none, or different ones.
 * @type {(runs: Run[], step: number) => Sample | null}
 */
export function sampleAt(runs, step) {
  const live = runs.filter((run) => run.online && step >= 1 && step <= run.steps);
  const [run, row] = [live[0], live[0]?.touched[step - 1]];
  const isShared = live.every(({ touched }) => touched[step - 1] === row);
  return run && isShared && samePoints(runs) ? { run, row } : null;
}

/** A deck or a notebook may put runs on different points side by side. */
const samePoints = memo((/** @type {Run[]} */ [first, ...rest]) =>
  rest.every(({ points }) =>
    /** @type {const} */ (["X", "y"]).every(
      (key) =>
        points[key].length === first.points[key].length &&
        points[key].every((value, k) => value === first.points[key][k]),
    ),
  ),
);

/**
 * The sample that a race has in focus.
 * @param {Stage} stage
 */
export function sampleInFocus({ runs, timeline, isOver }) {
  return isOver ? null : sampleAt(runs, timeline.step + Math.sign(timeline.phase));
}

/** @type {WeakMap<Run, {model: Model, wrong: Map<number, boolean>}>} */
const standing = new WeakMap();

/**
 * Whether a run's model misclassifies a step's sample: before that step, and after it.
 * @type {(stage: Stage, run: Run, sample: Sample, step: number) => boolean[]}
 */
export function wrongAround(stage, run, { row }, step) {
  if (run.online && step <= run.steps) {
    return [run.wrongBefore, run.wrongAfter].map((wrong) => !!wrong[step - 1]);
  }
  // Any other model stands still for a pass or for good, so its answers are kept.
  return [step - 1, step].map((t) => {
    const [own, known] = [stage.stepOf(run, t), standing.get(run)];
    const { model, wrong } =
      known?.model.step === own ? known : { model: new Model(run, own), wrong: new Map() };
    standing.set(run, { model, wrong });
    const { X, y } = run.points;
    if (!wrong.has(row)) wrong.set(row, model.predicted(X, row) !== classOf(y[row]));
    return wrong.get(row);
  });
}

/**
 * The runs on screen at a step. One on texts leaves it when it ends.
 * @type {(stage: Stage, step: number) => Run[]}
 */
const shownAt = ({ runs }, step) => runs.filter((run) => !run.words || step <= run.steps);

/**
 * The runs that misclassify a step's sample: before that step, and after it.
 * @type {(stage: Stage, sample: Sample, step: number) => Run[][]}
 */
function wrongRuns(stage, sample, step) {
  const runs = shownAt(stage, step);
  const verdicts = runs.map((run) => wrongAround(stage, run, sample, step));
  return [0, 1].map((when) => runs.filter((_, k) => verdicts[k][when]));
}

/**
 * Whether some models have a step's sample right and others wrong, as it arrives or after the step.
 * @type {(stage: Stage, step: number) => boolean}
 */
export function disagree(stage, step) {
  const sample = sampleAt(stage.runs, step);
  const counts = sample ? wrongRuns(stage, sample, step).map(({ length }) => length) : [];
  return counts.some((count) => count > 0 && count < shownAt(stage, step).length);
}

/** @type {(stage: Stage, runs: Run[], step: number) => number} */
const lastDisagreement = memo((stage, _runs, step) => {
  while (step > 0 && !disagree(stage, step)) step -= 1;
  return step;
});

/** @param {Stage} stage */
export function hasDisagreementAhead(stage) {
  const { runs, timeline } = stage;
  return timeline.step < lastDisagreement(stage, runs, timeline.steps);
}

/**
 * Which sentence stands in where a race has no one sample in focus.
 * @param {Stage} stage
 */
function withoutSample({ runs, timeline, show, isOver }) {
  if (isOver) return "ended";
  if (!timeline.step && !timeline.phase) return show.flipped ? "start" : "ready";
  if (runs.some((run) => run.online && timeline.step <= run.steps)) return "apart";
  return runs.every((run) => run.solver) ? "pairs" : "batch";
}

/**
 * What the models on screen predict, and how that differs from before the step.
 * @param {Stage} stage
 */
export function raceSentence(stage) {
  const [sample, { step, phase }] = [sampleInFocus(stage), stage.timeline];
  if (!sample) return stage.text(`board.${withoutSample(stage)}`);
  const { run, row } = sample;
  const values = { point: row + 1, label: written(run.points, run.points.y[row]) };
  if (phase === 1 || phase === 2) return stage.text("sentence.pick", values);
  const focus = step + Math.sign(phase);
  const [runs, [before, after]] = [shownAt(stage, focus), wrongRuns(stage, sample, focus)];
  /** @type {(wrong: Run[], keys: string[]) => string} */
  function say(wrong, [none, some, all]) {
    const key = wrong.length === 0 ? none : wrong.length < runs.length ? some : all;
    const names = wrong.map((each) => nameOf(stage, each)).join(" · ");
    return stage.text(`board.${key}`, { ...values, names });
  }
  const now = phase ? before : after;
  const sentence = say(now, ["agree", "disagree", "all_wrong"]);
  const isChanged = runs.some((each) => before.includes(each) !== now.includes(each));
  return isChanged
    ? `${sentence} ${say(before, ["none_before", "before", "all_before"])}`
    : sentence;
}
