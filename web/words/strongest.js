// The strongest words of each class as bars, which change places as the run plays.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run } from "../core/types.js" */
import { el, memo, setText } from "../core/dom.js";
import { number } from "../core/format.js";
import { className, lexiconOf } from "../core/lexicon.js";
import { group, part } from "../core/part.js";
import { askAbout, sideOf, signed } from "./card.js";

/** @type {(stage: Stage, runOf: () => Run, label: number, most: number) => Part} */
function ranking(stage, runOf, label, most) {
  const element = el("div", { class: "ml-ranking", style: `--rows: ${most}` });
  /** @type {Map<string, HTMLElement>} */
  const bars = new Map();
  /** @param {string} word */
  function barOf(word) {
    const onclick = () => askAbout(stage, word);
    const bar =
      bars.get(word) ??
      el(
        "button",
        { type: "button", class: "ml-plain", onclick },
        el("i"),
        el("span", {}, word),
        el("small"),
      );
    if (!bars.has(word)) element.append(bar);
    bars.set(word, bar);
    return bar;
  }
  const write = memo((/** @type {Run} */ run, /** @type {number} */ step) => {
    const lexicon = lexiconOf(run);
    const [words, weights] = [lexicon.strongest(label, step, most), lexicon.weightsAt(step)];
    const rivals = lexicon.strongest(-label, step, 1);
    const largest = Math.max(...[...words, ...rivals].map((word) => Math.abs(weights[word])));
    const names = words.map((word) => lexicon.vocabulary[word]);
    for (const [name, bar] of bars) if (!names.includes(name) && bars.delete(name)) bar.remove();
    words.forEach((word, k) => {
      const bar = barOf(names[k]);
      const [fill, , value] = /** @type {HTMLElement[]} */ ([...bar.children]);
      bar.style.transform = `translateY(${100 * k}%)`;
      fill.style.width = `${Math.round((100 * Math.abs(weights[word])) / largest)}%`;
      const doubt =
        run.gaussian && stage.runs.length === 1 && ` ±${number(lexicon.doubt(word, step), 2)}`;
      setText(value, signed(weights[word]) + (doubt || ""));
    });
  });
  /** @param {boolean} hurried */
  function paint(hurried) {
    element.toggleAttribute("data-rushing", stage.timeline.rushing);
    if (!hurried) write(runOf(), stage.stepOf(runOf()));
  }
  const heading = () => stage.text("words.speaks_for", { name: className(runOf(), label) });
  const look = { class: "ml-stack", style: `--side: var(--ml-${sideOf(label)})` };
  return group(look, part("p", "ml-side", heading), { element, paint });
}

/** @type {(stage: Stage, runOf: () => Run) => Part} */
export function strongestWords(stage, runOf) {
  const most = [8, 8, 5, 3, 3][stage.runs.length];
  return group("ml-strongest", ...[-1, 1].map((label) => ranking(stage, runOf, label, most)));
}
