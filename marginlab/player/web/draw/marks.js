// The points, and what is drawn on them: rings, slack, and the sample in focus.

/** @import { Palette, Point } from "../core/types.js" */
/** @import { Model } from "../core/model.js" */
/** @import { Projection } from "./axes.js" */
/** @import { Pen } from "./canvas.js" */
import { el } from "../core/dom.js";
import { clamp } from "../core/format.js";
import { faint } from "../core/theme.js";
import { circle, fillPath, freshPen, polyline, stroke } from "./canvas.js";

/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();
const MOST_STAMPS = 400;

/**
 * Draws a shape once and then copies it, which is many times quicker for thousands of points.
 * @param {Pen} pen
 * @param {string} key
 * @param {Point} centre
 * @param {number} reach
 * @param {(pen: Pen, centre: Point) => void} draw
 */
function stamp(pen, key, [x, y], reach, draw) {
  const half = Math.ceil(reach) + 1;
  const name = `${key} ${reach} ${devicePixelRatio}`;
  let image = stamps.get(name);
  if (!image) {
    if (stamps.size > MOST_STAMPS) stamps.clear();
    stamps.set(name, (image = el("canvas")));
    draw(freshPen(image, 2 * half, 2 * half), [half, half]);
  }
  const snap = (/** @type {number} */ value) =>
    Math.round((value - half) * devicePixelRatio) / devicePixelRatio;
  pen.drawImage(image, snap(x), snap(y), 2 * half, 2 * half);
}

/**
 * @param {Projection} view
 * @param {number} n
 */
export function pointRadius(view, n) {
  const side = Math.min(view.width, view.height);
  return (
    Math.round(2 * clamp(side / 8 / Math.sqrt(n), 1.5, Math.max(4, side / (n > 30 ? 80 : 58)))) / 2
  );
}

/**
 * Classes differ by shape as well as by colour: +1 is a circle, −1 a triangle.
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Point} centre
 * @param {number} label
 * @param {number} radius
 */
function drawPoint(pen, palette, [x, y], label, radius) {
  const r = radius * 1.3;
  const path =
    label > 0
      ? circle([x, y], radius)
      : polyline([
          [x, y - r],
          [x + 0.9 * r, y + 0.6 * r],
          [x - 0.9 * r, y + 0.6 * r],
          [x, y - r],
        ]);
  if (radius > 2.5) stroke(pen, path, palette.paper, 1.5);
  fillPath(pen, path, label > 0 ? palette.positive : palette.negative);
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Projection} view
 * @param {{X: ArrayLike<number>, y: ArrayLike<number>}} points
 * @param {number} radius
 */
export function drawPoints(pen, palette, view, { X, y }, radius) {
  for (let i = 0; i < y.length; i++) {
    stamp(pen, `point ${y[i]} ${palette.paper}`, view.pixel(X, i), 1.3 * radius + 1, (small, at) =>
      drawPoint(small, palette, at, y[i], radius),
    );
  }
}

/**
 * Rings are sized by α where the model is built from points; at the bound C they are squares.
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Projection} view
 * @param {Model} model
 * @param {number} radius
 */
export function drawRings(pen, palette, view, model, radius) {
  const { points, band } = model.run;
  const alphas = band.kind === "gap" || band.kind === "dual" ? model.alphas : null;
  const largest = alphas?.reduce((most, alpha) => Math.max(most, alpha), 0) ?? 0;
  const width = radius > 3 ? 2 : 1;
  for (let i = 0; i < points.y.length; i++) {
    if (!model.isRinged(i)) continue;
    const share = alphas ? Math.sqrt(alphas[i] / largest) : 0.6;
    const size = Math.round(2 * radius * (1.35 + 0.85 * share)) / 2;
    const bound = alphas !== null && band.cap !== null && alphas[i] >= band.cap;
    const colour = faint(palette.accent, share < 0.3 ? 0.4 : 1);
    stamp(
      pen,
      `ring ${colour} ${bound} ${width}`,
      view.pixel(points.X, i),
      size + 1,
      (small, at) => {
        const square = new Path2D();
        square.rect(at[0] - 0.85 * size, at[1] - 0.85 * size, 1.7 * size, 1.7 * size);
        stroke(small, bound ? square : circle(at, size), colour, width);
      },
    );
  }
}

/**
 * A segment from each point that falls short to the edge that it should have reached.
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Projection} view
 * @param {Model} model
 */
export function drawSlack(pen, palette, view, model) {
  const { X, y } = model.run.points;
  const path = new Path2D();
  const nudge = 0.5 / view.scale;
  model.signedScores.forEach((m, i) => {
    const [x1, x2] = [X[2 * i], X[2 * i + 1]];
    const slack = model.target(x1, x2, y[i]) - m;
    if (slack <= 1e-5) return;
    // On a curved boundary this follows the slope at the point, to first order.
    const [g1, g2] = model.w ?? [
      (model.score(x1 + nudge, x2) - y[i] * m) / nudge,
      (model.score(x1, x2 + nudge) - y[i] * m) / nudge,
    ];
    const slope = Math.hypot(g1, g2);
    const longest = (model.w ? 4 : 0.15) * (view.width / view.scale);
    const along = (y[i] * Math.min(slack / slope, longest)) / slope;
    polyline([view.pixel(X, i), view.pixel([x1 + along * g1, x2 + along * g2])], path);
  });
  stroke(pen, path, faint(palette.alert, 0.8), 1.5);
}

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Point} centre
 * @param {number} label
 * @param {number} radius
 * @param {string} colour
 */
export function drawFocus(pen, palette, centre, label, radius, colour) {
  const size = Math.max(radius, 5) * 1.25;
  const halo = circle(centre, 2.3 * size);
  fillPath(pen, halo, faint(colour, 0.18));
  stroke(pen, halo, colour, 3);
  drawPoint(pen, palette, centre, label, size);
}

/**
 * The point under a pixel, or −1.
 * @param {Projection} view
 * @param {{X: ArrayLike<number>, y: ArrayLike<number>}} points
 * @param {Point} pixel
 * @param {number} [reach]
 */
export function pointAt(view, { X, y }, pixel, reach = 14) {
  let [found, least] = [-1, reach];
  for (let i = 0; i < y.length; i++) {
    const distance = Math.hypot(view.x(X[2 * i]) - pixel[0], view.y(X[2 * i + 1]) - pixel[1]);
    if (distance < least) [found, least] = [i, distance];
  }
  return found;
}
