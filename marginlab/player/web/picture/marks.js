// How a point looks, wherever it is drawn.

/** @import { Point } from "../core/types.js" */
/** @import { Path, Shape } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { markers } from "./shapes.js";

const BATCH = 200; // the classes take turns, or in a crowd one would bury the other

/**
 * Classes differ by shape as well as by colour: +1 is a circle, −1 a triangle.
 * @param {Path} at
 * @param {number} label Or 0 for a point that has no class yet.
 * @param {number} radius
 * @param {string} [meaning]
 */
function classMarkers(at, label, radius, meaning) {
  const colour = label > 0 ? "positive" : label < 0 ? "negative" : "ink";
  return markers(label < 0 ? "triangle" : "circle", at, radius, {
    colour,
    meaning,
    rim: radius > 2.5,
  });
}

/**
 * @param {View} view
 * @param {{X: ArrayLike<number>, y: ArrayLike<number>}} points
 * @param {number} radius
 * @param {string[]} [meanings] Of −1 and +1.
 */
export function pointShapes(view, { X, y }, radius, meanings = []) {
  const shapes = [];
  for (let start = 0; start < y.length; start += BATCH) {
    /** @type {number[][]} */
    const at = [[], []];
    for (let i = start; i < Math.min(start + BATCH, y.length); i++) {
      at[+(y[i] > 0)].push(view.x(X[2 * i]), view.y(X[2 * i + 1]));
    }
    shapes.push(...[1, 0].map((k) => classMarkers(at[k], 2 * k - 1, radius, meanings[k])));
  }
  return shapes;
}

/**
 * A point, enlarged within a halo.
 * @type {(at: Point, label: number, radius: number, colour: string) => Shape[]}
 */
export function focusOn(at, label, radius, colour) {
  const size = Math.max(radius, 5) * 1.25;
  return [
    markers("circle", at, 2.3 * size, { colour, opacity: 0.18 }),
    markers("circle", at, 2.3 * size, { colour, width: 3 }),
    classMarkers(at, label, size),
  ];
}
