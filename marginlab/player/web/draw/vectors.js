// w as an arrow, and an update as vector addition.

/** @import { Point, Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Projection } from "./axes.js" */
/** @import { Pen } from "./canvas.js" */
import { clamp, number } from "../core/format.js";
import { Model } from "../core/model.js";
import { faint } from "../core/theme.js";
import { roundUp } from "./axes.js";
import { arrow, caption, haloed } from "./canvas.js";

const SHORTEST = 1e-280; // no float could scale a shorter w up to an arrow

/** @param {number[]} w */
const lengthOf = (w) => Math.hypot(w[0], w[1]);

/** @param {Run} run */
export function longestWeights({ weights }) {
  let longest = 0;
  for (let k = 0; weights && k < weights.length; k += 3) {
    longest = Math.max(longest, Math.hypot(weights[k], weights[k + 1]));
  }
  return longest;
}

/**
 * Arrows are true to the axes where they fit. Otherwise the whole run shares one round scale, so
 * that growth shows, unless that would leave this step's arrows too short to see.
 * @param {Projection} view
 * @param {number} longest Of the whole run.
 * @param {number} present
 */
function arrowScale(view, longest, present) {
  const room = Math.min(view.width, view.height) / view.scale;
  const fitting = (/** @type {number} */ length) =>
    length <= 0.5 * room && length >= 0.14 * room ? 1 : roundUp((0.19 * room) / length);
  return present * fitting(longest) < 0.08 * room ? fitting(present) : fitting(longest);
}

/**
 * Arrows start at the origin if the line passes through it; otherwise on the line, mid-picture,
 * or as near to there as keeps them in view.
 * @param {Projection} view
 * @param {Model} model
 * @param {number[][]} reaches Each arrow, as it is drawn.
 * @returns {Point}
 */
function anchorOf(view, model, reaches) {
  const [w1, w2] = model.w ?? [];
  const length = Math.hypot(w1, w2);
  const inView = (/** @type {Point} */ [x1, x2]) =>
    x1 > view.across[0] && x1 < view.across[1] && x2 > view.up[0] && x2 < view.up[1];
  if (!model.run.bias && inView([0, 0])) return [0, 0];
  const [x1, x2] = view.centre;
  const away = model.score(x1, x2) / length;
  /** @type {Point} */
  const foot = [x1 - (away * w1) / length, x2 - (away * w2) / length];
  const [across, up] = [view.across, view.up].map(([low, high], k) => {
    const [ends, air] = [[0, ...reaches.map((reach) => reach[k])], 0.08 * (high - low)];
    const wanted = inView(foot) ? foot[k] : view.centre[k];
    return clamp(wanted, low + air - Math.min(...ends), high - air - Math.max(...ends));
  });
  return [across, up];
}

/**
 * @param {Pen} pen
 * @param {Stage} stage
 * @param {Projection} view
 * @param {Model} model
 * @param {Model | null} before The model before this step, if the step is an update.
 * @param {number} longest
 */
export function drawVectors(pen, stage, view, model, before, longest) {
  const { palette, font } = stage;
  const after = new Model(model.run, model.step);
  if (!model.w || !after.w) return;
  const old = stage.shows("update") && before?.w ? before.w : null;
  const present = Math.max(lengthOf(after.w), old ? lengthOf(old) : 0);
  if (present < SHORTEST) return;
  const scale = arrowScale(view, longest, present);
  const reaches = [model.w, ...(old ? [old, after.w] : [])].map((w) => w.map((v) => v * scale));
  const start = view.pixel(anchorOf(view, model, reaches));
  /** @type {(w: number[]) => Point} */
  const tip = (w) => [start[0] + w[0] * scale * view.scale, start[1] - w[1] * scale * view.scale];
  /** @type {(text: string, at: Point, from: Point, colour: string) => void} */
  const nameBeyond = (text, at, from, colour) => {
    const angle = Math.atan2(at[1] - from[1], at[0] - from[0]);
    const wide = font.size * (0.7 + 0.25 * text.length);
    const centre = [at[0] + Math.cos(angle) * wide, at[1] + Math.sin(angle) * font.size];
    caption(pen, stage, text, [centre[0], centre[1]], colour);
  };
  const width = font.size / 5;
  const [from, to] = [tip(old ?? model.w), tip(after.w)];
  const adds = old !== null && lengthOf(old) > 0;
  if (adds) {
    arrow(pen, start, from, faint(palette.muted, 0.75), width * 0.8);
    arrow(pen, from, to, palette.update, width);
  }
  if (stage.shows("arrow")) arrow(pen, start, tip(model.w), palette.ink, width);
  if (adds && Math.hypot(to[0] - from[0], to[1] - from[1]) > 3 * font.size) {
    /** @type {Point} */
    const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const side = Math.sign((middle[0] - start[0]) * dy - (middle[1] - start[1]) * dx) || 1;
    nameBeyond(
      model.run.stepLabel,
      middle,
      [middle[0] - side * dy, middle[1] + side * dx],
      palette.update,
    );
    nameBeyond("w", from, start, palette.muted);
  }
  if (stage.shows("arrow") && model.hasLine)
    nameBeyond(old ? "w′" : "w", tip(model.w), start, palette.ink);
  if (scale !== 1 && (adds || stage.shows("arrow"))) {
    pen.font = `${font.size * 0.82}px ${font.family}`;
    Object.assign(pen, { textAlign: "left", textBaseline: "bottom" });
    const note = stage.text("note.scaled", { scale: number(scale) });
    haloed(pen, stage, note, [view.area.left + 6, view.area.bottom - 4], palette.muted);
  }
}
