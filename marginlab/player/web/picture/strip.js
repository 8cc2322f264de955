// The strip under the timeline: a tick for each pass, and each update as tall as its sample's loss.

/** @import { Stage } from "../core/stage.js" */
/** @import { Area, Shape } from "./shapes.js" */
import { fill, rectangle } from "./shapes.js";

/** @type {(stage: Stage, area: Area) => Shape[]} */
export function strip(stage, { left, top, right, bottom }) {
  const { steps } = stage.timeline;
  const runs = stage.runs.filter((run) => !run.finished);
  const [across, lane] = [(right - left) / steps, (bottom - top) / runs.length];
  const pass = stage.run.online ? stage.run.points.y.length : Infinity;
  const passes = [];
  for (let step = pass; step < steps && pass * across > 8; step += pass) {
    passes.push(
      rectangle({ left: left + step * across, right: left + step * across + 1, top, bottom }),
    );
  }
  const bars = runs.map((run, k) => {
    const worst = run.sampleLosses?.reduce((most, loss) => Math.max(most, loss), 0) || 1;
    const heights = new Float32Array(right + 1);
    run.updated.forEach((moved, t) => {
      const x = Math.floor(left + (t + 1) * across);
      const height = 0.25 + (0.75 * (run.sampleLosses?.[t] ?? 0)) / worst;
      if (moved) heights[x] = Math.max(heights[x], height);
    });
    const [reach, floor] = [across > 4 ? 1 : 0, top + (k + 1) * lane];
    const paths = [...heights].flatMap((height, x) => {
      const bar = {
        left: x - reach,
        right: x + reach + 1,
        top: floor - height * lane,
        bottom: floor,
      };
      return height ? [rectangle(bar)] : [];
    });
    return fill(paths, { colour: runs.length > 1 ? `run${stage.runs.indexOf(run)}` : "update" });
  });
  return [fill(passes, { colour: "muted", opacity: 0.35 }), ...bars];
}
