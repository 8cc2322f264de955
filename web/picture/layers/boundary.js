/** @import { Layer } from "../composer.js" */
import { nameOf } from "../../core/names.js";
import { line } from "../shapes.js";

/** @type {Layer} */
export const boundary = {
  depth: 65,
  shown: true,
  overlay: "each",
  shapes({ levels, colour, overlaid, stage, run }, view) {
    const meaning = overlaid ? nameOf(stage, run) : undefined;
    return [line(levels.boundary, { colour, width: view.em / 5, meaning })];
  },
};
