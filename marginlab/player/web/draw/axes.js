// Maps between data and pixels, and draws the grid.

/** @import { Box, Point } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Pen } from "./canvas.js" */
import { number } from "../core/format.js";
import { el } from "../core/dom.js";
import { freshPen, polyline, stroke } from "./canvas.js";

const SMALLEST_VIEW = 1e-100; // points nearer than this are drawn as one; its square is still a float

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area In pixels. */
/** @typedef {{at: number, text: string}} Tick */

/**
 * Clipping to whole pixels is several times quicker than clipping to a soft edge.
 * @param {Area} area
 * @returns {Area}
 */
function whole({ left, top, right, bottom }) {
  [left, top, right, bottom] = [left, top, right, bottom].map(Math.round);
  return { left, top, right, bottom };
}

export class Projection {
  /**
   * @param {Area} area
   * @param {Point} across The values at the left and right edges.
   * @param {Point} up The values at the bottom and top edges.
   */
  constructor(area, across, up) {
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
   */
  static fitting(area, box) {
    const { left, top, right, bottom } = whole(area);
    const [width, height] = [right - left, bottom - top];
    const unit = Math.max(box.width / width, box.height / height) / 2;
    return new Projection(
      area,
      [box.x - unit * width, box.x + unit * width],
      [box.y - unit * height, box.y + unit * height],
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

  get outline() {
    const path = new Path2D();
    path.rect(this.area.left, this.area.top, this.width, this.height);
    return path;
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
 * @param {Point} range
 * @param {number} spacing
 * @param {(value: number) => string} [format]
 * @returns {Tick[]}
 */
export function ticks([low, high], spacing, format = (value) => number(value, 7)) {
  const first = Math.ceil(low / spacing - 1e-9);
  const length = Math.min(100, Math.floor(high / spacing + 1e-9) - first + 1) || 0;
  return Array.from({ length }, (_, k) => (first + k) * spacing + 0).map((at) => ({
    at,
    text: format(at),
  }));
}

/** @type {WeakMap<HTMLCanvasElement, {layer: HTMLCanvasElement, key: string}>} */
const backdrops = new WeakMap();

/**
 * Starts a frame with its axes. Text is slow to draw, so they are kept for the next frame.
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {Projection} view
 * @param {Tick[]} across
 * @param {Tick[]} up
 * @param {string[]} [titles]
 */
export function drawAxes(pen, stage, view, across, up, titles = []) {
  const { a, d } = pen.getTransform();
  const [width, height] = [pen.canvas.width / a, pen.canvas.height / d];
  const key = JSON.stringify([view, across, up, titles, stage.room, stage.palette.paper, a]);
  const kept = backdrops.get(pen.canvas) ?? { layer: el("canvas"), key: "" };
  if (kept.key !== key) {
    backdrops.set(pen.canvas, { ...kept, key });
    paintAxes(freshPen(kept.layer, width, height), stage, view, across, up, titles);
  }
  pen.drawImage(kept.layer, 0, 0, width, height);
}

/** @type {(...args: [Pen, Stage, Projection, Tick[], Tick[], string[]]) => void} */
function paintAxes(pen, { palette, font }, view, across, up, titles) {
  const { left, top, right, bottom } = view.area;
  const size = font.size * 0.82;
  const grid = view.outline;
  pen.font = `${size}px ${font.family}`;
  Object.assign(pen, { fillStyle: palette.muted, textAlign: "center", textBaseline: "top" });
  for (const { at, text } of across) {
    const x = Math.round(view.x(at)) + 0.5;
    polyline(
      [
        [x, top],
        [x, bottom],
      ],
      grid,
    );
    const half = pen.measureText(text).width / 2;
    pen.fillText(text, Math.min(x, right - half), bottom + 4);
  }
  Object.assign(pen, { textAlign: "right", textBaseline: "middle" });
  for (const { at, text } of up) {
    const y = Math.round(view.y(at)) + 0.5;
    polyline(
      [
        [left, y],
        [right, y],
      ],
      grid,
    );
    pen.fillText(text, left - 5, Math.max(y, size / 2), left - 6 - (titles.length ? size : 0));
  }
  stroke(pen, grid, palette.grid, 1);
  if (!titles.length) return;
  pen.font = `${font.size * 0.92}px ${font.family}`;
  Object.assign(pen, { textAlign: "center", textBaseline: "top", fillStyle: palette.ink });
  pen.fillText(titles[0], (left + right) / 2, bottom + size + 6, view.width);
  pen.save();
  pen.translate(1, (top + bottom) / 2);
  pen.rotate(-Math.PI / 2);
  pen.fillText(titles[1], 0, 0, view.height);
  pen.restore();
}

/**
 * The box around sets of coordinate pairs, with some air.
 * @param {ArrayLike<number>[]} sets
 * @returns {Box}
 */
export function boxAround(sets) {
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
  const air = size > SMALLEST_VIEW ? 0.2 * size : 2 * Math.max(1, ...low.map(Math.abs));
  const [x, y] = [0, 1].map((k) => (low[k] + high[k]) / 2);
  return { x, y, width: high[0] - low[0] + air, height: high[1] - low[1] + air };
}
