// Several learners on the same samples: their titles and their scoreboard.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run } from "../core/types.js" */
import { el, memo } from "../core/dom.js";
import { boardKeys, isInFeatureSpace, measureName, reading, thinning } from "../core/measures.js";
import { detailOf, nameOf } from "../core/names.js";
import { part } from "../core/part.js";
import { explained, meaningOf } from "./terms.js";

/** @type {(stage: Stage, k: number) => Part} */
export function title(stage, k) {
  const run = () => stage.runs[k];
  return part(
    "p",
    { class: "ml-title", title: () => `${run().name} ${run().settings}\n${run().ending}` },
    part("b", { style: `color: var(--ml-run${k})` }, () => run().name),
    part(
      "span",
      "ml-muted",
      explained(stage, () => ` ${detailOf(stage, run())}`),
    ),
  );
}

/** @type {(stage: Stage) => Part} */
export function scoreboard(stage) {
  const element = el("table", "ml-scoreboard");
  /** @type {(run: Run, key: string) => string} */
  const read = (run, key) => (isInFeatureSpace(run, key) ? "–" : reading(stage, run, key));
  const write = memo((/** @type {Run[]} */ runs, /** @type {number} */ _step) => {
    const error = runs[0].curves.held_out ? "held_out" : "error";
    const keys = boardKeys(runs[0]);
    const heads = keys.map((key) => {
      const name = isInFeatureSpace(runs[0], key)
        ? stage.text(`measure.${key}`)
        : measureName(stage, runs[0], key);
      return el(
        "th",
        { scope: "col", "data-says": meaningOf(stage, name), tabindex: 0 },
        name.replace(" ", "\n"),
      );
    });
    const rows = runs.map((run, k) => {
      const value = run.original && read(run.original, error);
      const was = value && el("small", "ml-muted ml-was", ` ${stage.text("board.was", { value })}`);
      const cells = keys.map((key) =>
        el("td", { "data-column": key }, read(run, key), key === error && was),
      );
      const named = { scope: "row", title: run.settings, style: `color: var(--ml-run${k})` };
      return el("tr", {}, el("th", named, nameOf(stage, run)), ...cells);
    });
    const corner = el("th", { scope: "col" }, stage.text("board.learner"));
    element.replaceChildren(
      el("caption", {}, thinning(stage)),
      el("thead", {}, el("tr", {}, corner, ...heads)),
      el("tbody", {}, ...rows),
    );
  });
  return { element, paint: (hurried) => hurried || write(stage.runs, stage.timeline.step) };
}
