// A model's boundary and band as regions of the plane, straight or curved.

/** @import { Run } from "../core/types.js" */
/** @import { Model } from "../core/model.js" */
/** @import { View } from "./view.js" */
/** @import { Region } from "./regions.js" */
import { isProbabilistic } from "../core/model.js";
import { projectionOf, scoreInPlane } from "./projection.js";
import { Field, classRegions, halfPlane } from "./regions.js";

const TIED_VOTE = 1e-6; // of one vote: more than the rounding of their sum
const FACTORIALS = [1, 1, 2, 6, 24, 120, 720];

/** @type {WeakMap<View, {run: Run, alphas: ArrayLike<number>, field: Field}[]>} */
const recentSums = new WeakMap();

/**
 * Playing forwards adds a few terms a frame, so the sum goes on from a recent one where it can.
 * Terms are never taken out: far from the points, the rounding left behind would outweigh the rest.
 * @param {Model} model
 * @param {View} view
 * @param {Field} field
 * @param {number} gamma
 */
function addBumps({ run, alphas }, view, field, gamma) {
  const { X, y } = run.points;
  const recent = recentSums.get(view) ?? [];
  const start = recent.find((sum) => sum.run === run && alphas.every((a, i) => a >= sum.alphas[i]));
  if (start) field.values.set(start.field.values);
  alphas.forEach((alpha, i) => {
    const added = alpha - (start?.alphas[i] ?? 0);
    if (!added) return;
    field.addProduct(
      (x1) => Math.exp(-gamma * (x1 - X[2 * i]) ** 2),
      (x2) => added * y[i] * Math.exp(-gamma * (x2 - X[2 * i + 1]) ** 2),
    );
  });
  recentSums.set(view, [{ run, alphas: alphas.slice(), field }, ...recent.slice(0, 2)]);
  return field;
}

/**
 * Both kernels are sums of products of a function of x₁ and one of x₂.
 * @param {Model} model
 * @param {View} view
 */
function kernelScores(model, view) {
  const { run, alphas } = model;
  const { X, y } = run.points;
  const { kind, gamma, degree, coef0 } = /** @type {NonNullable<typeof run.kernel>} */ (run.kernel);
  const field = new Field(view, y.length > 500 ? 10 : 6);
  if (kind === "rbf") return addBumps(model, view, field, gamma);
  for (let p = 0; p <= degree; p++) {
    for (let q = 0; p + q <= degree; q++) {
      const rest = degree - p - q;
      const ways = FACTORIALS[degree] / (FACTORIALS[p] * FACTORIALS[q] * FACTORIALS[rest]);
      const moment = alphas.reduce(
        (sum, a, i) => sum + a * y[i] * X[2 * i] ** p * X[2 * i + 1] ** q,
        0,
      );
      const coefficient = ways * gamma ** (p + q) * coef0 ** rest * moment;
      field.addProduct(
        (x1) => x1 ** p,
        (x2) => coefficient * x2 ** q,
      );
    }
  }
  return field;
}

/**
 * The scores of a model whose boundary can bend, less its bias; of a vote, the total.
 * @type {(model: Model, view: View) => Field}
 */
function fieldOf(model, view) {
  if (model.d === 1) {
    const field = new Field(view, 3);
    field.addProduct(
      (x) => model.score([x]) - model.bias,
      () => 1,
    );
    return field;
  }
  if (model.w) return new Field(view, 6).sample(scoreInPlane(model));
  return model.run.kernel ? kernelScores(model, view) : new Field(view, 3).addVotes(model.voters);
}

export class Levels {
  /**
   * @param {Model} model
   * @param {View} view
   * @param {number} [cutoff] The threshold, from which a score predicts +1.
   */
  constructor(model, view, cutoff = 0) {
    this.model = model;
    this.view = view;
    const [{ run }, { kind, flat, upright }] = [model, projectionOf(model)];
    const rows = upright ? [upright] : kind === "lifted" ? [] : model.rows.map(flat);
    /** The boundary in the picture's coordinates, if it is one straight line. */
    this.w = rows.length === 1 ? rows[0] : null;
    this.field = rows.length ? null : fieldOf(model, view);
    /** Where each class is predicted, if there is a row of weights for each. */
    this.classes = rows.length > 1 ? classRegions(view, rows) : [];
    const isVote = this.field && run.keeps === "votes";
    const [below, above] = isVote ? [-TIED_VOTE, TIED_VOTE] : [0, Number.MIN_VALUE];
    // A vote's field is its total, and a view of a flat boundary keeps the scores.
    const level = cutoff * (isVote ? model.step : 1);
    /** Where +1 is predicted. */
    this.positive = this.above(level || (run.tie === "negative" ? above : below));
  }

  get boundary() {
    return [this.positive, ...this.classes].flatMap(({ edge }) => edge);
  }

  /**
   * @param {number} level
   * @returns {Region}
   */
  above(level) {
    const { w, field, view, model } = this;
    if (field) return field.above(level - model.bias);
    return w ? halfPlane(view, w, level) : { fill: [], edge: [] };
  }

  /** The regions above the two edges of the band; none if there is no band. */
  band() {
    const { model, view } = this;
    const { kind, power, negative, positive, drawn } = model.run.band;
    // Beyond the plane, a target that varies from point to point has no one edge.
    if (isProbabilistic(model.run)) return []; // a probability has no gap to keep
    if (!drawn || model.run.keeps === "votes" || (power && model.d > 2)) return [];
    if (kind === "gap") {
      const { nearest } = model;
      return nearest > 0 ? [this.above(-nearest), this.above(nearest)] : [];
    }
    if (!power) return [this.above(-negative), this.above(positive)];
    return [-1, 1].map((side) =>
      new Field(view, 8)
        .sample((x1, x2) => model.score([x1, x2]) - side * model.target(side, [x1, x2]))
        .above(0),
    );
  }
}
