// How good a two-class model is at any threshold. `analysis/evaluation.py` has the same measures.

/** @import { Run } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { memo } from "./dom.js";
import { lexiconOf } from "./lexicon.js";
import { Model } from "./model.js";
import { lifted } from "./points.js";

/** The scores are sorted once, so that a dragged threshold costs only a search. */
export class Ranking {
  /**
   * @param {Float64Array} scores
   * @param {ArrayLike<number>} y
   */
  constructor(scores, y) {
    /** The scores of −1 and of +1, each ascending. */
    this.classes = [-1, 1].map((label) => scores.filter((_, i) => y[i] === label).sort());
    this.total = scores.length;
    this.isFinite = scores.every(Number.isFinite);
    const [negatives, positives] = this.classes.map(({ length }) => length);
    // Points with one score pass the threshold together, so a tie is a single stretch of a curve.
    const levels = [...new Set(scores.slice().sort())].reverse();
    const passed = levels.map((level) => this.#passing(level));
    /** False positive rate and recall, as the threshold falls. */
    this.roc = [[0, 0], ...passed].map(([fp, tp]) => [fp / negatives, tp / positives]);
    /** Recall and precision, likewise. */
    this.precisionRecall = passed.map(([fp, tp]) => [tp / positives, tp / (tp + fp)]);
    this.auc = this.roc
      .slice(1)
      .reduce((sum, [x, up], k) => sum + ((x - this.roc[k][0]) * (up + this.roc[k][1])) / 2, 0);
  }

  /**
   * How many of each class score at least this.
   * @param {number} level
   */
  #passing(level) {
    return this.classes.map((scores) => {
      let [low, high] = [0, scores.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (scores[middle] < level) low = middle + 1;
        else high = middle;
      }
      return scores.length - low;
    });
  }

  /**
   * A measure that does not exist is NaN.
   * @param {number} threshold From which a score predicts +1.
   */
  at(threshold) {
    const [fp, tp] = this.#passing(threshold);
    const [tn, fn] = [this.classes[0].length - fp, this.classes[1].length - tp];
    return {
      confusion: [tn, fp, fn, tp],
      accuracy: (tn + tp) / this.total,
      precision: tp / (tp + fp),
      recall: tp / (tp + fn),
      alarms: fp / (fp + tn),
      f1: (2 * tp) / (2 * tp + fp + fn),
    };
  }
}

/**
 * The least score that predicts +1. At 0 the run's own rule for a tie holds.
 * @type {(run: Run, cutoff: number) => number}
 */
export const leastPositive = ({ tie }, cutoff) =>
  cutoff || (tie === "negative" ? Number.MIN_VALUE : 0);

/** @param {Run} run */
export const hasHeldOut = (run) => !!(run.words?.heldOut ?? run.points.heldOut ?? run.unseen);

/** @type {(run: Run, step: number, isHeldOut: boolean) => Ranking} */
const ranked = memo((run, step, isHeldOut) => {
  if (run.words) {
    const texts = (isHeldOut && run.words.heldOut) || run.words.training;
    const y = isHeldOut ? texts.y : run.points.y;
    const scores = Float64Array.from(y, (_, i) => lexiconOf(run).score(texts, i, step));
    return new Ranking(scores, y);
  }
  const { points, unseen, lift } = run;
  const [model, set] = [new Model(run, step), (isHeldOut && (points.heldOut ?? unseen)) || points];
  const isFlat = lift && set.X.length < set.y.length * model.d;
  const score = (/** @type {number} */ i) =>
    isFlat ? model.score(lifted(lift, [set.X[2 * i], set.X[2 * i + 1]])) : model.score(set.X, i);
  return new Ranking(
    Float64Array.from(set.y, (_, i) => score(i)),
    set.y,
  );
});

/** @param {Stage} stage */
export const countedIn = ({ run, counted }) =>
  counted === "held_out" && hasHeldOut(run) ? "held_out" : "training";

/** @param {Stage} stage */
export const rankingOf = (stage) =>
  ranked(stage.run, stage.stepOf(stage.run), countedIn(stage) === "held_out");
