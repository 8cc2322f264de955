/** @import { Layer } from "../composer.js" */
/** @import { Moment } from "../moment.js" */
/** @import { View } from "../view.js" */
import { Model } from "../../core/model.js";
import { Levels } from "../levels.js";
import { fill, line, reversed } from "../shapes.js";

const LAG = 4; // The band has come this power of the way that the line has.

/**
 * During an update, a straight band follows a little behind its line.
 * @type {(moment: Moment, view: View) => Levels}
 */
function trailing({ levels, model: { run, step, from, progress }, cutoff }, view) {
  const isLagging = levels.w && !run.band.power && run.band.kind !== "gap" && step === from + 1;
  return isLagging ? new Levels(new Model(run, step, from, progress ** LAG), view, cutoff) : levels;
}

/**
 * The margin that the learner asks for; or, dotted, the gap to the nearest point. It is a street
 * of paper through the two sides, since a tint of its own would turn muddy over theirs.
 * @type {Layer}
 */
export const band = {
  depth: 10,
  shown: true,
  offered: ({ run }) => !run.multiclass,
  shapes(moment, view) {
    const { model, run } = moment;
    const [lower, upper] = model.hasLine ? trailing(moment, view).band() : [];
    if (!lower) return [];
    const ink = { colour: "accent", meaning: moment.legend(`band_${run.band.kind}`) };
    const straight = { width: 1.4, dash: run.band.kind === "gap" ? [1, 5] : [6, 6] };
    const edges = moment.levels.w && !run.band.power ? straight : { width: 1.1 };
    const between = [...lower.fill, ...upper.fill.map(reversed)];
    return [
      // A fit aims at the edges themselves, and keeps nothing clear between them.
      ...(run.band.kind === "fit"
        ? []
        : [fill(between, { ...ink, colour: "paper", opacity: 0.68 })]),
      line([...lower.edge, ...upper.edge], { ...ink, ...edges, opacity: 0.9 }),
    ];
  },
};
