/** @import { Layer } from "../composer.js" */
import { arrow, caption, line, markers } from "../shapes.js";

const MOST_SEGMENTS = 300;

/**
 * Where w has been: the last steps exactly, and the earlier ones thinned.
 * @type {Layer}
 */
export const path = {
  depth: 40,
  shapes({ run: { weights }, model: { w, step }, before }, view) {
    if (!w || !weights) return [];
    const at = (/** @type {number} */ t) => view.pixel([weights[3 * t], weights[3 * t + 1]]);
    const recent = step - MOST_SEGMENTS;
    const corners = [];
    for (let t = 0; t < step; t += t < recent ? Math.ceil(recent / MOST_SEGMENTS) : 1) {
      corners.push(...at(t));
    }
    const [here, { em }] = [view.pixel(w), view];
    return [
      line([[...corners, ...here]], { colour: "muted", width: 1.5 }),
      ...(before ? arrow(at(step - 1), here, { colour: "update", width: em / 5 }) : []),
      markers("circle", here, em / 4, { colour: "ink" }),
      caption("w", [here[0] + em * 0.8, here[1] - em * 0.8], "ink", em),
    ];
  },
};
