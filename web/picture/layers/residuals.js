/** @import { Layer } from "../composer.js" */
import { line } from "../shapes.js";
import { waysToTargets } from "./slack.js";

/**
 * A segment from each point to where its score would equal its label. Too far counts as well.
 * @type {Layer}
 */
export const residuals = {
  depth: 31,
  shown: true,
  offered: (stage) => stage.runs.some((run) => run.band?.kind === "fit"),
  shapes(moment, view) {
    if (moment.run.band.kind !== "fit") return [];
    const ink = { colour: "alert", opacity: 0.45, width: 1.2, meaning: moment.legend("residual") };
    return [line(waysToTargets(moment, view, Math.abs), ink)];
  },
};
