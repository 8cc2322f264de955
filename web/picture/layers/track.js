/** @import { Layer } from "../composer.js" */
import { line } from "../shapes.js";

/**
 * The way along which a deck lets a point be dragged.
 * @type {Layer}
 */
export const track = {
  depth: 45,
  shapes({ run, stage }, view) {
    const { runs } = stage.show;
    const ways = (run.dragged ?? []).map((i) =>
      [runs[0], runs[runs.length - 1]].flatMap(({ points }) => view.pixel(points.X, i)),
    );
    return [line(ways, { colour: "muted", width: 2, dash: [2, 6] })];
  },
};
