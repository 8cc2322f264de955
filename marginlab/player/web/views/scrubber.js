// The timeline: a slider over a strip that marks passes, updates and each sample's loss.

/** @import { Palette, Run, View } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el, memo } from "../core/dom.js";
import { faint } from "../core/theme.js";
import { Sheet } from "../draw/canvas.js";

const THUMB = 14; // pixels, as in the style sheet

/**
 * @param {Stage} stage
 * @returns {View}
 */
export function scrubber(stage) {
  const { timeline } = stage;
  const sheet = new Sheet(stage);
  const title = stage.text("button.scrubber");
  const oninput = () => timeline.seek(input.valueAsNumber);
  const input = el("input", { type: "range", min: 0, title, "aria-label": title, oninput });
  const drawStrip = memo(
    (
      /** @type {Run} */ _run,
      /** @type {Palette} */ palette,
      /** @type {unknown[]} */ ..._causes
    ) => {
      const pen = sheet.pen();
      if (!pen) return;
      const runs = stage.runs.filter((run) => !run.finished);
      const [across, lane] = [(sheet.width - THUMB) / timeline.steps, sheet.height / runs.length];
      pen.fillStyle = faint(palette.muted, 0.35);
      const pass = stage.run.online ? stage.run.points.y.length : Infinity;
      for (let step = pass; step < timeline.steps && pass * across > 8; step += pass) {
        pen.fillRect(THUMB / 2 + step * across, 0, 1, sheet.height);
      }
      runs.forEach(({ updated, sampleLosses }, k) => {
        const worst = sampleLosses?.reduce((most, loss) => Math.max(most, loss), 0) || 1;
        const columns = new Float32Array(sheet.width);
        updated.forEach((moved, t) => {
          const x = Math.floor(THUMB / 2 + (t + 1) * across);
          if (moved)
            columns[x] = Math.max(columns[x], 0.25 + (0.75 * (sampleLosses?.[t] ?? 0)) / worst);
        });
        pen.fillStyle =
          runs.length > 1 ? palette[`run${stage.runs.indexOf(runs[k])}`] : palette.update;
        const width = across > 4 ? 3 : 1;
        columns.forEach((height, x) => {
          if (height) pen.fillRect(x - (width >> 1), (k + 1) * lane, width, -height * lane);
        });
      });
    },
  );
  function paint() {
    drawStrip(stage.run, stage.palette, sheet.width, sheet.height);
    if (input.max !== String(timeline.steps)) input.max = String(timeline.steps);
    input.valueAsNumber = timeline.step;
  }
  return { element: el("div", "ml-scrubber", sheet.element, input), paint };
}
