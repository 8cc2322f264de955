// Where the arrows of w and of its update go, for the two layers that draw them.

/** @import { Point, Run } from "../core/types.js" */
/** @import { Moment } from "./moment.js" */
/** @import { Group, Shape } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { clamp, number } from "../core/format.js";
import { Model, workingRun } from "../core/model.js";
import { SMALL } from "./axes.js";
import { Room, cornersOf } from "./placing.js";
import { isViewed } from "./projection.js";
import { caption, label } from "./shapes.js";
import { roundUp } from "./view.js";

const BATCH_ROOM = 1.6; // a batch's arrows are longer by this, since many make up each
const CROWD = 200; // points
const SHORTEST = 1e-280; // no float could scale a shorter w up to an arrow

/** @param {number[]} w */
const lengthOf = (w) => Math.hypot(w[0], w[1]);

/** @type {WeakMap<Run, number>} */
const longestOf = new WeakMap();

/** @param {Run} run */
export function longestWeights(run) {
  const [{ weights }, d] = [run, run.points.axes.length];
  let longest = longestOf.get(run) ?? 0;
  for (let k = 0; weights && !longestOf.has(run) && k < weights.length; k += d + 1) {
    longest = Math.max(longest, Math.hypot(...weights.subarray(k, k + d)));
  }
  longestOf.set(run, longest);
  return longest;
}

/**
 * Arrows are true to the axes where they fit. Otherwise the whole run shares one round scale, so
 * that growth shows, unless that would leave this step's arrows too short to see.
 * @param {View} view
 * @param {number} longest Of the whole run.
 * @param {number} present
 */
export function arrowScale(view, longest, present) {
  const room = Math.min(view.width, view.height) / view.scale;
  const fitting = (/** @type {number} */ length) =>
    length <= 0.5 * room && length >= 0.14 * room ? 1 : roundUp((0.19 * room) / length);
  return present * fitting(longest) < 0.08 * room ? fitting(present) : fitting(longest);
}

/**
 * Arrows start at the origin if the line passes through it; otherwise on the line, mid-picture,
 * or as near to there as keeps them in view.
 * @param {View} view
 * @param {number[]} w
 * @param {boolean} hasBias
 * @param {number[][]} reaches Each arrow, as it is drawn.
 * @returns {Point}
 */
function anchorOf(view, [w1, w2, b], hasBias, reaches) {
  const length = Math.hypot(w1, w2);
  const inView = (/** @type {Point} */ [x1, x2]) =>
    x1 > view.across[0] && x1 < view.across[1] && x2 > view.up[0] && x2 < view.up[1];
  if (!hasBias && inView([0, 0])) return [0, 0];
  const [x1, x2] = view.centre;
  const away = (w1 * x1 + w2 * x2 + b) / length;
  /** @type {Point} */
  const foot = [x1 - (away * w1) / length, x2 - (away * w2) / length];
  const [across, up] = [view.across, view.up].map(([low, high], k) => {
    const [ends, air] = [[0, ...reaches.map((reach) => reach[k])], 0.08 * (high - low)];
    return [low + air - Math.min(...ends), high - air - Math.max(...ends)];
  });
  // How far the foot may slide along the line, for each axis in turn.
  const way = [-w2 / length, w1 / length];
  const slides = [across, up].map((range, k) => range.map((end) => (end - foot[k]) / way[k]));
  const least = Math.max(...slides.map((ends) => Math.min(...ends)));
  const most = Math.min(...slides.map((ends) => Math.max(...ends)));
  const slide = least <= most ? clamp(0, least, most) : 0;
  const wanted = length ? foot.map((each, k) => each + slide * way[k]) : view.centre;
  return [clamp(wanted[0], across[0], across[1]), clamp(wanted[1], up[0], up[1])];
}

/**
 * In pixels: where the arrows start, and the tips of w now, after this step, and before it if the
 * update is shown. They are those of the weights that train. Null where no arrow is drawn.
 * @param {Moment} moment
 * @param {View} view
 */
export function arrowsOf({ model, before, solo, sketching, stage, projection }, view) {
  const [run, { step, from, progress }] = [workingRun(model.run), model];
  if (!run.weights || !solo || sketching || isViewed(run)) return null;
  const flat = (/** @type {Model} */ { rows }) => projection.flat(rows[0]);
  const [now, after] = [new Model(run, step, from, progress), new Model(run, step)].map(flat);
  const old = stage.shows("update") && before ? flat(new Model(run, before.step)) : null;
  const present = Math.max(lengthOf(after), old ? lengthOf(old) : 0);
  if (present < SHORTEST) return null;
  const scale =
    run.online || run.solver
      ? arrowScale(view, longestWeights(run), present)
      : arrowScale(view, present / BATCH_ROOM, present / BATCH_ROOM);
  const reaches = [now, ...(old ? [old, after] : [])].map((w) => w.map((v) => v * scale));
  const start = view.pixel(anchorOf(view, now, run.bias, reaches));
  if (projection.kind === "line") start[1] = view.y(0) + 0.2 * view.height; // clear of the points
  /** @type {(w: number[]) => Point} */
  const tip = (w) => [start[0] + w[0] * scale * view.scale, start[1] - w[1] * scale * view.scale];
  const adds = old !== null && lengthOf(old) > 0;
  return { scale, start, now: tip(now), after: tip(after), old: old && tip(old), adds };
}

/**
 * A name just past a place, as seen from another. Given a `room`, it turns aside from what is there.
 * @type {(text: string, at: Point, from: Point, colour: string, em: number, room?: Room) => Shape}
 */
export function nameBeyond(text, at, from, colour, em, room) {
  const angle = Math.atan2(at[1] - from[1], at[0] - from[0]);
  const wide = em * (0.7 + 0.25 * text.length);
  const spots = [0.4, 1, 1.6].flatMap((far) =>
    [0, 1, -1, 2, -2].map((k) => ({ at, angle: angle + (k * Math.PI) / 4, gap: far * em })),
  );
  const place = room?.find(text, em, spots)?.at ?? [
    at[0] + Math.cos(angle) * wide,
    at[1] + Math.sin(angle) * em,
  ];
  const name = caption(text, place, colour, em);
  room?.take(name);
  return name;
}

/**
 * There is none during playback, when names that dodged would flicker, nor in a crowd.
 * @type {(moment: Moment, view: View, below: Group[], shapes: Shape[]) => Room | undefined}
 */
export const roomAtRest = ({ stage, points }, view, below, shapes) =>
  stage.timeline.playing || stage.sliding || points.y.length > CROWD
    ? undefined
    : new Room(view, [...below, { shapes }]);

/** @type {(moment: Moment, view: View, scale: number, room?: Room) => Shape[]} */
export function scaleNote({ stage }, view, scale, room) {
  if (scale === 1) return [];
  const [text, size] = [stage.text("note.scaled", { scale: number(scale) }), view.em * SMALL];
  const corners = cornersOf(view, 0.8 * size).reverse();
  const found = room?.find(text, size, corners) ?? new Room(view).find(text, size, corners);
  return found ? [label(text, found.at, { colour: "muted", size, halo: true })] : [];
}
