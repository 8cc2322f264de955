// What is being shown, for a player that has no sidebar to say it.

/** @import { Stage } from "../core/stage.js" */
import { part } from "../core/part.js";
import { explained } from "./terms.js";

/** @param {Stage} stage */
export function heading(stage) {
  const solo = stage.runs.length === 1;
  function details() {
    // Planes side by side have titles of their own.
    const named = stage.show.layout === "side" ? [] : stage.runs;
    const runs = named.map((run) => `${solo ? "" : run.name} ${run.settings}`.trim());
    return [...runs, stage.show.setting].filter(Boolean).join(" · ");
  }
  const name = part("b", {}, solo && (() => stage.run.name));
  return part("p", "ml-heading", name, " ", part("span", "ml-muted", explained(stage, details)));
}
