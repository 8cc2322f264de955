// The sentence about the step, and the line that says how the run ended.

/** @import { Stage } from "../core/stage.js" */
import { part } from "../core/part.js";
import { endsPlainly, sentenceOf } from "../core/sentences.js";
import { explained } from "./terms.js";

/**
 * Announced to screen readers when stepping by hand, but not during playback.
 * @param {Stage} stage
 * @param {() => string} [words]
 */
export function sentence(stage, words = () => sentenceOf(stage, stage.run)) {
  const live = () => (stage.timeline.playing ? "off" : "polite");
  const style = () =>
    stage.runs.length === 1 && `--verdict: var(--ml-${stage.verdictOf(stage.run)})`;
  const attributes = { class: "ml-sentence", "aria-atomic": "true", "aria-live": live, style };
  return part("p", attributes, explained(stage, words));
}

/** @param {Stage} stage */
export function ending(stage) {
  function hidden() {
    const { run } = stage;
    // A solver's last pair still disagrees, which would contradict its ending.
    const isThere = run.solver ? stage.hasEnded(run) : stage.stepOf(run) === run.steps;
    return !isThere || endsPlainly(stage);
  }
  const attributes = { class: "ml-ending", "data-status": () => stage.run.status, hidden };
  return part(
    "div",
    { role: "status" },
    part(
      "p",
      attributes,
      explained(stage, () => stage.run.ending),
    ),
  );
}
