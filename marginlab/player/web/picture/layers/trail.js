/** @import { Layer } from "../composer.js" */
/** @import { Moment } from "../moment.js" */
/** @import { Shape } from "../shapes.js" */
import { Model } from "../../core/model.js";
import { Levels } from "../levels.js";
import { line } from "../shapes.js";

const MOST_LINES = 20;
const MOST_CURVES = 5; // each is a whole field of scores

/**
 * The index of the last update before this index of a step; −1 if there is none.
 * @type {(moment: Moment, t: number) => number}
 */
const updateBefore = ({ run }, t) => (t > 0 ? run.updated.lastIndexOf(1, t - 1) : -1);

/**
 * The boundaries that the last updates left behind, fading with age.
 * @type {Layer}
 */
export const trail = {
  key: "trail",
  depth: 27,
  shown: false,
  overlay: "each",
  dependsOn: ({ stage, run, model }) => [stage.show, run, model.step, stage.timeline.step],
  shapes(moment, view) {
    const { run, model, solo, colour } = moment;
    const most = model.w ? MOST_LINES : MOST_CURVES;
    const ink = { colour: solo ? "update" : colour, width: 1.5, meaning: moment.legend("trail") };
    /** @type {Shape[]} */
    const shapes = [];
    for (let t = updateBefore(moment, model.step); t >= 0; t = updateBefore(moment, t)) {
      const earlier = new Model(run, t);
      if (shapes.length === most) break;
      if (!earlier.hasLine) continue;
      const opacity = 0.7 * 0.1 ** (shapes.length / most);
      shapes.push(line(new Levels(earlier, view).positive.edge, { ...ink, opacity }));
    }
    return shapes;
  },
};
