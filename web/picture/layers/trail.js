/** @import { Layer } from "../composer.js" */
import { Model } from "../../core/model.js";
import { Levels } from "../levels.js";
import { line } from "../shapes.js";

const MOST_LINES = 20;
const MOST_CURVES = 5; // each is a whole field of scores

/**
 * The boundaries that the last updates left behind, fading with age.
 * @type {Layer}
 */
export const trail = {
  depth: 27,
  shown: false,
  otherLines: true,
  overlay: "each",
  dependsOn: ({ stage, run, model, previous }) => [
    ...[stage.show, run, model.step, stage.timeline.step],
    !!previous && stage.shows("ghost"),
  ],
  shapes(moment, view) {
    const { stage, run, model, previous, solo, colour } = moment;
    /** @type {Model[]} */
    const earlier = [];
    const most = model.w ? MOST_LINES : MOST_CURVES;
    let t = model.step;
    while (earlier.length < most && t > 0 && (t = run.updated.lastIndexOf(1, t - 1)) >= 0) {
      const old = new Model(run, t);
      if (old.hasLine) earlier.push(old);
    }
    // Drawn twice, the previous boundary would not look like its key in the legend.
    const drawn = previous?.run === run && stage.shows("ghost") ? previous.step : -1;
    const ink = { colour: solo ? "update" : colour, width: 1.5, meaning: moment.legend("trail") };
    return earlier
      .filter(({ step }) => step !== drawn)
      .map((old, age, all) => {
        const opacity = 0.85 * 0.12 ** (age / Math.max(all.length - 1, 2));
        return line(new Levels(old, view).boundary, { ...ink, opacity });
      });
  },
};
