// One word's weight over the run, and the texts that moved it.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Point, Run, Texts } from "../core/types.js" */
/** @import { Area } from "../picture/shapes.js" */
import { Sheet } from "../canvas.js";
import { el, memo } from "../core/dom.js";
import { count, number } from "../core/format.js";
import { lexiconOf, stringsOf, textsOf } from "../core/lexicon.js";
import { rowsOf } from "../core/model.js";
import { group } from "../core/part.js";
import { piecesOf } from "../core/tokens.js";
import { ticks } from "../picture/axes.js";
import { fill, line, reversed } from "../picture/shapes.js";
import { roundUp } from "../picture/view.js";
import { Paper, sampled } from "../picture/why/paper.js";
import { askingBox } from "./asking.js";
import { classTag, runTag, signed } from "./card.js";

const [EVEN_STEPS, MOST_JUMPS, MOST_LISTED] = [200, 300, 30];

/**
 * The number of the word that is asked about, or −1. What is typed is cut as a text would be.
 * @param {Stage} stage
 */
function wordOf({ run, asked }) {
  const { numbers } = lexiconOf(run);
  const [cut] = piecesOf(asked.word, run.words?.tokens ?? "").filter(({ word }) => word);
  return numbers.get(asked.word) ?? numbers.get(cut?.word ?? " ") ?? -1;
}

/** @type {(stage: Stage, word: number, area: Area) => Paper} */
function chart(stage, word, area) {
  const [{ runs, timeline }, em] = [stage, stage.font.size];
  const series = runs.map((run) => {
    const lexicon = lexiconOf(run);
    const jumps = [...lexicon.movesOf(word).subarray(0, MOST_JUMPS)].flatMap((t) => [t - 1, t]);
    const steps = [...new Set([...sampled(0, run.steps, EVEN_STEPS, Math.round), ...jumps])];
    /** @type {(side: number) => Point[]} */
    const edge = (side) =>
      steps.map((t) => [
        t,
        lexicon.weight(word, t) + (run.gaussian ? side * lexicon.doubt(word, t) : 0),
      ]);
    steps.sort((a, b) => a - b);
    return [0, 1, -1].map(edge);
  });
  const values = series.flat(2).map(([, value]) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const air = 0.08 * (high - low) || 1;
  const across = ticks([0, timeline.steps], Math.max(1, roundUp(timeline.steps / 5)), count);
  /** @type {Point[]} */
  const ranges = [
    [0, timeline.steps],
    [low - air, high + air],
  ];
  const paper = Paper.chart(
    area,
    em,
    ranges,
    [stage.text("curve.step"), stage.text("words.weight")],
    [across, ticks(ranges[1], roundUp((high - low) / 3 || 1))],
  );
  const path = (/** @type {Point[]} */ places) => places.flatMap((at) => paper.view.pixel(at));
  paper.add(
    line(
      [
        path([
          [0, 0],
          [timeline.steps, 0],
        ]),
      ],
      { colour: "muted" },
    ),
  );
  series.forEach(([middle, above, below], k) => {
    const colour = `run${k}`;
    if (runs[k].gaussian)
      paper.add(fill([[...path(above), ...reversed(path(below))]], { colour, opacity: 0.15 }));
    paper.add(line([path(middle)], { colour, width: em / 7.5, jagged: true }));
  });
  return paper;
}

/** @type {(stage: Stage, word: number) => HTMLElement} */
function readings(stage, word) {
  const { run, runs } = stage;
  const values = runs.flatMap((each) => {
    const [lexicon, step] = [lexiconOf(each), stage.stepOf(each)];
    const doubt = each.gaussian ? ` ±${number(lexicon.doubt(word, step), 2)}` : "";
    return [" · ", runTag(stage, each), ` ${signed(lexicon.weight(word, step))}${doubt}`];
  });
  const uses = count(lexiconOf(run).uses(word, stage.stepOf(run)));
  const name = el("b", {}, lexiconOf(run).vocabulary[word]);
  return el(
    "p",
    {},
    name,
    ...values,
    el("span", "ml-muted", ` · ${stage.text("words.uses", { count: uses })}`),
  );
}

/**
 * The latest first. Each leads to its step.
 * @type {(stage: Stage, word: number) => HTMLElement[]}
 */
function movers(stage, word) {
  const { runs, timeline } = stage;
  const soFar = runs.flatMap((run) =>
    [...lexiconOf(run).movesOf(word)].filter((t) => t <= timeline.step),
  );
  return [...new Set(soFar)]
    .sort((a, b) => b - a)
    .slice(0, MOST_LISTED)
    .map((t) => {
      const run = /** @type {Run} */ (runs.find(({ steps }) => steps >= t));
      const [i] = rowsOf(run, t);
      const changes = runs.map((each, k) => {
        const [lexicon, step] = [lexiconOf(each), Math.min(t, each.steps + 1)];
        const change = each.updated[step - 1]
          ? lexicon.working(word, t) - lexicon.working(word, t - 1)
          : 0;
        return el(
          "small",
          { style: runs.length > 1 && `color: var(--ml-run${k})` },
          signed(change),
        );
      });
      const text = stringsOf(/** @type {Texts} */ (textsOf(run)).texts)[i].slice(0, 200);
      const open = { type: "button", class: "ml-plain", onclick: () => timeline.seek(t) };
      const step = el("small", "ml-muted", stage.text("curve.at", { step: count(t) }));
      return el(
        "button",
        open,
        step,
        ...changes,
        classTag(stage, run, run.points.y[i]),
        el("span", {}, text),
      );
    });
}

/** @type {(stage: Stage) => Part} */
export function wordHistory(stage) {
  const [sheet, heading, list] = [
    new Sheet(stage),
    el("div"),
    el("div", { class: "ml-listed", tabindex: 0 }),
  ];
  Object.assign(sheet.canvas, { role: "img", ariaLabel: stage.text("words.weight") });
  const prepared = memo((/** @type {number} */ word, /** @type {unknown[]} */ ..._causes) => {
    const { view, groups } = chart(stage, word, {
      left: 0,
      top: 0,
      right: sheet.width,
      bottom: sheet.height,
    });
    return { view, groups: groups.map((each) => ({ ...each, still: true })) };
  });
  const write = memo(
    (
      /** @type {number} */ word,
      /** @type {string} */ asked,
      /** @type {unknown[]} */ ..._causes
    ) => {
      const hint = el(
        "p",
        "ml-facts",
        stage.text(asked.trim() ? "words.no_such_word" : "words.pick"),
      );
      heading.replaceChildren(word < 0 ? hint : readings(stage, word));
      list.replaceChildren(...(word < 0 ? [] : movers(stage, word)));
    },
  );
  /** @param {boolean} hurried */
  function paint(hurried) {
    const [word, { runs, timeline }] = [wordOf(stage), stage];
    if (!hurried) write(word, stage.asked.word, runs, timeline.step, stage.palette);
    sheet.element.toggleAttribute("hidden", word < 0);
    if (word < 0 || !sheet.hasRoom) return;
    const { view, groups } = prepared(word, runs, sheet.look);
    const x = view.x(timeline.step);
    const cursor = line([[x, view.area.top, x, view.area.bottom]], { colour: "ink", width: 1.5 });
    sheet.show([...groups, { key: "cursor", shapes: [cursor] }]);
  }
  return group(
    "ml-stack ml-history",
    group("ml-row", askingBox(stage, "word"), heading),
    { element: sheet.element, paint },
    list,
  );
}
