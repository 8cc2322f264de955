/** @import { Layer } from "../composer.js" */
import { Levels } from "../levels.js";
import { line } from "../shapes.js";

/**
 * The boundary before this update; or, with flipped labels, the one without the flips.
 * @type {Layer}
 */
export const ghost = {
  depth: 60,
  shown: true,
  otherLines: true,
  overlay: "each",
  shapes(moment, view) {
    const { run, previous, colour } = moment;
    if (!previous?.hasLine) return [];
    // A vote hardly moves, and a pocket seldom does; their working lines show the update.
    const isKept = run.keeps === "pocket" && String(previous.w) === String(moment.model.w);
    if (!run.original && (isKept || run.keeps === "votes")) return [];
    const meaning = moment.legend(run.original ? "original" : "ghost");
    const ink = { colour, opacity: 0.33, width: view.em * 0.11, meaning };
    return [line(new Levels(previous, view).boundary, ink)];
  },
};
