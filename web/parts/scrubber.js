// The timeline: a slider over a strip that marks passes, updates and each sample's loss.

/** @import { Stage } from "../core/stage.js" */
import { el, memo } from "../core/dom.js";
import { coverOf } from "../core/gestures.js";
import { group } from "../core/part.js";
import { Sheet } from "../canvas.js";
import { strip } from "../picture/strip.js";

const THUMB = 14; // pixels, as in the style sheet

/** @param {Stage} stage */
export function scrubber(stage) {
  const { timeline } = stage;
  const sheet = new Sheet(stage);
  const title = stage.text("button.scrubber");
  const oninput = () => timeline.seek(input.valueAsNumber);
  const input = el("input", { type: "range", min: 0, title, "aria-label": title, oninput });
  const drawStrip = memo((/** @type {unknown[]} */ ..._causes) => {
    const area = { left: THUMB / 2, top: 0, right: sheet.width - THUMB / 2, bottom: sheet.height };
    sheet.show([{ key: "strip", shapes: strip(stage, area) }]);
  });
  function paint() {
    if (sheet.hasRoom) drawStrip(stage.run, sheet.look);
    if (input.max !== String(timeline.steps)) input.max = String(timeline.steps);
    input.valueAsNumber = timeline.step;
  }
  // Only for a newcomer, as it would get in the way of anyone who knows.
  const attributes = {
    class: "ml-scrubber",
    "data-says": () => stage.plain && stage.text("button.scrubber_help"),
  };
  return group(attributes, { element: sheet.element, paint }, input, coverOf(input));
}
