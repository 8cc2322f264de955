/** @import { Layer } from "../composer.js" */
/** @import { Moment } from "../moment.js" */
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
  dependsOn: ({ stage, run, model, before }) => [
    ...[stage.show, run, model.step, stage.timeline.step],
    !!before && stage.shows("ghost"),
  ],
  shapes(moment, view) {
    const { stage, run, model, before, overlaid, colour } = moment;
    /** @type {Model[]} */
    const earlier = [];
    const most = model.w ? MOST_LINES : MOST_CURVES;
    let t = model.step;
    while (earlier.length < most && (t = updateBefore(moment, t)) >= 0) {
      const old = new Model(run, t);
      if (old.hasLine) earlier.push(old);
    }
    // Drawn twice, the previous boundary would not look like its key in the legend.
    const drawn = !overlaid && !run.original && stage.shows("ghost") ? before?.step : -1;
    const ink = {
      colour: overlaid ? colour : "update",
      width: 1.5,
      meaning: moment.legend("trail"),
    };
    return earlier
      .filter(({ step }) => step !== drawn)
      .map((old, age, all) => {
        const opacity = 0.85 * 0.12 ** (age / Math.max(all.length - 1, 2));
        return line(new Levels(old, view).positive.edge, { ...ink, opacity });
      });
  },
};
