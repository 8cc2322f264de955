// The browser's painter: shapes onto a sharp canvas. It knows nothing about learning.

/** @import { Stage } from "./core/stage.js" */
/** @import { Area, Group, Ink, Label, Markers, Path, Shape } from "./picture/shapes.js" */
import { el } from "./core/dom.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Clears a canvas and returns a pen that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function freshPen(canvas, width, height) {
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
  /** @type {Map<string, {shapes: Shape[], look: string, image: HTMLCanvasElement}>} */
  #kept = new Map();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [contentRect.width, contentRect.height].map(Math.floor);
      if (width === this.width && height === this.height) return;
      Object.assign(this, { width, height });
      if (width) stage.paintNow(); // or this frame would show the old picture, stretched
    }).observe(this.element);
  }

  get hasRoom() {
    if (!this.width)
      [this.width, this.height] = [this.element.clientWidth, this.element.clientHeight];
    return this.width > 0 && this.height > 0;
  }

  /** Changes whenever the same shapes would need painting again. */
  get look() {
    const { palette, room } = this.stage;
    return `${this.width} ${this.height} ${devicePixelRatio} ${palette.paper} ${room}`;
  }

  /** @param {Group[]} groups */
  show(groups) {
    const { stage, width, height, look } = this;
    const pen = freshPen(this.canvas, width, height);
    for (const { key, shapes, clip, still, opacity = 1 } of groups) {
      if (!shapes.length) continue;
      pen.save();
      if (clip) clipTo(pen, clip);
      if (still) {
        const kept = this.#kept.get(key);
        const image = kept?.image ?? el("canvas");
        if (kept?.shapes !== shapes || kept.look !== look) {
          paint(freshPen(image, width, height), shapes, stage);
          this.#kept.set(key, { shapes, look, image });
        }
        pen.globalAlpha = opacity;
        pen.drawImage(image, 0, 0, width, height);
      } else paint(pen, shapes, stage);
      pen.restore();
    }
  }
}

/**
 * A small picture of fixed size.
 * @param {Shape[]} shapes
 * @param {number} width
 * @param {number} height
 * @param {Stage} stage
 */
export function thumbnail(shapes, width, height, stage) {
  const canvas = el("canvas", { style: `width: ${width}px; height: ${height}px; flex: none` });
  paint(freshPen(canvas, width, height), shapes, stage);
  return canvas;
}

/** @type {(pen: Pen, area: Area) => void} */
function clipTo(pen, { left, top, right, bottom }) {
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
}

/** @type {(pen: Pen, shapes: Shape[], stage: Stage) => void} */
function paint(pen, shapes, stage) {
  for (const shape of shapes) {
    dip(pen, shape, stage);
    if (shape.kind === "markers") stamp(pen, shape, stage);
    else if (shape.kind === "label") write(pen, shape, stage);
    else {
      trace(pen, shape.paths);
      // A jagged curve has hundreds of joins, and round ones are slow.
      pen.lineJoin = shape.kind === "line" && shape.jagged ? "bevel" : "round";
      if (shape.kind === "fill") pen.fill();
      else pen.stroke();
    }
  }
}

/** @type {(pen: Pen, ink: Ink, stage: Stage) => void} */
function dip(pen, { colour, opacity = 1, width = 1, dash = [] }, { palette }) {
  pen.fillStyle = pen.strokeStyle = palette[colour];
  pen.globalAlpha = opacity;
  pen.lineWidth = width;
  pen.setLineDash(dash);
}

/** @type {(pen: Pen, paths: Path[]) => void} */
function trace(pen, paths) {
  pen.beginPath();
  for (const path of paths) {
    pen.moveTo(path[0], path[1]);
    for (let k = 2; k < path.length; k += 2) pen.lineTo(path[k], path[k + 1]);
  }
}

/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();
const MOST_STAMPS = 400;

/**
 * Draws a glyph once and then copies it, which is many times quicker for thousands of points.
 * @type {(pen: Pen, markers: Markers, stage: Stage) => void}
 */
function stamp(pen, { at, ...look }, stage) {
  const { glyph, radius, width, rim, colour } = look;
  const [half, ratio] = [Math.ceil(1.3 * radius + (width ?? 1) / 2) + 1, devicePixelRatio];
  const name = JSON.stringify([look, stage.palette[colour], ratio]);
  let image = stamps.get(name);
  if (!image) {
    if (stamps.size > MOST_STAMPS) stamps.clear();
    stamps.set(name, (image = el("canvas")));
    const small = freshPen(image, 2 * half, 2 * half);
    trace(small, glyph ? [Array.from(glyph, (value) => half + radius * value)] : []);
    if (!glyph) small.arc(half, half, radius, 0, 2 * Math.PI);
    small.closePath();
    dip(small, { colour: "paper", width: 1.5 }, stage);
    if (rim) small.stroke();
    dip(small, look, stage);
    if (width) small.stroke();
    else small.fill();
  }
  pen.globalAlpha = 1;
  const snap = (/** @type {number} */ value) => Math.round((value - half) * ratio) / ratio;
  for (let k = 0; k < at.length; k += 2) {
    pen.drawImage(image, snap(at[k]), snap(at[k + 1]), 2 * half, 2 * half);
  }
}

/** @type {(pen: Pen, label: Label, stage: Stage) => void} */
function write(pen, { text, at, size, align, baseline, bold, halo, upright, room }, stage) {
  pen.save();
  pen.translate(...at);
  if (upright) pen.rotate(-Math.PI / 2);
  pen.font = `${bold ? 600 : 400} ${size}px ${stage.font.family}`;
  Object.assign(pen, { textAlign: align ?? "center", textBaseline: baseline ?? "middle" });
  Object.assign(pen, { strokeStyle: stage.palette.paper, lineWidth: 4, lineJoin: "round" });
  if (halo) pen.strokeText(text, 0, 0, room);
  pen.fillText(text, 0, 0, room);
  pen.restore();
}
