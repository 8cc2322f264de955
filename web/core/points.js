// Reads a set of points, whatever its number of features and classes.

/** @import { Lift, Points } from "./types.js" */

export const MOST_CLASSES = 10;

/**
 * Classes are numbered from 0. Of two, −1 is the first and +1 the second.
 * @param {number} label
 */
export const classOf = (label) => Math.max(0, label);

/**
 * What the arithmetic and the sentences call a label.
 * @type {(points: Points, label: number) => string}
 */
export const written = ({ labels }, label) => labels[classOf(label)];

/**
 * A key of the palette.
 * @param {number} k
 */
export const colourOf = (k) => ["negative", "positive"][k] ?? `class${k}`;

/** @type {(lift: Lift, x: number[]) => number[]} */
export function lifted({ terms: c }, [a, b]) {
  return [0, 5, 10].map(
    (k) => c[k] * a + c[k + 1] * b + c[k + 2] * a * a + c[k + 3] * a * b + c[k + 4] * b * b,
  );
}

/** @type {(points: Points, i: number) => number[]} */
export const featuresOf = ({ X, axes: { length: d } }, i) => [...X.subarray(d * i, d * (i + 1))];
