/** @import { Layer } from "../composer.js" */
/** @import { Path } from "../shapes.js" */
import { colourOf } from "../../core/points.js";
import { Levels } from "../levels.js";
import { halfPlane } from "../regions.js";
import { fill } from "../shapes.js";

/**
 * The ground that each side has just won is a shade deeper, so a still picture shows the swing.
 * @type {Layer}
 */
export const swept = {
  depth: 2,
  otherLines: true,
  shapes({ stage, before, levels: { w }, solo, cutoff }, view) {
    const isSwung =
      w &&
      before?.hasLine &&
      solo &&
      !cutoff &&
      ["regions", "ghost"].every((key) => stage.shows(key));
    const old = isSwung && new Levels(before, view).w;
    if (!w || !old) return [];
    /** @type {(line: number[], sign: number, frame?: Path) => Path[]} */
    const side = (line, sign, frame) =>
      halfPlane(
        view,
        line.map((each) => sign * each),
        0,
        frame,
      ).fill;
    return [-1, 1].map((sign, k) =>
      fill(
        side(w, sign).flatMap((now) => side(old, -sign, now)),
        { colour: colourOf(k), opacity: 0.11 },
      ),
    );
  },
};
