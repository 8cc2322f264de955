/** @import { Layer } from "../composer.js" */
import { fill, line, reversed } from "../shapes.js";

/**
 * The margin that the learner asks for; or, dotted, the gap to the nearest point.
 * @type {Layer}
 */
export const band = {
  depth: 10,
  shown: true,
  offered: ({ run }) => !run.multiclass,
  shapes(moment) {
    const { model, run } = moment;
    const [lower, upper] = model.hasLine ? moment.levels.band() : [];
    if (!lower) return [];
    const ink = { colour: "accent", meaning: moment.legend(`band_${run.band.kind}`) };
    const straight = { width: 1.6, dash: run.band.kind === "gap" ? [1, 5] : [7, 6] };
    const edges = moment.levels.w && !run.band.power ? straight : { width: 1.2 };
    const between = [...lower.fill, ...upper.fill.map(reversed)];
    return [
      // A fit aims at the edges themselves, and keeps nothing clear between them.
      ...(run.band.kind === "fit" ? [] : [fill(between, { ...ink, opacity: 0.11 })]),
      line([...lower.edge, ...upper.edge], { ...ink, ...edges, opacity: 0.9 }),
    ];
  },
};
