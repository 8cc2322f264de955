// The part of a plane that is in view, and where each of its places is in the picture.

/** @import { Box, Point } from "../core/types.js" */
/** @import { Area } from "./shapes.js" */

const SMALLEST_VIEW = 1e-100; // points nearer than this are drawn as one; its square is still a float

/**
 * Clipping to whole pixels is several times quicker than clipping to a soft edge.
 * @param {Area} area
 * @returns {Area}
 */
function whole({ left, top, right, bottom }) {
  [left, top, right, bottom] = [left, top, right, bottom].map(Math.round);
  return { left, top, right, bottom };
}

export class View {
  /**
   * @param {Area} area
   * @param {Point} across The values at the left and right edges.
   * @param {Point} up The values at the bottom and top edges.
   * @param {number} em The size of type, which strokes and labels follow.
   */
  constructor(area, across, up, em) {
    this.em = em;
    this.area = area = whole(area);
    this.across = across;
    this.up = up;
    this.width = area.right - area.left;
    this.height = area.bottom - area.top;
    this.scale = this.width / (across[1] - across[0]);
    this.scaleUp = this.height / (up[1] - up[0]);
  }

  /**
   * Shows all of the box with equal scales, so that w looks perpendicular to its line.
   * @param {Area} area
   * @param {Box} box
   * @param {number} em
   */
  static fitting(area, box, em) {
    const { left, top, right, bottom } = whole(area);
    const [width, height] = [right - left, bottom - top];
    const unit = Math.max(box.width / width, box.height / height) / 2;
    return new View(
      area,
      [box.x - unit * width, box.x + unit * width],
      [box.y - unit * height, box.y + unit * height],
      em,
    );
  }

  /** @returns {Point} */
  get centre() {
    return [(this.across[0] + this.across[1]) / 2, (this.up[0] + this.up[1]) / 2];
  }

  /** @param {number} value */
  x(value) {
    return this.area.left + (value - this.across[0]) * this.scale;
  }

  /** @param {number} value */
  y(value) {
    return this.area.bottom - (value - this.up[0]) * this.scaleUp;
  }

  /**
   * @param {ArrayLike<number>} values Pairs of coordinates.
   * @param {number} [i] Which pair.
   * @returns {Point}
   */
  pixel(values, i = 0) {
    return [this.x(values[2 * i]), this.y(values[2 * i + 1])];
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  data([x, y]) {
    return [
      this.across[0] + (x - this.area.left) / this.scale,
      this.up[0] + (this.area.bottom - y) / this.scaleUp,
    ];
  }

  /** @param {Point} pixel */
  holds([x, y]) {
    const { left, top, right, bottom } = this.area;
    return x > left && x < right && y > top && y < bottom;
  }

  /**
   * The pair of coordinates under a pixel, or −1.
   * @param {ArrayLike<number>} X
   * @param {Point} pixel
   */
  pointAt(X, [x, y], reach = 14) {
    let [found, least] = [-1, reach];
    for (let i = 0; 2 * i < X.length; i++) {
      const distance = Math.hypot(this.x(X[2 * i]) - x, this.y(X[2 * i + 1]) - y);
      if (distance < least) [found, least] = [i, distance];
    }
    return found;
  }
}

/**
 * The 1, 2 or 5 times a power of ten that is next above a value.
 * @param {number} value
 */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((digit) => digit * power >= value) ?? 10);
}

/**
 * The box around sets of coordinate pairs, with some air.
 * @param {ArrayLike<number>[]} sets
 * @param {number} [share] Of air.
 * @returns {Box}
 */
export function boxAround(sets, share = 0.2) {
  const [low, high] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  for (const values of sets) {
    for (let k = 0; k < values.length; k++) {
      low[k % 2] = Math.min(low[k % 2], values[k]);
      high[k % 2] = Math.max(high[k % 2], values[k]);
    }
  }
  if (low[0] === Infinity) return { x: 0, y: 0, width: 6, height: 6 };
  const size = Math.max(high[0] - low[0], high[1] - low[1]);
  const air = size > SMALLEST_VIEW ? share * size : 2 * Math.max(1, ...low.map(Math.abs));
  const [x, y] = [0, 1].map((k) => (low[k] + high[k]) / 2);
  return { x, y, width: high[0] - low[0] + air, height: high[1] - low[1] + air };
}
