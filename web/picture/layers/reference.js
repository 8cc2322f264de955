/** @import { Layer } from "../composer.js" */
import { number } from "../../core/format.js";
import { halfPlane } from "../regions.js";
import { line } from "../shapes.js";
import { streetShapes } from "../street.js";

/**
 * The best line. It is quiet beside a learner's, and leads where it is alone.
 * @type {Layer}
 */
export const reference = {
  depth: 55,
  shown: true,
  otherLines: true,
  offered: (stage) => stage.show.reference,
  shapes(moment, view) {
    const { reference } = moment.stage.show;
    if (!reference) return [];
    const key = reference.margin === null ? "soft_reference" : "reference";
    const meaning = moment.legend(key, { cost: number(reference.cost, 3) });
    const w = moment.projection.flat([...reference.weights]);
    if (moment.stage.show.isDataOnly) return streetShapes(view, w, reference.margin ?? 0, meaning);
    return [
      line(halfPlane(view, w).edge, {
        colour: "alert",
        width: view.em * 0.14,
        dash: [1, 6],
        meaning,
      }),
    ];
  },
};
