// A line that someone has laid through two points, and how well it does.

/** @import { Point } from "../core/types.js" */
/** @import { Part } from "../core/part.js" */
/** @import { Board } from "../parts/board.js" */
import { handle } from "./handle.js";

/** @typedef {{X: ArrayLike<number>, y: ArrayLike<number>}} Samples */

/** @type {(w: number[], points: Samples) => number[]} */
const signedScores = (w, { X, y }) =>
  Array.from(y, (label, i) => label * (w[0] * X[2 * i] + w[1] * X[2 * i + 1] + w[2]));

/**
 * A point on the line counts as +1.
 * @type {(w: number[], points: Samples) => number[]}
 */
export const rowsMissed = (w, points) =>
  signedScores(w, points).flatMap((m, i) => (m < 0 || (!m && points.y[i] < 0) ? [i] : []));

/**
 * Negative if a point is on the wrong side.
 * @type {(w: number[], points: Samples) => number}
 */
export const gapOf = (w, points) =>
  signedScores(w, points).reduce((least, m) => Math.min(least, m)) / Math.hypot(w[0], w[1]);

/**
 * Each side takes the class that most of its points have.
 * @type {(ends: number[], points: Samples) => number[]}
 */
export function weightsThrough([x0, y0, x1, y1], points) {
  const w = [y0 - y1, x1 - x0, x0 * y1 - x1 * y0];
  return rowsMissed(w, points).length > points.y.length / 2 ? w.map((each) => -each) : w;
}

/** @type {(box: import("../core/types.js").Box, reach?: number) => number[]} A poor line to start from. */
export const firstEnds = ({ x, y, width, height }, reach = 0.36) =>
  [-reach, reach].flatMap((share) => [x + share * width, y - share * height]);

/**
 * A handle for each of its ends.
 * @type {(board: Board, ends: () => number[], move: (ends: number[]) => void) => Part["paint"]}
 */
export function lineHandles(board, ends, move) {
  const endAt = (/** @type {number} */ k) => /** @type {Point} */ (ends().slice(2 * k, 2 * k + 2));
  const handles = [0, 1].map((k) => {
    const name = board.stage.text("lecture.handle", { number: k + 1 });
    return handle(
      board,
      name,
      () => endAt(k),
      (to) => move(ends().toSpliced(2 * k, 2, ...to)),
    );
  });
  return () => handles.forEach((each) => each(false));
}
