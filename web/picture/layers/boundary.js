/** @import { Layer } from "../composer.js" */
import { nameOf } from "../../core/names.js";
import { line } from "../shapes.js";

/** @type {Layer} */
export const boundary = {
  depth: 65,
  shown: true,
  overlay: "each",
  shapes(moment, view) {
    const { levels, colour, overlaid, stage, run, cutoff } = moment;
    const meaning = overlaid ? nameOf(stage, run) : undefined;
    const own = { colour, width: 1.5, dash: [2, 5], meaning: moment.legend("threshold") };
    return [
      line(levels.boundary, { colour, width: view.em / 4.4, meaning }),
      ...(cutoff ? [line(levels.above(0).edge, own)] : []),
    ];
  },
};
