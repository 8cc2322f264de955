/** @import { Run } from "../../core/types.js" */
/** @import { Layer } from "../composer.js" */
import { fill, line } from "../shapes.js";

const CORNERS = 72;

/**
 * The penalty that is drawn apart from the loss, if any. Other learners' contours include theirs.
 * @param {Run} run
 */
export const penaltyOf = ({ loss, descends }) => (loss.l1 ? "l1" : loss.l2 && descends ? "l2" : "");

/** @type {(run: Run, w: ArrayLike<number>) => number} */
export const normOf = (run, w) =>
  penaltyOf(run) === "l1" ? Math.abs(w[0]) + Math.abs(w[1]) : Math.hypot(w[0], w[1]);

/**
 * All the weights that cost as much as w: a circle, or a diamond. At the optimum a contour touches it.
 * @type {Layer}
 */
export const penalty = {
  depth: 15,
  shapes({ run, model: { w } }, view) {
    if (!w || !penaltyOf(run)) return [];
    const outline = Array.from({ length: CORNERS + 1 }, (_, k) => {
      const way = [Math.cos, Math.sin].map((of) => of((2 * Math.PI * k) / CORNERS));
      return view.pixel(way.map((part) => (part * normOf(run, w)) / normOf(run, way)));
    }).flat();
    return [
      fill([outline], { colour: "alert", opacity: 0.07 }),
      line([outline], { colour: "alert", width: 2 }),
    ];
  },
};
