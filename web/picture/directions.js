// The directions in which a set of points is widest.

/** @import { Points } from "../core/types.js" */

/** @typedef {number[]} Vector */

const ROUNDS = 100; // of the power method; where it is slow, the rivals are nearly as wide
const NOTHING = 1e-9; // of a length

/** @type {(a: ArrayLike<number>, b: ArrayLike<number>) => number} */
export function dot(a, b) {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
}

/**
 * The unit vector along what is left of v across these unit vectors, if anything is.
 * @type {(v: Vector, basis?: Vector[]) => Vector | null}
 */
export function across(v, basis = []) {
  const rest = basis.reduce((left, unit) => {
    const share = dot(left, unit);
    return left.map((value, j) => value - share * unit[j]);
  }, v);
  const length = Math.hypot(...rest);
  return length > NOTHING * Math.hypot(...v) ? rest.map((value) => value / length) : null;
}

class Spread {
  /** @param {Points} points */
  constructor({ X, y: { length: n }, axes: { length: d } }) {
    const zeros = () => new Array(d).fill(0);
    const mean = (this.mean = zeros());
    X.forEach((value, k) => (mean[k % d] += value / n));
    /** @type {Vector[]} */
    this.scatter = mean.map(zeros);
    for (let i = 0; i < n; i++) {
      const x = mean.map((middle, j) => X[d * i + j] - middle);
      this.scatter.forEach((sums, j) => x.forEach((value, k) => (sums[k] += x[j] * value)));
    }
    /** @type {Vector[]} The two widest directions. */
    this.principal = [];
    while (this.principal.length < 2) this.principal.push(this.widest(this.principal));
  }

  /**
   * The widest direction across these. Its sign is steady while they turn.
   * @param {Vector[]} basis
   */
  widest(basis) {
    // Uneven starts, so that no symmetry of the points hides a direction.
    const starts = [1, 2, 3].map((k) => this.mean.map((_, j) => 1 + Math.sin(k * (j + 1) ** 2)));
    let unit = starts.map((start) => across(start, basis)).find(Boolean) ?? starts[0];
    for (let round = 0; round < ROUNDS; round++) {
      const stretched = this.scatter.map((sums) => dot(sums, unit));
      unit = across(stretched, basis) ?? unit;
    }
    const lean = this.principal.reduce((sum, axis) => sum + dot(axis, unit), 0);
    return lean < 0 ? unit.map((value) => -value) : unit;
  }
}

/** @type {WeakMap<Float64Array, Spread>} */
const spreads = new WeakMap();

/** @param {Points} points */
export function spreadOf(points) {
  const spread = spreads.get(points.X) ?? new Spread(points);
  spreads.set(points.X, spread);
  return spread;
}
