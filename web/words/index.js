// The parts of a run on texts, by their names in tabs and decks.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run } from "../core/types.js" */
import { nameOf } from "../core/names.js";
import { group, part } from "../core/part.js";
import { ask, mostWrong } from "./asking.js";
import { textsByScore } from "./axis.js";
import { stepCards } from "./card.js";
import { wordHistory } from "./history.js";
import { movedWords } from "./moved.js";
import { strongestWords } from "./strongest.js";

/**
 * In a race, one for each run, under its name.
 * @type {(make: (stage: Stage, runOf: () => Run) => Part) => (stage: Stage) => Part}
 */
const eachRun = (make) => (stage) => {
  if (stage.runs.length === 1) return make(stage, () => stage.run);
  const named = stage.runs.map((_, k) => {
    const name = part("b", { style: `color: var(--ml-run${k})` }, () =>
      nameOf(stage, stage.runs[k]),
    );
    return group(
      "ml-stack",
      name,
      make(stage, () => stage.runs[k]),
    );
  });
  return group({ class: "ml-each-run", "data-runs": named.length }, ...named);
};

/** @type {Record<string, (stage: Stage) => Part>} */
export const WORD_PARTS = {
  text: stepCards,
  moved: movedWords,
  strongest: eachRun(strongestWords),
  axis: eachRun(textsByScore),
  ask,
  word: wordHistory,
  wrong: eachRun(mostWrong),
};
