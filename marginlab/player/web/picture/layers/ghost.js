/** @import { Layer } from "../composer.js" */
import { Levels } from "../levels.js";
import { line } from "../shapes.js";

/**
 * The boundary before this update; or, with flipped labels, the one without the flips.
 * @type {Layer}
 */
export const ghost = {
  key: "ghost",
  depth: 60,
  shown: true,
  overlay: "each",
  shapes(moment, view) {
    const { stage, run, before, overlaid, colour } = moment;
    const model = run.original ? stage.modelOf(run.original) : !overlaid && before;
    if (!model || !model.hasLine) return [];
    const meaning = moment.legend(run.original ? "original" : "ghost");
    const ink = { colour, opacity: 0.33, width: view.em * 0.16, meaning };
    return [line(new Levels(model, view).positive.edge, ink)];
  },
};
