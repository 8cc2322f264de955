// The part of a picture where a function is at least some level, as a fill and an edge.

/** @import { Path } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { clamp } from "../core/format.js";
import { rectangle } from "./shapes.js";

/** @typedef {{fill: Path[], edge: Path[]}} Region Its outlines run clockwise. */

/**
 * Where w₁x₁ + w₂x₂ + b ≥ level. It works from the corners, so no slope is ever needed.
 * @param {View} view
 * @param {ArrayLike<number>} w
 * @param {number} [level]
 * @param {Path} [frame] The convex outline to cut it from.
 * @returns {Region}
 */
export function halfPlane(view, w, level = 0, frame = rectangle(view.area)) {
  const values = Array.from({ length: frame.length / 2 }, (_, k) => {
    const [x1, x2] = view.data([frame[2 * k], frame[2 * k + 1]]);
    return w[0] * x1 + w[1] * x2 + w[2] - level;
  });
  const [outline, edge] = /** @type {number[][]} */ ([[], []]);
  values.forEach((here, k) => {
    const next = (k + 1) % values.length;
    if (here >= 0) outline.push(frame[2 * k], frame[2 * k + 1]);
    if (here >= 0 === values[next] >= 0) return;
    const share = here / (here - values[next]);
    const cut = [0, 1].map((c) => frame[2 * k + c] * (1 - share) + frame[2 * next + c] * share);
    outline.push(...cut);
    edge.push(...cut);
  });
  return { fill: outline.length ? [outline] : [], edge: edge.length ? [edge] : [] };
}

/**
 * For each class, where its score is the largest; the lowest-numbered wins a tie.
 * @type {(view: View, rows: number[][]) => Region[]}
 */
export function classRegions(view, rows) {
  return rows.map((own, k) => {
    /** @type {(frame: Path, rival: number) => Region} */
    const against = (frame, rival) => {
      const lead = own.map((weight, j) => weight - rows[rival][j]);
      return halfPlane(view, lead, rival < k ? Number.MIN_VALUE : 0, frame);
    };
    /** @type {(spared: number) => Path} */
    const within = (spared) =>
      rows.reduce(
        (/** @type {Path} */ frame, _, rival) =>
          rival === spared ? frame : (against(frame, rival).fill[0] ?? []),
        rectangle(view.area),
      );
    const edge = rows.flatMap((_, rival) => (rival > k ? against(within(rival), rival).edge : []));
    const outline = within(k);
    return { fill: outline.length ? [outline] : [], edge };
  });
}

/** A function sampled row by row, over a picture and one cell beyond it on each side. */
export class Field {
  /**
   * @param {View} view
   * @param {number} cell In pixels.
   */
  constructor(view, cell) {
    const along = (/** @type {number} */ start, /** @type {number} */ size) =>
      Float64Array.from({ length: Math.ceil(size / cell) + 3 }, (_, k) => start + (k - 1) * cell);
    this.columns = along(view.area.left, view.width);
    this.rows = along(view.area.top, view.height);
    this.x1 = this.columns.map((x) => view.data([x, 0])[0]);
    this.x2 = this.rows.map((y) => view.data([0, y])[1]);
    this.values = new Float64Array(this.columns.length * this.rows.length);
  }

  /** @param {(x1: number, x2: number) => number} value */
  sample(value) {
    let k = 0;
    for (const x2 of this.x2) for (const x1 of this.x1) this.values[k++] = value(x1, x2);
    return this;
  }

  /**
   * Adds across(x₁) · up(x₂), which costs one multiplication a cell.
   * @param {(x1: number) => number} across
   * @param {(x2: number) => number} up
   */
  addProduct(across, up) {
    const { values, x2 } = this;
    const factors = this.x1.map(across);
    const width = factors.length;
    for (let r = 0; r < x2.length; r++) {
      const weight = up(x2[r]);
      for (let c = 0; c < width; c++) values[r * width + c] += weight * factors[c];
    }
  }

  /**
   * Adds each line's votes on its positive side, and takes them away on the other. They change
   * sides over a cell or two, so that edges are smooth, and the rest of a row is one running sum.
   * @type {(voters: {w: number[], votes: number}[]) => Field}
   */
  addVotes(voters) {
    const { values, x1, x2 } = this;
    const [width, cell] = [x1.length, x1[1] - x1[0]];
    x2.forEach((up, r) => {
      const jumps = new Float64Array(width + 1);
      for (const { w, votes } of voters) {
        const unit = Math.hypot(w[0], w[1]) * cell || Number.MIN_VALUE;
        const [first, slope] = [(w[0] * x1[0] + w[1] * up + w[2]) / unit, (w[0] * cell) / unit];
        const cast = (/** @type {number} */ c) => votes * clamp(first + c * slope, -1, 1);
        const ends = [-1, 1].map((end) => clamp((end - first) / slope || 0, 0, width - 1));
        const [low, high] = [Math.floor(Math.min(...ends)), Math.ceil(Math.max(...ends))];
        jumps[0] += cast(0);
        for (let c = low + 1; c <= high; c++) jumps[c] += cast(c) - cast(c - 1);
      }
      for (let c = 0, sum = 0; c < width; c++) values[r * width + c] += sum += jumps[c];
    });
    return this;
  }

  /**
   * Marching squares. The outermost samples count as below, so every outline closes out of view.
   * @param {number} level
   * @returns {Region}
   */
  above(level) {
    const { columns, rows, values } = this;
    const width = columns.length;
    const inside = new Uint8Array(values.length);
    for (let r = 1; r + 1 < rows.length; r++) {
      for (let k = r * width + 1; k + 1 < (r + 1) * width; k++) inside[k] = +(values[k] >= level);
    }
    // Side 2k joins sample k to the one on its right, and 2k + 1 to the one below it.
    /** @type {Map<number, number>} */
    const onward = new Map();
    for (let k = 0; k + width + 1 < values.length; k++) {
      if ((inside[k] + inside[k + 1] + inside[k + width] + inside[k + width + 1]) % 4 === 0)
        continue;
      const corners = [k, k + 1, k + width + 1, k + width].map((corner) => inside[corner]);
      const sides = [2 * k, 2 * k + 3, 2 * (k + width), 2 * k + 1];
      const cuts = [0, 1, 2, 3].filter((s) => corners[s] !== corners[(s + 1) % 4]);
      cuts.forEach(
        (s, n) => corners[s] && onward.set(sides[s], sides[cuts[(n + 1) % cuts.length]]),
      );
    }
    /** @type {number[][]} */
    const outlines = [];
    for (const first of onward.keys()) {
      const outline = [];
      for (let /** @type {number | undefined} */ side = first; side !== undefined; ) {
        const [from, down] = [side >> 1, side & 1];
        const [here, there] = [values[from] - level, values[from + (down ? width : 1)] - level];
        const share = here >= 0 === there >= 0 ? inside[from] : here / (here - there) || 0;
        const along = share * (columns[1] - columns[0]);
        const [x, y] = [columns[from % width], rows[Math.floor(from / width)]];
        outline.push(down ? x : x + along, down ? y + along : y);
        const next = onward.get(side);
        onward.delete(side);
        side = next;
      }
      outlines.push(outline);
    }
    return { fill: outlines, edge: outlines };
  }
}
