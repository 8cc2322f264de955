/** @import { Layer } from "../composer.js" */
import { row } from "../../core/payload.js";
import { halfPlane } from "../regions.js";
import { line } from "../shapes.js";

/**
 * The boundary by which a stream's latest sample was labelled.
 * @type {Layer}
 */
export const truth = {
  depth: 56,
  shown: true,
  overlay: "once",
  offered: ({ run }) => run.stream?.truth,
  shapes(moment, view) {
    const { run, arrived } = moment;
    if (!run.stream?.truth) return [];
    const { edge } = halfPlane(view, row(run.stream.truth, Math.max(0, arrived - 1)));
    const ink = { colour: "ink", opacity: 0.16, width: 0.8 * view.em };
    return [line(edge, { ...ink, meaning: moment.legend("truth") })];
  },
};
