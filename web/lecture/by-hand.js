// A plane in which the reader sets w, and sees how many points it gets wrong.

/** @import { Point, Run } from "../core/types.js" */
/** @import { Cursor } from "./cursor.js" */
import { clamp } from "../core/format.js";
import { Model } from "../core/model.js";
import { group, part } from "../core/part.js";
import { Plane } from "../parts/plane.js";
import { Slider } from "../parts/slider.js";
import { handle } from "./handle.js";

const DEGREES = Array.from({ length: 72 }, (_, k) => String(5 * k));

/**
 * The same points under weights that the reader has set.
 * @type {(run: Run, w: number[]) => Run}
 */
export function withWeights(run, w) {
  return { ...run, weights: Object.assign(Float64Array.from(w), { shape: [1, 3] }), steps: 0 };
}

/** @param {Run} run */
export const wrongRows = (run) => new Model(run, 0).wrongRows;

/** @param {Cursor} lecture */
export function byHand(lecture) {
  const { stage } = lecture;
  /** @type {Run} */
  let run = stage.run;
  let [w1, w2] = run.weights ?? [];
  /** @type {(length: number, angle: number) => void} */
  const set = (length, angle) => {
    [w1, w2] = [length * Math.cos(angle), length * Math.sin(angle)];
    lecture.leave("length", length);
    lecture.leave("angle", angle);
    run = withWeights(stage.run, [w1, w2, 0]);
    stage.repaint();
  };
  set(lecture.recall("length", Math.hypot(w1, w2)), lecture.recall("angle", Math.atan2(w2, w1)));

  const plane = new Plane(stage, () => [run]);
  // Lengths from 1 to 2.5 are drawn true.
  const aim = (/** @type {Point} */ [x1, x2]) =>
    set(clamp(Math.hypot(x1, x2), 1, 2.5), Math.atan2(x2, x1));
  const follow = (/** @type {Point} */ pixel) => aim(plane.board.view?.data(pixel) ?? [w1, w2]);
  plane.board.onPress = (pixel) => (follow(pixel), follow);
  const paintTip = handle(plane.board, "w", () => [w1, w2], aim, "ml-light");
  const slider = new Slider((value) => set(Math.hypot(w1, w2), (Number(value) * Math.PI) / 180));
  const paint = () =>
    slider.show({
      label: stage.text("lecture.angle"),
      help: stage.text("lecture.angle_help"),
      stops: DEGREES,
      chosen: Math.round(72 + (36 * Math.atan2(w2, w1)) / Math.PI) % 72,
    });
  const tally = part("p", { class: "ml-stats ml-tally", role: "status" }, () =>
    stage.text("lecture.wrong", { count: wrongRows(run).length, total: run.points.y.length }),
  );
  return group(
    "ml-stack",
    { element: plane.element, paint: () => (plane.paint(), paintTip(false)) },
    group("ml-hand", tally, { element: slider.element, paint }),
  );
}
