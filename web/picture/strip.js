// The strip under the timeline: a tick for each pass, and each update as tall as its sample's loss.

/** @import { Stage } from "../core/stage.js" */
/** @import { Area, Shape } from "./shapes.js" */
import { fill, rectangle } from "./shapes.js";

/** @type {(stage: Stage, area: Area) => Shape[]} */
export function strip(stage, { left, top, right, bottom }) {
  const { steps } = stage.timeline;
  const runs = stage.runs.filter((run) => !run.finished);
  const [across, lane] = [(right - left) / steps, (bottom - top) / runs.length];
  const pass = runs.some((run) => run.online) ? stage.run.points.y.length : Infinity;
  const passes = [];
  for (let step = pass; step < steps && pass * across > 8; step += pass) {
    passes.push(
      rectangle({ left: left + step * across, right: left + step * across + 1, top, bottom }),
    );
  }
  const bars = runs.map((run, k) => {
    const worst = run.sampleLosses?.reduce((most, loss) => Math.max(most, loss), 0) || 1;
    const [reach, floor] = [across > 4 ? 1 : 0, top + (k + 1) * lane];
    const heights = new Float32Array(right + 3);
    run.updated.forEach((moved, t) => {
      const middle = Math.floor(left + (t + 1) * (run.pace ?? 1) * across);
      const height = lane * (0.25 + (0.75 * (run.sampleLosses?.[t] ?? 0)) / worst);
      for (let x = middle - reach; moved && x <= middle + reach; x++) {
        heights[x] = Math.max(heights[x], Math.round(height));
      }
    });
    // One skyline on whole pixels is quicker to fill than hundreds of bars.
    const skyline = [0, floor];
    heights.forEach((height, x) => {
      const before = heights[x - 1] ?? 0;
      if (height !== before) skyline.push(x, floor - before, x, floor - height);
    });
    return fill([skyline], {
      colour: runs.length > 1 ? `run${stage.runs.indexOf(run)}` : "update",
    });
  });
  return [fill(passes, { colour: "muted", opacity: 0.35 }), ...bars];
}
