// A verdict on any sentence, and the held-out texts that a run gets most wrong.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run } from "../core/types.js" */
import { el, memo } from "../core/dom.js";
import { count } from "../core/format.js";
import { lexiconOf, stringsOf, textsOf } from "../core/lexicon.js";
import { group } from "../core/part.js";
import { askFor, card, classTag, signed, tinted } from "./card.js";

const MOST_WRONG = 10;
const MOST_LETTERS = 20_000;

/**
 * A box whose words belong to the stage.
 * @type {(stage: Stage, about: "text" | "word") => Part}
 */
export function askingBox(stage, about) {
  const label = stage.text(`words.type_${about}`);
  const oninput = () => ((stage.asked[about] = element.value), stage.repaint());
  const named = { "aria-label": label, placeholder: label, maxlength: MOST_LETTERS };
  const element = el("input", { type: "text", class: "ml-asking", oninput, ...named });
  const write = memo(
    (/** @type {string} */ words) => element.value === words || (element.value = words),
  );
  return { element, paint: () => write(stage.asked[about]) };
}

/** @type {(stage: Stage) => Part} */
export function ask(stage) {
  const element = el("div", { class: "ml-judged", tabindex: 0 });
  const write = memo(
    (
      /** @type {string} */ text,
      /** @type {Run[]} */ runs,
      /** @type {unknown[]} */ ..._causes
    ) => {
      const readings = runs.map((run) => lexiconOf(run).read(text, stage.stepOf(run)));
      const hasNew = readings[0].pieces.some(({ word, known }) => word && !known);
      // With no known word the bias alone would speak, and that is no verdict on the text.
      const isJudged = readings[0].pieces.some(({ known }) => known);
      const note = text.trim() && !isJudged ? "none_known" : hasNew ? "some_unknown" : "as_now";
      const cards = isJudged
        ? runs.map((run, k) => card(stage, run, readings[k], 3))
        : [tinted(stage, runs[0], readings[0], true)];
      element.toggleAttribute("data-race", runs.length > 1);
      element.replaceChildren(
        ...(text.trim() ? cards : []),
        el("p", "ml-facts", stage.text(`words.${note}`)),
      );
    },
  );
  const paint = (/** @type {boolean} */ hurried) =>
    hurried || write(stage.asked.text, stage.runs, stage.timeline.step, stage.palette);
  return group("ml-stack", askingBox(stage, "text"), { element, paint });
}

/** @type {(stage: Stage, runOf: () => Run) => Part} */
export function mostWrong(stage, runOf) {
  const element = el("div", { class: "ml-listed", tabindex: 0 });
  const write = memo(
    (/** @type {Run} */ run, /** @type {number} */ step, /** @type {unknown} */ _palette) => {
      const [lexicon, unseen] = [lexiconOf(run), textsOf(run, "heldOut")];
      if (!unseen)
        return element.replaceChildren(el("p", "ml-facts", stage.text("words.none_held_out")));
      const scores = unseen.y.map((_, i) => lexicon.score(unseen, i, step));
      const wrong = [...scores.keys()].filter((i) => lexicon.verdict(scores[i]) !== unseen.y[i]);
      const worst = wrong
        .sort((i, j) => Math.abs(scores[j]) - Math.abs(scores[i]))
        .slice(0, MOST_WRONG);
      const rows = worst.map((i) => {
        const text = stringsOf(unseen.texts)[i];
        const open = { type: "button", class: "ml-plain", onclick: () => askFor(stage, text) };
        const score = el("small", {}, signed(scores[i]));
        return el(
          "button",
          open,
          classTag(stage, run, unseen.y[i]),
          score,
          el("span", {}, text.slice(0, 200)),
        );
      });
      const totals = { count: count(wrong.length), total: count(scores.length) };
      element.replaceChildren(
        el("p", "ml-facts", stage.text(wrong.length ? "words.wrong" : "words.none_wrong", totals)),
        ...rows,
      );
    },
  );
  return {
    element,
    paint: (hurried) => hurried || write(runOf(), stage.stepOf(runOf()), stage.palette),
  };
}
