// Weight space: the path of (w₁, w₂) over the loss, in the slice at the present bias.

/** @import { Run } from "../../core/types.js" */
/** @import { Stage } from "../../core/stage.js" */
/** @import { Composer } from "../composer.js" */
/** @import { View } from "../view.js" */
import { stacked } from "../composer.js";
import { Moment } from "../moment.js";
import { boxAround } from "../view.js";
import { belief } from "./belief.js";
import { contours } from "./contours.js";
import { demand } from "./demand.js";
import { path } from "./path.js";
import { normOf, penalty, penaltyOf } from "./penalty.js";

const LAYERS = stacked({ belief, contours, demand, path, penalty });

/** @type {(composer: Composer, stage: Stage, run: Run, view: View) => ReturnType<Composer["compose"]>} */
export function weightGroups(composer, stage, run, view) {
  return composer.compose(LAYERS, [new Moment(stage, run, view)], view);
}

/** @param {Run} run */
export function everything(run) {
  const { weights, factors, gaussian } = run;
  const route = weights?.filter((_, k) => k % 3 < 2) ?? new Float64Array();
  if (penaltyOf(run)) {
    const reach = 1.3 * normOf(run, route.subarray(-2));
    return boxAround([route, [-reach, -reach, reach, reach]]);
  }
  if (!gaussian || !factors) return boxAround([route, [0, 0]]);
  // Room for each ellipse: row k of a step's factor gives the spread of w's k-th entry.
  const spreads = route.map((_, k) => {
    const at = 9 * (k >> 1) + 3 * (k % 2);
    return Math.hypot(factors[at], factors[at + 1], factors[at + 2]);
  });
  return boxAround([-1.7, 1.7].map((side) => route.map((w, k) => w + side * spreads[k])));
}
