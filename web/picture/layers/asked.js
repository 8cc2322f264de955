/** @import { Layer } from "../composer.js" */
import { answerOf } from "../../core/asking.js";
import { colourOf } from "../../core/points.js";
import { isLifted } from "../projection.js";
import { markers } from "../shapes.js";

/**
 * The point that the model is asked about, in the colour of its answer.
 * @type {Layer}
 */
export const asked = {
  depth: 96,
  shapes(moment, view) {
    const { stage, model, run, projection, solo } = moment;
    const answer = solo && stage.isOpen("ask") && answerOf(stage, model, stage.point);
    if (!answer) return [];
    const X = Float64Array.from(isLifted(run) ? answer.plain : answer.x);
    const at = view.pixel(projection.place({ X, y: Float64Array.of(answer.predicted) }));
    const ink = { colour: colourOf(answer.predicted), meaning: moment.legend("asked") };
    return [
      markers("circle", at, 0.85 * view.em, { colour: "paper", opacity: 0.85 }),
      markers("circle", at, 0.85 * view.em, { colour: "ink", width: 2 }),
      markers("star", at, view.em / 2, ink),
    ];
  },
};
