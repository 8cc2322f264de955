/** @import { Layer } from "../composer.js" */
import { markers } from "../shapes.js";

/**
 * The points whose labels were flipped.
 * @type {Layer}
 */
export const flips = {
  depth: 70,
  overlay: "once",
  shapes({ stage, X, radius }, view) {
    const at = (stage.show.flipped ?? []).flatMap((row) => view.pixel(X, row - 1));
    return [markers("circle", at, 3 * radius, { colour: "alert", width: 2, dash: [3, 4] })];
  },
};
