// The best line where it is the subject of the picture, with the street that it keeps clear.

/** @import { Shape } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { halfPlane } from "./regions.js";
import { fill, line, reversed } from "./shapes.js";

/** @type {(view: View, w: number[], gap: number, meaning?: string) => Shape[]} */
export function streetShapes(view, w, gap, meaning) {
  const reach = Math.max(0, gap) * Math.hypot(w[0], w[1]);
  const [lower, upper] = [-reach, reach].map((level) => halfPlane(view, w, level));
  return [
    fill([...lower.fill, ...upper.fill.map(reversed)], { colour: "accent", opacity: 0.07 }),
    line([...lower.edge, ...upper.edge], { colour: "accent", width: 1.5, dash: [7, 6] }),
    line(halfPlane(view, w).edge, { colour: "paper", width: view.em / 2.4 }),
    line(halfPlane(view, w).edge, { colour: "accent", width: view.em / 4, meaning }),
  ];
}
