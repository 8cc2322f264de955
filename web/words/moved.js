// The words that this step moved, before and after.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run, Texts } from "../core/types.js" */
import { el, memo } from "../core/dom.js";
import { count, number } from "../core/format.js";
import { lexiconOf, textsOf, wordsOf } from "../core/lexicon.js";
import { rowsOf } from "../core/model.js";
import { askAbout, runTag, sideOf, signed } from "./card.js";

const MOST_ROWS = 40;

/**
 * With a bar as long as the change.
 * @type {(stage: Stage, before: number, after: number, largest: number, doubts?: number[]) => HTMLElement}
 */
function change(stage, before, after, largest, doubts) {
  const share = Math.round((100 * Math.abs(after - before)) / largest);
  const tint = `${stage.palette[sideOf(after - before)]}40`;
  const style = `background: linear-gradient(to right, ${tint} ${share}%, transparent 0)`;
  // Three learners leave room only for the change itself.
  if (stage.runs.length > 2) return el("td", { style }, signed(after - before));
  const unsure = doubts && ` ±${number(doubts[0], 2)} → ${number(doubts[1], 2)}`;
  return el(
    "td",
    { style },
    `${signed(before)} → `,
    el("b", {}, signed(after)),
    unsure && el("small", "ml-muted", unsure),
  );
}

/** @type {(stage: Stage, runs: Run[], step: number) => HTMLElement} */
function table(stage, runs, step) {
  const lexicons = runs.map(lexiconOf);
  const [first, texts] = [lexicons[0], /** @type {Texts} */ (textsOf(runs[0]))];
  const uses = (/** @type {number} */ word) => first.uses(word, step - 1);
  const words = [...wordsOf(texts, rowsOf(runs[0], step)[0])].sort((a, b) => uses(a) - uses(b));
  // Of too many, the rarest and the commonest stay.
  const shown = words.filter((_, k) => k < MOST_ROWS / 2 || k >= words.length - MOST_ROWS / 2);
  const moves = lexicons.map((lexicon) => [
    ...shown.map((word) => [step - 1, step].map((t) => lexicon.working(word, t))),
    [step - 1, step].map((t) => lexicon.bias(t, true)),
  ]);
  const largest = moves.map((pairs) => Math.max(...pairs.map(([a, b]) => Math.abs(b - a))) || 1);
  /** @type {(k: number, word?: number) => HTMLElement[]} */
  const cells = (k, word) =>
    lexicons.map((lexicon, n) => {
      const [before, after] = moves[n][k];
      const doubts =
        runs[n].gaussian && word !== undefined
          ? [step - 1, step].map((t) => lexicon.doubt(word, t))
          : undefined;
      return change(stage, before, after, largest[n], doubts);
    });
  const rows = shown.map((word, k) => {
    const name = first.vocabulary[word];
    const button = el(
      "button",
      { type: "button", class: "ml-plain", onclick: () => askAbout(stage, name) },
      name,
    );
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, button),
      el("td", {}, count(uses(word))),
      ...cells(k, word),
    );
  });
  const bias = el("th", { scope: "row", class: "ml-muted" }, stage.text("weights.bias"));
  if (runs[0].learnsBias)
    rows.push(el("tr", {}, bias, el("td", {}, count(step - 1)), ...cells(shown.length)));
  const heads = [
    stage.text("words.word"),
    stage.text("words.seen"),
    ...runs.map(
      (run) =>
        runTag(stage, run) || stage.text(run.gaussian ? "words.change_doubt" : "words.change"),
    ),
  ];
  const left = words.length - shown.length;
  const captions = [
    stage.runs.length > 1 &&
      stage.text(stage.runs.length > 2 ? "words.difference" : "words.change"),
    left > 0 && stage.text("words.left_out", { count: count(left) }),
  ].filter(Boolean);
  return el(
    "table",
    {},
    captions.length > 0 && el("caption", {}, captions.join(" · ")),
    el("thead", {}, el("tr", {}, ...heads.map((head) => el("th", { scope: "col" }, head)))),
    el("tbody", {}, ...rows),
  );
}

/** @type {(stage: Stage) => Part} */
export function movedWords(stage) {
  const element = el("div", { class: "ml-moved", tabindex: 0 });
  const write = memo((/** @type {number} */ step, /** @type {unknown[]} */ ..._causes) => {
    const runs = step ? stage.sampling : [];
    const key = runs.some((run) => run.words?.fade) ? "words.only_shrunk" : "words.unmoved";
    const isUpdate = runs.some((run) => run.updated[step - 1]);
    element.replaceChildren(
      isUpdate ? table(stage, runs, step) : el("p", "ml-muted", step > 0 && stage.text(key)),
    );
  });
  const { timeline } = stage;
  const paint = (/** @type {boolean} */ hurried) =>
    hurried || write(timeline.phase ? 0 : timeline.step, stage.runs, stage.palette);
  return { element, paint };
}
