// The part of a picture where a function is at least some level, as a fill and an edge.

/** @import { Point } from "../core/types.js" */
/** @import { Projection } from "./axes.js" */
import { polyline } from "./canvas.js";

/** @typedef {{fill: Path2D, edge: Path2D}} Region */

/**
 * Adds the part of a rectangle where a value, linear along each side, is ≥ 0.
 * @param {Region} region
 * @param {Point[]} corners
 * @param {number[]} values
 */
function addCut({ fill, edge }, corners, values) {
  /** @type {{at: Point, leaves: boolean}[]} */
  const outline = [];
  corners.forEach((corner, k) => {
    const [next, here, there] = [corners[(k + 1) % 4], values[k], values[(k + 1) % 4]];
    if (here >= 0) outline.push({ at: corner, leaves: false });
    if (here >= 0 === there >= 0) return;
    const [x, y] = corner.map(
      (start, axis) => start + (here / (here - there)) * (next[axis] - start),
    );
    outline.push({ at: [x, y], leaves: here >= 0 });
  });
  polyline(
    outline.map(({ at }) => at),
    fill,
  );
  outline.forEach(({ at, leaves }, k) => {
    if (leaves) polyline([at, outline[(k + 1) % outline.length].at], edge);
  });
}

/**
 * Where w₁x₁ + w₂x₂ + b ≥ level. It works from the corners, so no slope is ever needed.
 * @param {Projection} view
 * @param {ArrayLike<number>} w
 * @param {number} [level]
 * @returns {Region}
 */
export function halfPlane(view, w, level = 0) {
  const { left, top, right, bottom } = view.area;
  /** @type {Point[]} */
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  const values = corners.map((corner) => {
    const [x1, x2] = view.data(corner);
    return w[0] * x1 + w[1] * x2 + w[2] - level;
  });
  const region = { fill: new Path2D(), edge: new Path2D() };
  addCut(region, corners, values);
  return region;
}

/** A function sampled over a picture, row by row. */
export class Grid {
  /**
   * @param {Projection} view
   * @param {number} cell In pixels.
   */
  constructor(view, cell) {
    const along = (/** @type {number} */ start, /** @type {number} */ size) =>
      Float64Array.from({ length: Math.ceil(size / cell) + 1 }, (_, k) => start + k * cell);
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
   * Marching squares. Whole cells in a row merge into one rectangle, which keeps the fill quick.
   * @param {number} level
   * @returns {Region}
   */
  above(level) {
    const { columns, rows, values } = this;
    const region = { fill: new Path2D(), edge: new Path2D() };
    const width = columns.length;
    for (let r = 0; r + 1 < rows.length; r++) {
      const [top, bottom] = [rows[r], rows[r + 1]];
      let whole = 0;
      for (let c = 0; c < width; c++) {
        const k = r * width + c;
        const inside =
          c + 1 === width
            ? 0
            : +(values[k] >= level) +
              +(values[k + 1] >= level) +
              +(values[k + width + 1] >= level) +
              +(values[k + width] >= level);
        if (inside === 4) {
          whole += 1;
          continue;
        }
        const [left, right, start] = [columns[c], columns[c + 1], columns[c - whole]];
        if (whole) region.fill.rect(start, top, left - start, bottom - top);
        whole = 0;
        if (!inside) continue;
        addCut(
          region,
          [
            [left, top],
            [right, top],
            [right, bottom],
            [left, bottom],
          ],
          [k, k + 1, k + width + 1, k + width].map((corner) => values[corner] - level),
        );
      }
    }
    return region;
  }
}
