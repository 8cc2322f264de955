// How a point looks, wherever it is drawn.

/** @import { Point } from "../core/types.js" */
/** @import { Path, Shape } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { MOST_CLASSES, classOf, colourOf } from "../core/points.js";
import { markers } from "./shapes.js";

const BATCH = 200; // the classes take turns, or in a crowd one would bury the other

/**
 * Classes differ by shape as well as by colour: −1 is a triangle, +1 a circle.
 * @type {Parameters<typeof markers>[0][]}
 */
export const CLASS_GLYPHS = [
  "triangle",
  "circle",
  "square",
  "diamond",
  "wedge",
  "plus",
  "star",
  "cross",
  "dart",
  "hourglass",
];

/**
 * @param {Path} at
 * @param {number | null} k The class, if the point has one yet.
 * @param {number} radius
 * @param {string} [meaning]
 */
export function classMarkers(at, k, radius, meaning) {
  const colour = k === null ? "ink" : colourOf(k);
  return markers(CLASS_GLYPHS[k ?? 1], at, radius, {
    colour,
    meaning,
    rim: radius > 2.5,
  });
}

/**
 * @param {View} view
 * @param {{X: ArrayLike<number>, y: ArrayLike<number>}} points
 * @param {number} radius
 * @param {string[]} [meanings] Of each class.
 */
export function pointShapes(view, { X, y }, radius, meanings = []) {
  const shapes = [];
  for (let start = 0; start < y.length; start += BATCH) {
    /** @type {number[][]} */
    const at = Array.from({ length: MOST_CLASSES }, () => []);
    for (let i = start; i < Math.min(start + BATCH, y.length); i++) {
      at[classOf(y[i])].push(view.x(X[2 * i]), view.y(X[2 * i + 1]));
    }
    const order = meanings.length > 2 ? [...at.keys()] : [...at.keys()].reverse(); // +1 leads
    const present = order.filter((k) => at[k].length);
    shapes.push(...present.map((k) => classMarkers(at[k], k, radius, meanings[k])));
  }
  return shapes;
}

/**
 * A point, enlarged within a halo.
 * @type {(at: Point, label: number | null, radius: number, colour: string) => Shape[]}
 */
export function focusOn(at, label, radius, colour) {
  const size = Math.max(radius, 5) * 1.2;
  return [
    markers("circle", at, 2.1 * size, { colour, width: 2.5 }),
    classMarkers(at, label === null ? null : classOf(label), size),
  ];
}
