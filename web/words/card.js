// A text with each word tinted by its weight, and those weights added up to its score.

/** @import { Reading } from "../core/lexicon.js" */
/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run, Texts } from "../core/types.js" */
import { el, memo } from "../core/dom.js";
import { number } from "../core/format.js";
import { className, lexiconOf, stringsOf, textsOf } from "../core/lexicon.js";
import { rowsOf } from "../core/model.js";
import { nameOf } from "../core/names.js";
import { prefer } from "../core/preferences.js";

const [LONG, MOST_PIECES] = [36, 300]; // words, and the spaces between them

/** @type {(weight: number, digits?: number) => string} */
export const signed = (weight, digits = 3) => (weight > 0 ? "+" : "") + number(weight, digits);

/** @param {number} value */
export const sideOf = (value) => (value > 0 ? "positive" : "negative");

/**
 * Opens a word's history.
 * @type {(stage: Stage, word: string) => void}
 */
export function askAbout(stage, word) {
  stage.asked.word = word;
  prefer("lens", "word");
}

/**
 * Opens a text in the box for asking.
 * @type {(stage: Stage, text: string) => void}
 */
export function askFor(stage, text) {
  stage.asked.text = text;
  prefer("lens", "ask");
}

/** @type {(stage: Stage, run: Run, label: number) => HTMLElement} */
export const classTag = (stage, run, label) =>
  el("b", { style: `color: ${stage.palette[sideOf(label)]}` }, className(run, label));

/** @type {(stage: Stage, run: Run) => HTMLElement | false} */
export const runTag = (stage, run) =>
  stage.runs.length > 1 &&
  el("b", { style: `color: var(--ml-run${stage.runs.indexOf(run)})` }, nameOf(stage, run));

/** @type {(stage: Stage, run: Run, reading: Reading, weighed: boolean) => HTMLElement} */
export function tinted(stage, run, { pieces }, weighed) {
  const { strong } = lexiconOf(run);
  const shown = pieces.slice(0, MOST_PIECES).map(({ shown, word, weight, known }) => {
    if (!word) return el("span", "ml-between", shown);
    const depth =
      weighed && weight ? 25 + Math.round(110 * Math.min(1, Math.abs(weight) / strong)) : 0;
    const tint = stage.palette[sideOf(weight)] + depth.toString(16).padStart(2, "0");
    const value = !weighed ? "\u00a0" : known ? signed(weight, 2) : stage.text("words.unknown");
    const look = {
      class: "ml-word",
      style: `background: ${tint}`,
      "data-unknown": weighed && !known,
    };
    const acts = { title: `${word} ${value}`, onclick: () => askAbout(stage, word) };
    const isPair = run.words?.tokens === "characters";
    return el(
      "span",
      { ...look, ...acts },
      el("span", {}, isPair ? word : shown),
      el("small", {}, value),
    );
  });
  const rest = pieces.slice(MOST_PIECES);
  const sum = signed(rest.reduce((total, { weight }) => total + weight, 0));
  const more = rest.length > 0 && el("span", "ml-muted", stage.text("words.rest", { sum }));
  return el(
    "p",
    { class: "ml-tinted", "data-tokens": run.words?.tokens, "data-long": pieces.length > LONG },
    ...shown,
    more,
  );
}

/**
 * @param {Stage} stage
 * @param {Run} run
 * @param {Reading} reading
 * @param {number} phase From 1 to 3: the text alone; its weights and score; and its verdict.
 * @param {number} [label] The right answer, if there is one.
 */
export function card(stage, run, reading, phase, label) {
  const { pieces, bias, score } = reading;
  const words = pieces.reduce((total, { weight }) => total + weight, 0);
  const verdict = lexiconOf(run).verdict(score);
  const values = {
    words: signed(Math.abs(words) > 1e-12 ? words : 0, 4),
    bias: signed(bias, 4),
    score: signed(score, 4),
  };
  const key = stage.runs.length > 1 ? "score" : run.bias ? "sum" : "sum_unbiased";
  const sum = stage.text(`words.${key}`, values);
  const mark =
    label &&
    el(
      "span",
      verdict === label ? "ml-right-mark" : "ml-wrong-mark",
      verdict === label ? "\u00a0✓" : "\u00a0✗",
    );
  const tie = score === 0 && el("small", "ml-muted", ` ${stage.text("words.tie")}`);
  const judged = phase > 2 ? [" → ", classTag(stage, run, verdict), mark || "", tie] : [];
  const line = el("p", "ml-sum", runTag(stage, run), " ", phase > 1 ? sum : "\u00a0", ...judged);
  // Pairs overlap, so they cannot be read as the text.
  const isPaired = run.words?.tokens === "characters" && run === stage.runs[0];
  const whole =
    isPaired &&
    el(
      "p",
      {},
      pieces
        .slice(0, MOST_PIECES)
        .map(({ shown }) => shown)
        .join(""),
    );
  return el("div", "ml-weighed", whole, tinted(stage, run, reading, phase > 1), line);
}

/**
 * The text of this step, as each run weighed it before learning from it.
 * @type {(stage: Stage) => Part}
 */
export function stepCards(stage) {
  const element = el("div", { class: "ml-judged", tabindex: 0 });
  const write = memo((/** @type {Run[]} */ runs, /** @type {unknown[]} */ ..._causes) => {
    const { step, phase } = stage.timeline;
    const live = step || phase ? stage.sampling : runs.slice(0, 1);
    const [first] = live;
    const focus = stage.focusOf(first) || 1;
    const [i] = rowsOf(first, focus);
    const [text, label] = [
      stringsOf(/** @type {Texts} */ (textsOf(first)).texts)[i],
      first.points.y[i],
    ];
    const heading = stage.text(step || phase ? "words.heading" : "words.first", {
      number: i + 1,
    });
    // A run alone explains its update. In a race, each is judged by the weights that predict.
    const isWorking = runs.length === 1;
    element.toggleAttribute("data-race", runs.length > 1);
    element.replaceChildren(
      el(
        "p",
        "ml-subheading",
        heading,
        " ",
        classTag(stage, first, label),
        isWorking && first.keeps === "mean" && ` ${stage.text("words.working")}`,
        first.words?.tokens === "characters" && ` · ${stage.text("words.paired")}`,
      ),
      ...live.map((run) =>
        card(
          stage,
          run,
          lexiconOf(run).read(text, focus - 1, isWorking),
          phase || (step ? 3 : 1),
          label,
        ),
      ),
    );
  });
  const { timeline } = stage;
  return {
    element,
    paint: (hurried) => hurried || write(stage.runs, timeline.step, timeline.phase, stage.palette),
  };
}
