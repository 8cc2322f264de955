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

/**
 * Its terms are over the monomials by degree: a, b, a², ab, b², a³ and so on.
 * @type {(lift: Lift, x: number[]) => number[]}
 */
export function lifted({ terms, shift }, [a, b]) {
  const [length, width] = terms.shape;
  const monomials = [a, b];
  for (let first = 0, degree = 1; monomials.length < width; first += ++degree) {
    for (let k = 0; k <= degree; k++) monomials.push(a * monomials[first + k]);
    monomials.push(b * monomials[first + degree]);
  }
  const features = new Array(length);
  for (let j = 0; j < length; j++) {
    features[j] = shift?.[j] ?? 0;
    for (let k = 0; k < width; k++) features[j] += terms[j * width + k] * monomials[k];
  }
  return features;
}

/**
 * A linear model of lifted features as one polynomial, which is far quicker to draw.
 * @type {(lift: Lift, w: number[]) => Lift}
 */
export function combined(lift, w) {
  const [length, width] = lift.terms.shape;
  const [terms, shift] = [new Float64Array(width), Float64Array.of(w[length])];
  for (let j = 0; j < length; j++) {
    shift[0] += w[j] * (lift.shift?.[j] ?? 0);
    for (let k = 0; k < width; k++) terms[k] += w[j] * lift.terms[j * width + k];
  }
  return { ...lift, shift, terms: Object.assign(terms, { shape: [1, width] }) };
}

/** @type {(points: Points, i: number) => number[]} */
export const featuresOf = ({ X, axes: { length: d } }, i) => [...X.subarray(d * i, d * (i + 1))];
