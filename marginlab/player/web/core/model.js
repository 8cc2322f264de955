// Evaluates a recorded model in order to draw it. Nothing here learns.

/** @import { Run } from "./types.js" */
import { row } from "./payload.js";

// As in `learners/geometry.py`.
const TIE = 1e-12;
const ON_MARGIN = 1e-9;

export class Model {
  /** @type {Float64Array | undefined} */
  #alphas;
  /** @type {Float64Array | undefined} */
  #signedScores;

  /**
   * The model after `step` steps, or on its way there from step `from`.
   * @param {Run} run
   * @param {number} step
   * @param {number} [from]
   * @param {number} [progress]
   */
  constructor(run, step, from = step, progress = 1) {
    this.run = run;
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

  /** m = y·score of each point. */
  get signedScores() {
    const { X, y } = this.run.points;
    return (this.#signedScores ??= y.map((label, i) => label * this.score(X[2 * i], X[2 * i + 1])));
  }

  /** The smallest signed score of any point. */
  get nearest() {
    return this.signedScores.reduce((least, m) => Math.min(least, m), Infinity);
  }

  /** Whether there is a boundary to draw. Tiny weights still have one. */
  get hasLine() {
    return this.w ? this.w[0] !== 0 || this.w[1] !== 0 : this.alphas.some(Boolean);
  }

  /**
   * @param {number} x1
   * @param {number} x2
   */
  score(x1, x2) {
    if (this.w) {
      const [across, up, b] = [this.w[0] * x1, this.w[1] * x2, this.w[2]];
      const sum = across + up + b;
      return Math.abs(sum) > TIE * (Math.abs(across) + Math.abs(up) + Math.abs(b)) ? sum : 0;
    }
    const { X, y } = this.run.points;
    const { kind, gamma, degree, coef0 } = /** @type {NonNullable<Run["kernel"]>} */ (
      this.run.kernel
    );
    return this.alphas.reduce((sum, alpha, i) => {
      if (!alpha) return sum;
      const [z1, z2] = [X[2 * i], X[2 * i + 1]];
      const similarity =
        kind === "rbf"
          ? Math.exp(-gamma * ((x1 - z1) ** 2 + (x2 - z2) ** 2))
          : (gamma * (x1 * z1 + x2 * z2) + coef0) ** degree;
      return sum + alpha * y[i] * similarity;
    }, this.bias);
  }

  /**
   * The signed score that the learner asks of a point.
   * @param {number} x1
   * @param {number} x2
   * @param {number} label
   */
  target(x1, x2, label) {
    const { band, bias } = this.run;
    const size = label > 0 ? band.positive : band.negative;
    const F = this.factor;
    if (!band.power || !F) return size;
    let variance = 0;
    for (let k = 0; k < 3; k++)
      variance += (x1 * F[k] + x2 * F[3 + k] + (bias ? F[6 + k] : 0)) ** 2;
    return size * (band.power === 2 ? variance : Math.sqrt(variance));
  }

  /**
   * Whether point i is a support vector, in the sense of the run's band.
   * @param {number} i
   */
  isRinged(i) {
    const { band, points } = this.run;
    if (band.kind === "gap" || band.kind === "dual") return this.alphas[i] > 0;
    const target = this.target(points.X[2 * i], points.X[2 * i + 1], points.y[i]);
    return band.kind === "confidence"
      ? this.signedScores[i] < target * (1 - ON_MARGIN)
      : this.signedScores[i] <= target * (1 + ON_MARGIN);
  }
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
 * The rows that a step looks at: one sample, or SMO's pair. Steps count from 1.
 * @param {Run} run
 * @param {number} step
 */
export function rowsOf(run, step) {
  const width = run.touched.shape[1];
  return step < 1 ? [] : Array.from(run.touched.subarray((step - 1) * width, step * width));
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
 * @param {Run} run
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
