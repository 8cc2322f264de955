/** @import { Layer } from "../composer.js" */
import { halfPlane } from "../regions.js";
import { line } from "../shapes.js";

/**
 * The one line that makes the fewest mistakes on a whole stream.
 * @type {Layer}
 */
export const hindsight = {
  depth: 57,
  shown: true,
  overlay: "once",
  offered: ({ run }) => run.stream?.hindsight,
  shapes(moment, view) {
    const w = moment.run.stream?.hindsight;
    const ink = { colour: "muted", width: view.em / 7.5, dash: [5, 7] };
    return w
      ? [line(halfPlane(view, w).edge, { ...ink, meaning: moment.legend("hindsight") })]
      : [];
  },
};
