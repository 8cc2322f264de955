// Where the arrows of many classes go: one for each, all from one place.

/** @import { Point } from "../core/types.js" */
/** @import { Moment } from "./moment.js" */
/** @import { Group, Shape } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { Model, rowsOf } from "../core/model.js";
import { classOf, colourOf } from "../core/points.js";
import { arrow } from "./shapes.js";
import { arrowScale, longestWeights, nameBeyond, roomAtRest, scaleNote } from "./vectors.js";

const LONGEST_NAME = 3; // a longer one would cover points, and the colour says as much

/**
 * Null where no arrow is drawn.
 * @type {(moment: Moment, view: View) => {scale: number, start: Point, tips: (model: Model) => Point[]} | null}
 */
function frameOf({ run, model, before, solo, sketching, projection }, view) {
  if (!solo || sketching || !model.hasLine || projection.upright) return null;
  const flat = (/** @type {Model} */ { rows }) => rows.map(projection.flat);
  const all = [new Model(run, model.step), before ?? model].flatMap(flat);
  const present = Math.max(...all.map(([w1, w2]) => Math.hypot(w1, w2)));
  const scale = arrowScale(view, longestWeights(run), present);
  const origin = view.pixel([0, 0]);
  const start = !run.bias && view.holds(origin) ? origin : view.pixel(view.centre);
  const unit = scale * view.scale;
  return {
    ...{ scale, start },
    tips: (each) => flat(each).map(([w1, w2]) => [start[0] + w1 * unit, start[1] - w2 * unit]),
  };
}

/** @type {(moment: Moment, view: View, below: Group[]) => Shape[]} */
export function classArrows(moment, view, below) {
  const frame = frameOf(moment, view);
  if (!frame) return [];
  const { start, scale, tips } = frame;
  const ends = tips(moment.model);
  const arrows = ends.map((tip, k) =>
    arrow(start, tip, { colour: colourOf(k), width: view.em / 5 }),
  );
  const room = roomAtRest(moment, view, below, arrows.flat());
  const shapes = arrows.flatMap((drawn, k) => {
    const label = moment.points.labels[k];
    const name = label.length > LONGEST_NAME ? "w" : `w(${label})`;
    return drawn.length
      ? [...drawn, nameBeyond(name, ends[k], start, colourOf(k), view.em, room)]
      : [];
  });
  return [...shapes, ...scaleNote(moment, view, scale, room)];
}

/**
 * The right class is pulled, and its rivals are pushed.
 * @type {(moment: Moment, view: View) => Shape[]}
 */
export function pullsAndPushes(moment, view) {
  const { run, before, focus } = moment;
  const frame = frameOf(moment, view);
  if (!frame || !before) return [];
  const own = classOf(run.points.y[rowsOf(run, focus)[0]]);
  const after = frame.tips(new Model(run, focus));
  return frame.tips(before).flatMap((old, k) => {
    const [colour, key] = k === own ? ["update", "pulled"] : ["alert", "pushed"];
    const move = arrow(old, after[k], { colour, width: view.em / 5, meaning: moment.legend(key) });
    const faint = { colour: colourOf(k), opacity: 0.35, width: view.em * 0.16 };
    return move.length ? [...arrow(frame.start, old, faint), ...move] : [];
  });
}
