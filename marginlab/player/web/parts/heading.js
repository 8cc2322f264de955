// What is being shown, for a player that has no sidebar to say it.

/** @import { Part } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el, setText } from "../core/dom.js";

/**
 * @param {Stage} stage
 * @returns {Part}
 */
export function heading(stage) {
  const [name, detail] = [el("b"), el("span", "ml-muted")];
  function paint() {
    const { runs, show } = stage;
    // Planes side by side have titles of their own.
    const named = show.layout === "side" ? [] : runs;
    const [only] = named.length === 1 ? named : [];
    const inFull = named.map((run) => `${run.name} ${run.settings}`.trim());
    setText(name, only?.name ?? "");
    setText(
      detail,
      [...(only ? [only.settings] : inFull), show.setting].filter(Boolean).join(" · "),
    );
  }
  return { element: el("p", "ml-heading", name, " ", detail), paint };
}
