/** @import { Layer } from "../composer.js" */
import { number } from "../../core/format.js";
import { halfPlane } from "../regions.js";
import { line } from "../shapes.js";

/**
 * The best line.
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
    const ink = { colour: "alert", width: view.em * 0.14, dash: [1, 6], meaning };
    return [line(halfPlane(view, moment.projection.flat([...reference.weights])).edge, ink)];
  },
};
