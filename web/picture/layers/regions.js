/** @import { Layer } from "../composer.js" */
import { colourOf } from "../../core/points.js";
import { fill, rectangle, reversed } from "../shapes.js";

const SHADES = 20; // on each side, in even steps of 2·P(+1) − 1
const DEEPEST = 0.24;

/**
 * Each side in the colour of the class that it predicts; for probabilities, deeper where surer.
 * @type {Layer}
 */
export const regions = {
  depth: 0,
  shown: true,
  shapes(moment, view) {
    const { levels, model, run } = moment;
    const everywhere = [rectangle(view.area)];
    if (run.multiclass) {
      // Where each point stands by its own class, the sides are only right and wrong.
      const { w, classes } = levels;
      const wrong = { colour: "alert", opacity: 0.07, meaning: moment.legend("wrong_side") };
      if (w) return [fill([...everywhere, ...levels.positive.fill.map(reversed)], wrong)];
      return classes.map((region, k) => fill(region.fill, { colour: colourOf(k), opacity: 0.12 }));
    }
    if (run.loss.shape !== "logistic" || !model.hasLine) {
      const { fill: positive } = levels.positive;
      return [
        fill(positive, { colour: "positive", opacity: 0.12 }),
        fill([...everywhere, ...positive.map(reversed)], { colour: "negative", opacity: 0.125 }),
      ];
    }
    /** @param {number} k */
    const above = (k) =>
      Math.abs(k) < SHADES
        ? levels.above(2 * Math.atanh(k / SHADES)).fill
        : k < 0
          ? everywhere
          : [];
    return Array.from({ length: 2 * SHADES }, (_, n) => SHADES - 1 - n).map((k) =>
      fill([...above(k), ...above(k + 1).map(reversed)], {
        colour: k < 0 ? "negative" : "positive",
        opacity: (DEEPEST * Math.abs(k + 0.5)) / SHADES,
        meaning: moment.legend("probability"),
      }),
    );
  },
};
