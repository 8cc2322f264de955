// Evaluates a recorded model in order to draw it. Nothing here learns.

/** @import { Measured, Run } from "./types.js" */
import { row } from "./payload.js";
import { classOf } from "./points.js";

// As in `learners/geometry.py`.
const TIE = 1e-12;
const ON_MARGIN = 1e-9;

export class Model {
  /** @type {Float64Array | undefined} */
  #alphas;
  /** @type {Float64Array | undefined} */
  #signedScores;
  /** @type {number[][] | undefined} */
  #rows;
  /** @type {{w: number[], votes: number}[] | undefined} */
  #voters;

  /**
   * The model after `step` steps, or on its way there from step `from`.
   * @param {Run} run
   * @param {number} step
   * @param {number} [from]
   * @param {number} [progress]
   */
  constructor(run, step, from = step, progress = 1) {
    this.run = run;
    /** The number of features. */
    this.d = run.points.axes.length;
    this.step = step;
    this.from = progress < 1 ? from : step;
    this.progress = progress;
    const { weights, factors, biases } = run;
    this.w = weights && this.#blend((t) => row(weights, t));
    this.factor = factors && this.#blend((t) => row(factors, t));
    this.bias = biases ? this.#blend((t) => [biases[t]])[0] : 0;
  }

  /** @param {(step: number) => number[]} at */
  #blend(at) {
    const target = at(this.step);
    if (this.from === this.step) return target;
    return at(this.from).map((value, k) => value + (target[k] - value) * this.progress);
  }

  /** Each point's total pull so far; in a kernel model, its coefficient. */
  get alphas() {
    const { touched, totals, points } = this.run;
    return (this.#alphas ??= Float64Array.from(
      this.#blend((step) => {
        const alphas = new Array(points.y.length).fill(0);
        for (let k = 0; k < step * touched.shape[1]; k++) alphas[touched[k]] = totals[k];
        return alphas;
      }),
    ));
  }

  /** The weights of each class, or the one row of a model for two. */
  get rows() {
    const [w, width] = [this.w ?? [], this.d + 1];
    const length = w.length / width;
    return (this.#rows ??= Array.from({ length }, (_, k) => w.slice(k * width, (k + 1) * width)));
  }

  /** Of a voted perceptron: each w so far, and the steps that it has lasted. */
  get voters() {
    const { iterates, updated, keeps } = this.run;
    if (this.#voters || !iterates || keeps !== "votes") return this.#voters ?? [];
    const voters = [{ w: row(iterates, Math.min(1, this.step)), votes: 1 }];
    for (let t = 1; t < this.step; t++) {
      if (updated[t]) voters.push({ w: row(iterates, t + 1), votes: 1 });
      else voters[voters.length - 1].votes += 1;
    }
    return (this.#voters = voters);
  }

  /** m = y·score of each point; among many classes, the lead of its own over the best rival. */
  get signedScores() {
    const { X, y } = this.run.points;
    return (this.#signedScores ??= y.map((label, i) =>
      this.run.multiclass ? leadOf(label, this.scores(X, i)) : label * this.score(X, i),
    ));
  }

  /** The smallest signed score of any point. */
  get nearest() {
    return this.signedScores.reduce((least, m) => Math.min(least, m), Infinity);
  }

  /** Whether there is a boundary to draw. Tiny weights still have one. */
  get hasLine() {
    const { run, d } = this;
    if (run.kernel && !this.w) return this.alphas.some(Boolean);
    const rows = this.w ? this.rows : this.voters.map(({ w }) => w);
    const base = run.multiclass ? rows[0] : [];
    return rows.some((w) => w.some((weight, j) => j < d && weight !== (base[j] ?? 0)));
  }

  /**
   * Of a model for two classes.
   * @param {ArrayLike<number>} X The features of each point in turn.
   * @param {number} [i] Which point.
   */
  score(X, i = 0) {
    const { d, run } = this;
    if (this.w) return linearScore(this.w, X, i);
    if (!run.kernel) {
      const cast = this.voters.map(({ w, votes }) => votes * this.#sign(linearScore(w, X, i)));
      return cast.reduce((sum, votes) => sum + votes) / Math.max(1, this.step);
    }
    const [{ X: Z, y }, { kind, gamma, degree, coef0 }] = [run.points, run.kernel];
    return this.alphas.reduce((sum, alpha, n) => {
      if (!alpha) return sum;
      let total = 0;
      for (let j = 0; j < d; j++) {
        const [x, z] = [X[d * i + j], Z[d * n + j]];
        total += kind === "rbf" ? (x - z) ** 2 : x * z;
      }
      const alike = kind === "rbf" ? Math.exp(-gamma * total) : (gamma * total + coef0) ** degree;
      return sum + alpha * y[n] * alike;
    }, this.bias);
  }

  /**
   * One for each row of weights.
   * @type {(X: ArrayLike<number>, i?: number) => number[]}
   */
  scores(X, i = 0) {
    return this.run.multiclass ? this.rows.map((w) => linearScore(w, X, i)) : [this.score(X, i)];
  }

  /** @param {number} score */
  #sign(score) {
    return Math.sign(score) || (this.run.tie === "negative" ? -1 : 1);
  }

  /**
   * The number of the class that a point is given.
   * @type {(X: ArrayLike<number>, i?: number) => number}
   */
  predicted(X, i = 0) {
    const scores = this.scores(X, i);
    return this.run.multiclass ? bestOf(scores) : classOf(this.#sign(scores[0]));
  }

  /** The rows of the points that it misclassifies. */
  get wrongRows() {
    const { X, y } = this.run.points;
    return [...y.keys()].filter((i) => this.predicted(X, i) !== classOf(y[i]));
  }

  /**
   * The signed score that the learner asks of a point.
   * @type {(label: number, X: ArrayLike<number>, i?: number) => number}
   */
  target(label, X, i = 0) {
    const [{ band, learnsBias }, F, d] = [this.run, this.factor, this.d];
    const size = label > 0 ? band.positive : band.negative;
    if (!band.power || !F) return size;
    let variance = 0;
    for (let k = 0; k <= d; k++) {
      let spread = learnsBias ? F[d * (d + 1) + k] : 0;
      for (let j = 0; j < d; j++) spread += X[d * i + j] * F[j * (d + 1) + k];
      variance += spread ** 2;
    }
    return size * (band.power === 2 ? variance : Math.sqrt(variance));
  }

  /**
   * Whether point i is a support vector, in the sense of the run's band.
   * @param {number} i
   */
  isRinged(i) {
    const { band, points } = this.run;
    if (!hasSupport(this.run)) return false;
    if (band.kind === "gap" || band.kind === "dual") return this.alphas[i] > 0;
    const target = this.target(points.y[i], points.X, i);
    return band.kind === "confidence"
      ? this.signedScores[i] < target * (1 - ON_MARGIN)
      : this.signedScores[i] <= target * (1 + ON_MARGIN);
  }
}

/**
 * Whether some points matter more to this run than others.
 * @param {Run} run
 */
export const hasSupport = ({ multiclass, band, descends }) =>
  !multiclass && band?.kind !== "fit" && (!descends || band.kind === "dual");

/**
 * Whether every point pulls on it, so that neither a gap nor a few points say anything about it.
 * @param {Run} run
 */
export const isProbabilistic = ({ band, descends, loss }) =>
  band?.kind === "gap" && (!!descends || loss.shape === "logistic");

/** @param {number} score */
export const sigmoid = (score) => 1 / (1 + Math.exp(-score));

/**
 * w·x + b of the i-th point, and exactly 0 where the terms cancel.
 * @type {(w: number[], X: ArrayLike<number>, i: number) => number}
 */
function linearScore(w, X, i) {
  const d = w.length - 1;
  let [sum, size] = [0, Math.abs(w[d])];
  for (let j = 0; j < d; j++) {
    const term = w[j] * X[d * i + j];
    sum += term;
    size += Math.abs(term);
  }
  return Math.abs(sum + w[d]) > TIE * size ? sum + w[d] : 0;
}

/** @type {(label: number, scores: number[]) => number} */
function leadOf(label, scores) {
  return scores[classOf(label)] - Math.max(...scores.filter((_, k) => k !== classOf(label)));
}

/**
 * The first class whose score is the largest, but for rounding.
 * @param {number[]} scores
 */
export function bestOf(scores) {
  const least = Math.max(...scores) - TIE * Math.max(...scores.map(Math.abs));
  return scores.findIndex((score) => score >= least);
}

/** @type {WeakMap<Run, Run>} */
const workingRuns = new WeakMap();

/**
 * The plain perceptron inside a pocket or a vote; any other run is its own.
 * @param {Run} run
 * @returns {Run}
 */
export function workingRun(run) {
  if (run.keeps !== "pocket" && run.keeps !== "votes") return run;
  const inner = workingRuns.get(run) ?? {
    ...run,
    weights: run.iterates,
    iterates: null,
    keeps: "",
  };
  workingRuns.set(run, inner);
  return inner;
}

/**
 * The weights that judged a step's sample, where they are not the ones that predict.
 * @param {Run} run
 * @param {number} step Counting from 1; 0 has no sample.
 */
export function workingWeights({ iterates }, step) {
  return iterates && step ? row(iterates, step - 1) : null;
}

/**
 * The rows of a step: one sample, SMO's pair, or a whole pass's mistakes. Steps count from 1.
 * @param {Run} run
 * @param {number} step
 */
export function rowsOf(run, step) {
  const width = run.touched.shape[1];
  const [first, { totals }] = [(step - 1) * width, run];
  const rows = step < 1 ? [] : Array.from(run.touched.subarray(first, first + width));
  if (run.online || run.solver) return rows;
  return rows.filter((i) => totals[first + i] > (totals[first + i - width] ?? 0));
}

/**
 * How far along the timeline a run goes.
 * @param {Run} run
 */
export const spanOf = (run) => (run.finished ? 0 : run.steps * (run.pace ?? 1));

/**
 * The scores that a step's sample had when it arrived: one, or one for each class.
 * @type {(run: Run, step: number) => number[]}
 */
export function scoresOnArrival({ sampleScores }, step) {
  return sampleScores ? row(sampleScores, step - 1) : [];
}

/** @type {(run: Run, step: number) => number} */
export function signedOnArrival(run, step) {
  const [label, scores] = [run.points.y[rowsOf(run, step)[0]], scoresOnArrival(run, step)];
  return run.multiclass ? leadOf(label, scores) : label * scores[0];
}

/**
 * The index of the last of the ascending `values` that is at most `value`.
 * @param {ArrayLike<number>} values
 * @param {number} value
 */
export function indexAt(values, value) {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * @param {Measured} run
 * @param {string} name
 * @param {number} step
 */
export function curveAt(run, name, step) {
  return run.curves[name]?.[indexAt(run.curveSteps, step)] ?? NaN;
}

/**
 * How many of the first `step` flags are set.
 * @param {Uint8Array} flags
 * @param {number} step
 */
export function tally(flags, step) {
  let total = 0;
  for (let t = 0; t < step; t++) total += flags[t];
  return total;
}
