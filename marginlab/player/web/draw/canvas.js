// Sharp canvases, and the few strokes that every picture is made of.

/** @import { Point } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el } from "../core/dom.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Clears a canvas and returns a pen that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function freshPen(canvas, width, height) {
  const [across, down] = [width, height].map((size) =>
    Math.max(1, Math.round(size * devicePixelRatio)),
  );
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  // Back to the blank state that the last picture saved. Safari has `reset()` only from 17.2.
  pen.restore();
  pen.save();
  pen.clearRect(0, 0, across, down);
  pen.scale(across / width, down / height);
  pen.lineJoin = pen.lineCap = "round";
  return pen;
}

/** A canvas that fills its box and knows its size without forcing a layout. */
export class Sheet {
  canvas = el("canvas");
  element = el("div", "ml-sheet", this.canvas);
  width = 0;
  height = 0;

  /** @param {Stage} stage */
  constructor(stage) {
    new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [contentRect.width, contentRect.height].map(Math.floor);
      if (width === this.width && height === this.height) return;
      Object.assign(this, { width, height });
      if (width) stage.paintNow(); // or this frame would show the old picture, stretched
    }).observe(this.element);
  }

  /** A pen on the cleared canvas; null while it has no room. */
  pen() {
    if (!this.width)
      [this.width, this.height] = [this.element.clientWidth, this.element.clientHeight];
    return this.width && this.height ? freshPen(this.canvas, this.width, this.height) : null;
  }

  /**
   * @param {HTMLCanvasElement} layer
   * @param {Pen} pen
   */
  paste(layer, pen) {
    pen.drawImage(layer, 0, 0, this.width, this.height);
  }
}

/**
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 * @param {number[]} [dash]
 */
export function stroke(pen, path, colour, width, dash = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke(path);
}

/**
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {string} colour
 * @param {CanvasFillRule} [rule]
 */
export function fillPath(pen, path, colour, rule) {
  pen.fillStyle = colour;
  pen.fill(path, rule);
}

/**
 * @param {Point[]} points
 * @param {Path2D} [path]
 */
export function polyline(points, path = new Path2D()) {
  points.forEach(([x, y], k) => (k ? path.lineTo(x, y) : path.moveTo(x, y)));
  return path;
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/**
 * @param {Pen} pen
 * @param {Point} from
 * @param {Point} to
 * @param {string} colour
 * @param {number} width
 */
export function arrow(pen, from, to, colour, width) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (!(length >= 1)) return;
  const head = Math.min(4 * width + 2, length * 0.7);
  const [dx, dy] = [0, 1].map((k) => ((to[k] - from[k]) / length) * head);
  const [x, y] = [to[0] - dx, to[1] - dy];
  stroke(pen, polyline([from, [x, y]]), colour, width);
  const wings = 0.42;
  fillPath(
    pen,
    polyline([to, [x - dy * wings, y + dx * wings], [x + dy * wings, y - dx * wings]]),
    colour,
  );
}

/**
 * Text in the pen's font with a halo, so that it stays readable over points and lines.
 * @type {(pen: Pen, stage: Stage, text: string, at: Point, colour: string) => void}
 */
export function haloed(pen, stage, text, [x, y], colour) {
  Object.assign(pen, { strokeStyle: stage.palette.paper, fillStyle: colour, lineWidth: 4 });
  pen.setLineDash([]);
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {string} text
 * @param {Point} centre
 * @param {string} colour
 */
export function caption(pen, stage, text, centre, colour) {
  pen.font = `600 ${stage.font.size}px ${stage.font.family}`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  haloed(pen, stage, text, centre, colour);
}
