// The learner's real `update`, with the lines that ran on this step lit.

/** @import { Asked } from "../coding/workbench.js" */
/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run, SceneRun } from "../core/types.js" */
import { el, memo, shrinkToFit } from "../core/dom.js";
import { group } from "../core/part.js";
import { textButton } from "./buttons.js";

const TOKENS = /(#.*$)|\b(def|if|elif|else|and|or|not|return)\b/;

/** @param {string} line */
export function highlighted(line) {
  // Splitting on two groups yields plain text, a comment and a keyword in turn.
  const pieces = line.split(TOKENS).map((text, k) => {
    return text && k % 3 ? el("span", k % 3 === 1 ? "ml-muted" : "ml-keyword", text) : text;
  });
  return el("span", "ml-line", ...pieces, "\n");
}

/**
 * Only the app and a published site can run code.
 * @type {(stage: Stage, runOf: () => Run, taskOf: () => Asked, look: string) => Part}
 */
export function editButton(stage, runOf, taskOf, look) {
  function edit() {
    const { editing } = runOf();
    stage.timeline.playing = false;
    if (editing) stage.edit?.({ ...editing, ...taskOf() });
  }
  const hidden = () => !stage.edit || !runOf().editing;
  return textButton(stage, "edit_code", edit, { class: look, hidden });
}

/** @type {(stage: Stage) => Part} */
export function editableCode(stage) {
  function taskOf() {
    const { name, workings, editing } = stage.run;
    const text = `${workings?.source.join("\n")}\n`;
    return { slot: editing?.key ?? "", name: stage.text("own_rule", { name }), code: text };
  }
  return group(
    "ml-stack",
    code(stage),
    editButton(stage, () => stage.run, taskOf, "ml-edit"),
  );
}

/** @type {(stage: Stage) => Part} */
export function code(stage) {
  const element = el("pre", { class: "ml-code", tabindex: 0 });
  const write = memo((/** @type {string} */ source, /** @type {unknown[]} */ ..._causes) => {
    element.replaceChildren(...source.split("\n").map(highlighted));
    element.style.removeProperty("--fit");
    shrinkToFit(element);
  });
  function paint() {
    const run = /** @type {SceneRun} */ (stage.run);
    if (!run.workings) return;
    const { source, paths, pathOfStep } = run.workings;
    const { phase } = stage.timeline;
    write(source.join("\n"), stage.room, stage.tab("picture"));
    let lit = paths[pathOfStep[stage.workedStepOf(run) - 1]] ?? [];
    if (phase) {
      // Picking is the call; scoring, the first line; judging, all up to the first branch.
      const branch = lit.find((line) => /^\s*if /.test(source[line])) ?? lit[1];
      lit = [[0], lit.slice(0, 1), lit.filter((line) => line <= branch)][phase - 1];
    }
    [...element.children].forEach((line, k) => {
      line.classList.toggle("ml-lit", lit.includes(k));
      line.classList.toggle("ml-marked", !!run.marked?.includes(k));
    });
  }
  return { element, paint: (hurried) => hurried || paint() };
}
