// Where points with any number of features stand in a flat picture. Beyond two features it is a
// view from the model, chosen so that every point is still on its true side.

/** @import { Points, Run, Samples } from "../core/types.js" */
/** @import { Vector } from "./directions.js" */
import { Model } from "../core/model.js";
import { classOf, combined, lifted } from "../core/points.js";
import { across, dot, spreadOf } from "./directions.js";

/**
 * @typedef {object} Projection
 * @property {"plane" | "lifted" | "line" | "widest" | "distance" | "classes" | "score" | "lead"} kind
 * @property {(samples: Samples) => Float64Array} place Two coordinates for each.
 * @property {(w: number[]) => number[]} flat Weights as (across, up, b) in those coordinates.
 * @property {number[]} [upright] The boundary, where no weights give it.
 */

const BINS = 50; // along a number line; the points of one are piled up
const TALLEST_PILE = 0.3; // of the line's length

/** @param {Run} run */
export const isViewed = (run) => run.points.axes.length > 2;

/**
 * A flat boundary among lifted points is a curve in the plane that they rose from.
 * @param {Run} run
 */
export const isLifted = (run) => !!run.lift && isViewed(run) && !!run.weights && !run.multiclass;

/**
 * Whether the points move in the picture as the model does.
 * @param {Run} run
 */
export const isMoving = (run) => isViewed(run) && !isLifted(run);

/** @type {(model: Model) => (x1: number, x2: number) => number} */
export function scoreInPlane(model) {
  const { run, w } = model;
  const whole = run.lift && w && isLifted(run) && combined(run.lift, w);
  return (x1, x2) => (whole ? lifted(whole, [x1, x2])[0] : model.score([x1, x2]));
}

/** @type {Projection} */
const PLANE = { kind: "plane", place: ({ X }) => X, flat: (w) => w };

/** @type {(points: Points) => Projection} */
function numberLine(points) {
  const sorted = points.X.slice().sort();
  const bin = (sorted[sorted.length - 1] - sorted[0]) / BINS || 1 / BINS;
  /** @type {Projection["place"]} */
  function place({ X }) {
    const piles = new Map();
    const floors = X.map((x) => {
      const key = Math.round(x / bin);
      return piles.set(key, (piles.get(key) ?? -1) + 1).get(key);
    });
    const rise = bin * Math.min(2.4, (TALLEST_PILE * BINS) / Math.max(...piles.values()));
    // Held-out points hang below the line.
    const heights = floors.map((floor) => rise * (X === points.X ? floor : -1 - floor));
    return Float64Array.from({ length: 2 * X.length }, (_, k) => (k % 2 ? heights : X)[k >> 1]);
  }
  return { kind: "line", place, flat: ([w, b]) => [w, 0, b] };
}

/**
 * Straight onto the plane through `origin` that two unit vectors span.
 * @type {(kind: Projection["kind"], origin: Vector, basis: Vector[]) => Projection}
 */
function onto(kind, origin, basis) {
  const [d, shifts] = [origin.length, basis.map((unit) => dot(unit, origin))];
  return {
    kind,
    place: ({ X, y }) =>
      Float64Array.from({ length: 2 * y.length }, (_, k) => {
        return dot(basis[k % 2], X.subarray(d * (k >> 1))) - shifts[k % 2];
      }),
    flat: (w) => [...basis.map((unit) => dot(unit, w)), w[d] + dot(origin, w)],
  };
}

/**
 * Some measure that is 0 on the boundary, against the widest direction.
 * @typedef {(samples: Samples, i: number) => number} Measure
 * @type {(kind: "score" | "lead", points: Points, measure: Measure, stretch?: number) => Projection}
 */
function measured(kind, points, measure, stretch = 1) {
  const { mean, principal } = spreadOf(points);
  const widest = onto(kind, mean, [principal[0], principal[0]]);
  /** @type {Projection["place"]} */
  const place = (samples) =>
    widest.place(samples).map((up, k) => (k % 2 ? stretch * up : measure(samples, k >> 1)));
  return { ...widest, place, upright: [1, 0, 0] };
}

/** @param {Model} model */
function fromHyperplane(model) {
  const spread = spreadOf(model.run.points);
  const w = model.rows[0].slice(0, -1);
  const normal = across(w) ?? w;
  const away = model.score(spread.mean) / Math.hypot(...w);
  const foot = spread.mean.map((middle, j) => middle - away * normal[j]);
  return onto("distance", foot, [normal, spread.widest([normal])]);
}

/**
 * Only differences between the classes' weights decide, and three classes have two of those. More
 * span no plane, so each point then stands at its distance from the edge of its own region.
 * @param {Model} model
 */
function fromClasses(model) {
  const { rows, d, run } = model;
  const apart = rows.map((own) => rows.map((w) => w.slice(0, d).map((each, j) => own[j] - each)));
  if (rows.length > 3) {
    const lengths = apart.map((vectors) => vectors.map((v) => Math.hypot(...v)));
    return measured("lead", run.points, ({ X, y }, i) => {
      const [scores, own] = [model.scores(X, i), classOf(y[i])];
      const ways = scores.map((score, k) => (scores[own] - score) / lengths[own][k]);
      const nearest = Math.min(...ways.filter(Number.isFinite));
      // A rival with the very same slopes wins everywhere, or nowhere.
      return model.predicted(X, i) === own ? nearest : Math.min(0, nearest);
    });
  }
  const spread = spreadOf(run.points);
  /** @type {Vector[]} */
  const plane = [];
  for (const v of apart[0]) plane.push(...[across(v, plane)].filter((unit) => !!unit));
  if (plane.length < 2) plane.push(spread.widest(plane));
  // Turned to face the widest directions, so that the picture does not spin from step to step.
  const [first, second] = spread.principal.map((axis) => plane.map((unit) => dot(unit, axis)));
  const [c, s] = across(first) ?? [1, 0];
  const side = Math.sign(c * second[1] - s * second[0]) || 1;
  /** @type {(p: number, q: number) => Vector} */
  const mixed = (p, q) => plane[0].map((value, j) => p * value + q * plane[1][j]);
  return onto("classes", spread.mean, [mixed(c, s), mixed(-side * s, side * c)]);
}

/** @type {(values: Float64Array) => number} */
const reachOf = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** @type {WeakMap<Run, number>} */
const stretches = new WeakMap();

/**
 * A curved boundary has no one distance. Scores have their own unit, so the height is fitted to them.
 * @param {Model} model
 */
function fromScores(model) {
  const { run } = model;
  if (!stretches.has(run)) {
    const heights = measured("score", run.points, () => 0).place(run.points);
    const scores = new Model(run, run.steps).signedScores;
    stretches.set(run, (0.7 * (reachOf(scores) || 1)) / (reachOf(heights) || 1));
  }
  return measured("score", run.points, ({ X }, i) => model.score(X, i), stretches.get(run));
}

/** @param {Model} model */
function chosenFor(model) {
  const { run, d } = model;
  if (d <= 2) return d === 2 ? PLANE : numberLine(run.points);
  if (run.lift && isLifted(run)) {
    const { X: flat, unseen } = run.lift;
    /** @type {Projection["place"]} */
    const place = ({ X }) =>
      (X === run.points.X ? flat : X === run.points.heldOut?.X && unseen) || X;
    return /** @type {Projection} */ ({ ...PLANE, kind: "lifted", place });
  }
  if (model.hasLine)
    return (run.multiclass ? fromClasses : model.w ? fromHyperplane : fromScores)(model);
  const { mean, principal } = spreadOf(run.points);
  return { ...onto("widest", mean, principal), ...(!model.w && { upright: [0, 0, model.bias] }) };
}

/** @type {WeakMap<Run, {moment: string, projection: Projection & {X: Float64Array}}>} */
const latest = new WeakMap();

/**
 * With `X`, the places of the training points: the very same array for as long as they stay.
 * @param {Model} model
 */
export function projectionOf(model) {
  const { run, step, from, progress } = model;
  const moment = isMoving(run) ? String([step, from, progress]) : "";
  let known = latest.get(run);
  if (known?.moment !== moment) {
    const chosen = chosenFor(model);
    latest.set(run, (known = { moment, projection: { ...chosen, X: chosen.place(run.points) } }));
  }
  return known.projection;
}
