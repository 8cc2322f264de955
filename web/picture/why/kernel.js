// The kernel of degree 2 is the inner product of the lifted points, in two points' own numbers.

/** @import { Stage } from "../../core/stage.js" */
/** @import { Run } from "../../core/types.js" */
import { number, tuple } from "../../core/format.js";
import { rowsOf } from "../../core/model.js";
import { dot } from "../directions.js";

/**
 * (γx·z + c₀)², if that is what the run's learner or its lift amounts to.
 * @param {Run} run
 */
export function squareKernel({ kernel, lift, points, weights }) {
  if (lift?.name === "cone" && weights) return { gamma: 1, coef0: 0 };
  return kernel?.kind === "poly" && kernel.degree === 2 && points.axes.length === 2 ? kernel : null;
}

/**
 * The sample in focus and another point, and the two ways to their one number.
 * @param {Stage} stage
 */
export function kernelCheck(stage) {
  const { run } = stage;
  const [kernel, X, n] = [squareKernel(run), run.lift?.X ?? run.points.X, run.points.y.length];
  if (!kernel) return { rows: [], words: [] };
  const { gamma, coef0 } = kernel;
  const [i = 0] = rowsOf(run, stage.focusOf(run));
  // The other is far from the origin, where the two can be told apart.
  const size = (/** @type {number} */ k) => (k === i ? -1 : Math.hypot(X[2 * k], X[2 * k + 1]));
  const j = [...Array(n).keys()].reduce((best, k) => (size(k) > size(best) ? k : best));
  const [x, z] = [i, j].map((k) => [X[2 * k], X[2 * k + 1]]);
  const [phiX, phiZ] = [x, z].map(([a, b]) => [
    ...[a * a, b * b, Math.SQRT2 * a * b].map((term) => gamma * term),
    ...(coef0 ? [...[a, b].map((term) => Math.sqrt(2 * gamma * coef0) * term), coef0] : []),
  ]);
  /** @type {(product: string) => string} */
  const squared = (product) =>
    `(${gamma === 1 ? "" : `${number(gamma)}·`}${product}${coef0 ? ` + ${number(coef0)}` : ""})²`;
  const product = number(dot(x, z));
  const inside = gamma !== 1 && product.startsWith("−") ? `(${product})` : product;
  return {
    rows: [i, j],
    words: [
      stage.text("why.lift.pair", { i: i + 1, j: j + 1, x: tuple(x), z: tuple(z) }),
      `k(x, z) = ${squared("x·z")} = ${squared(inside)} = ${number((gamma * dot(x, z) + coef0) ** 2)}`,
      `φ(x)·φ(z) = ${tuple(phiX)}·${tuple(phiZ)} = ${number(dot(phiX, phiZ))}`,
    ],
  };
}
