// The plane as a whole: its layers in order, what it frames, and why it may have no line.

/** @import { Box, Run, Show } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Composer } from "./composer.js" */
/** @import { Drawing } from "./moment.js" */
/** @import { View } from "./view.js" */
import { Model } from "../core/model.js";
import { stacked } from "./composer.js";
import * as registry from "./layers/index.js";
import { Moment } from "./moment.js";
import { isMoving, isViewed, projectionOf } from "./projection.js";
import { boxAround } from "./view.js";

const STAGE = 0.2; // of its size: a view widens in stages, so that it is still most of the time

export const LAYERS = stacked(registry);
/** Those that the Layers menu switches, and that a deck may name. */
export const OPTIONAL = LAYERS.filter((layer) => "shown" in layer);

/** @type {(keys: string[]) => Record<string, boolean>} */
export const only = (keys) =>
  Object.fromEntries(OPTIONAL.map(({ key }) => [key, keys.includes(key)]));

/**
 * @param {Composer} composer
 * @param {Stage} stage
 * @param {Run[]} runs
 * @param {View} view
 * @param {Drawing} [drawing]
 */
export function planeGroups(composer, stage, runs, view, drawing) {
  const blank = stage.show.layout === "blank";
  const layers = LAYERS.filter(({ key }) => (blank ? key === "points" : stage.shows(key))).filter(
    ({ otherLines }) => !(otherLines && isViewed(runs[0])),
  );
  const moments = runs.map((run) => new Moment(stage, run, view, drawing));
  return composer.compose(layers, moments, view);
}

/** @type {(layer: (typeof LAYERS)[0], stage: Stage) => boolean} */
export const isOffered = ({ offered, otherLines }, stage) =>
  !!stage.run &&
  !stage.run.words &&
  (!offered || !!offered(stage)) &&
  !(otherLines && isViewed(stage.run));

/** @type {(run: Run, step: number) => ArrayLike<number>[]} */
function placesAt(run, step) {
  const { X, place } = projectionOf(new Model(run, Math.min(step, run.steps)));
  return run.points.heldOut ? [X, place(run.points.heldOut)] : [X];
}

/** @type {WeakMap<Run, ArrayLike<number>[]>} */
const lastPlaces = new WeakMap();

/**
 * The box around all the points. In a view they move, so it is the one around their last places
 * and the boundary, widened as these steps need.
 * @type {(show: Show, ...steps: number[]) => Box}
 */
export function everything({ runs, table, sweep }, ...steps) {
  for (const run of runs) if (!lastPlaces.has(run)) lastPlaces.set(run, placesAt(run, Infinity));
  // The first lines of an exercise pass near the origin, wherever its points are.
  const origin = table || runs.some((run) => run.bias === false || isMoving(run)) ? [[0, 0]] : [];
  const box = boxAround([...runs.flatMap((run) => lastPlaces.get(run) ?? []), ...origin]);
  const moving = (sweep ? [runs[sweep.chosen]] : runs).filter(
    (run) => isMoving(run) && !run.finished,
  );
  const places = moving.flatMap((run) =>
    steps.flatMap((step) => placesAt(run, Math.floor(step / (run.pace ?? 1)))),
  );
  if (!places.length) return box;
  const now = boxAround(places, 0.04);
  const stage = STAGE * Math.max(box.width, box.height);
  /** @type {(middle: "x" | "y", size: "width" | "height") => number[]} */
  const widened = (middle, size) => {
    const [low, high] = [-1, 1].map((side) => {
      const beyond = side * (now[middle] - box[middle]) + (now[size] - box[size]) / 2;
      return stage * Math.max(0, Math.ceil(beyond / stage));
    });
    return [box[middle] + (high - low) / 2, box[size] + low + high];
  };
  const [[x, width], [y, height]] = [widened("x", "width"), widened("y", "height")];
  return { x, y, width, height };
}

/**
 * The names of the two axes, whether the upright one has no unit, and their units if standardised.
 * @type {(stage: Stage, run: Run) => {titles: string[], unitless: boolean, units: Run["units"]}}
 */
export function axesOf(stage, run) {
  const { kind } = projectionOf(stage.modelOf(run));
  const { axes } = (kind === "lifted" && run.lift) || run.points;
  const named = (/** @type {string} */ axis) =>
    stage.text(`view.${kind}.${axis}`, { count: axes.length });
  return {
    titles: isMoving(run) ? ["across", "up"].map(named) : [axes[0], axes[1] ?? ""],
    unitless: kind === "line" || kind === "score",
    units: isMoving(run) ? null : run.units,
  };
}

/** @type {(stage: Stage, runs: Run[], view: View) => string} */
export function whyNoLine(stage, runs, view) {
  const model = stage.modelOf(runs[0]);
  if (runs.length > 1 || stage.cutoff || !model.w || !stage.shows("boundary")) return "";
  const { labels, X } = runs[0].points;
  if (!model.hasLine) return stage.text("note.no_line", { label: labels[model.predicted(X)] });
  if (isViewed(runs[0])) return "";
  const corners = view.across.flatMap((x1) =>
    view.up.map((x2) => labels[model.predicted([x1, x2])]),
  );
  const oneSided = corners.every((side) => side === corners[0]);
  return oneSided ? stage.text("note.out_of_view", { label: corners[0] }) : "";
}
