// The pictures that a scene can ask for by name.

/** @import { Part } from "../core/part.js" */
/** @import { Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Press, Slide } from "../core/types.js" */
import { el, memo } from "../core/dom.js";
import { measureName, reading } from "../core/measures.js";
import { nameOf } from "../core/names.js";
import { group, part } from "../core/part.js";
import { boxAround } from "../picture/view.js";
import { WHY_PICTURES } from "../picture/why/index.js";
import { code } from "../parts/code.js";
import { confusion } from "../parts/confusion.js";
import { curves } from "../parts/curves.js";
import { arithmetic } from "../parts/arithmetic.js";
import { askPoint } from "../parts/ask.js";
import { evaluation } from "../parts/evaluation.js";
import { facts } from "../parts/facts.js";
import { legend } from "../parts/legend.js";
import { scoreboard } from "../parts/race.js";
import { stepTable } from "../parts/step-table.js";
import { sweepCharts } from "../parts/sweep.js";
import { explained } from "../parts/terms.js";
import { PLOTS } from "../picture/plots.js";
import { Plane } from "../parts/plane.js";
import { weightSpace } from "../parts/weight-space.js";
import { whyPicture } from "../parts/why.js";
import { WORD_PARTS } from "../words/index.js";
import { byHand } from "./by-hand.js";
import { drawPanel } from "./draw.js";
import { gatherPanel } from "./gather.js";
import { onTrack } from "./handle.js";
import { imageOf } from "./images.js";
import { lineByHand } from "./line-by-hand.js";
import { mail } from "./mail.js";
import { written } from "./words.js";

/**
 * The stage as one of its runs sees it, so that each picture is drawn as if it were alone.
 * @param {Stage} stage
 * @param {() => Run} runOf
 * @returns {Stage}
 */
function alone(stage, runOf) {
  const showOf = memo((/** @type {Stage["show"]} */ show, /** @type {Run} */ run) =>
    show.sweep ? show : { ...show, runs: [run] },
  );
  return Object.create(stage, { show: { get: () => showOf(stage.show, runOf()) } });
}

/**
 * One view of weight space for all of a scene's runs, around the steps that it shows.
 * @param {Slide} scene
 */
export function weightsBox({ beats, pictures }) {
  const { runs } = pictures[0];
  const last = Math.max(...beats.map(({ step }) => step));
  if (runs.length <= 1 || last > 1) return undefined;
  const paths = runs.map(({ weights }) => weights?.slice(0, 6).filter((_, k) => k % 3 < 2) ?? []);
  const box = boxAround([...paths, [0, 0]]);
  return { ...box, width: 1.4 * box.width, height: 1.4 * box.height };
}

/**
 * Beside a scoreboard, the planes are drawn as on Compare: each in the colour that it has there.
 * @param {Cursor} lecture
 */
const isRace = ({ stage, beat }) => stage.runs.length > 1 && beat.panels.includes("scoreboard");

/**
 * A picture for each run, with its name above and its numbers below.
 * @param {Cursor} lecture
 * @param {(stage: Stage, run: () => Run) => Part} pictureOf
 * @returns {Part[]}
 */
function forEachRun(lecture, pictureOf) {
  const { stage, scene } = lecture;
  const stats = [...new Set(scene.beats.flatMap((beat) => beat.stats))];
  return stage.runs.map((_, k) => {
    const [run, colour] = [() => stage.runs[k], isRace(lecture) ? `run${k}` : "ink"];
    const picked = () => scene.beats[lecture.asked]?.choices[lecture.choice ?? -1] === run().name;
    const link = {
      ...{ target: "_blank", href: () => lecture.playgroundOf(k) },
      title: lecture.whole.link && stage.text("lecture.open"),
      class: () => (picked() ? "ml-name ml-picked" : "ml-name"),
      style: () => (picked() ? "" : `color: var(--ml-${colour})`),
    };
    const numbers = stats.map((key) => {
      const value = part("b", {}, () => reading(stage, run(), key));
      const hidden = () => !lecture.beat.stats.includes(key);
      return part(
        "span",
        { hidden },
        explained(stage, () => `${measureName(stage, run(), key)} `),
        value,
      );
    });
    return group(
      "ml-stack",
      stage.runs.length > 1 && part("a", link, () => nameOf(stage, run())),
      pictureOf(alone(stage, run), run),
      stats.length > 0 && part("p", "ml-stats", ...numbers),
    );
  });
}

/** @param {Cursor} lecture */
function table(lecture) {
  const [head, ...rows] = lecture.scene.table;
  /** @param {Slide["table"][0][0]} cell */
  function cell({ text, marked, link }) {
    const href = link && lecture.playground(link);
    const tag = href ? "a" : marked ? "mark" : "span";
    return el(
      "td",
      {},
      el(tag, { href, target: href && "_blank" }, ...written(lecture.scene, text)),
    );
  }
  const top = el(
    "tr",
    {},
    ...head.map(({ text }) => el(text ? "th" : "td", {}, ...written(lecture.scene, text))),
  );
  const body = el("tbody", {}, ...rows.map((row) => el("tr", {}, ...row.map(cell))));
  return group("ml-table-box", el("table", "ml-table", el("thead", {}, top), body));
}

/** @type {(lecture: Cursor, stage: Stage, named: boolean, runs?: () => Run[]) => Part} */
function plane(lecture, stage, named, runs) {
  const picture = new Plane(stage, runs);
  const key = (named || lecture.beat.panels.includes("legend")) && legend(stage, [picture]);
  const held = stage.run.dragged && {
    element: el("template"),
    paint: onTrack(picture.board, lecture.stage),
  };
  return group("ml-stack", picture, held, picture.note, key);
}

/** @type {(lecture: Cursor) => Part} */
function overlay(lecture) {
  const { stage } = lecture;
  const showOf = memo((/** @type {Stage["show"]} */ show) => ({ ...show, layout: "overlay" }));
  return plane(lecture, Object.create(stage, { show: { get: () => showOf(stage.show) } }), true);
}

/** @type {(lecture: Cursor) => Part} */
function image(lecture) {
  const element = el("img");
  const write = memo((/** @type {string} */ name, /** @type {string} */ alt) => {
    element.src = imageOf(lecture.scene, name);
    element.alt = alt || lecture.scene.headline;
  });
  return group("ml-image", { element, paint: () => write(lecture.beat.image, lecture.beat.alt) });
}

/** @type {Record<string, (lecture: Cursor) => Part[]>} */
const PANELS = {
  plane: (lecture) =>
    forEachRun(lecture, (stage, run) =>
      isRace(lecture)
        ? plane(lecture, lecture.stage, false, () => [run()])
        : plane(lecture, stage, false),
    ),
  overlay: (lecture) => [overlay(lecture)],
  arithmetic: ({ stage }) => [group("ml-stack", arithmetic(stage))],
  code: ({ stage }) => [group("ml-code-box", code(stage))],
  weights: (lecture) => forEachRun(lecture, (stage) => weightSpace(stage)),
  curves: ({ stage }) => [curves(stage, PLOTS.curves)],
  loss: ({ stage }) => [curves(stage, PLOTS.loss)],
  facts: ({ stage }) => [facts(stage)],
  steps: ({ stage }) => [group("ml-stack ml-fine ml-steps-box", stepTable(stage))],
  scoreboard: ({ stage }) => [group("ml-board ml-fine", scoreboard(stage))],
  confusion: ({ stage }) => [confusion(stage)],
  sweep: ({ stage }) => [group("ml-stack ml-fine", sweepCharts(stage))],
  paths: ({ stage }) => [group("ml-stack ml-fine", sweepCharts(stage, "paths"))],
  ...Object.fromEntries(
    Object.keys(WHY_PICTURES).map((key) => [
      key,
      (/** @type {Cursor} */ { stage }) => [whyPicture(stage, key)],
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(WORD_PARTS).map(([key, make]) => [
      key,
      (/** @type {Cursor} */ { stage }) => [group("ml-stack ml-of-words", make(stage))],
    ]),
  ),
  ask: ({ stage }) => [
    stage.run.words ? group("ml-stack ml-of-words", WORD_PARTS.ask(stage)) : askPoint(stage),
  ],
  evaluation: ({ stage }) => [group("ml-stack ml-fine", evaluation(stage, false))],
  hand: (lecture) => [byHand(lecture)],
  line: (lecture) => [lineByHand(lecture)],
  draw: (lecture) => [drawPanel(lecture)],
  gather: (lecture) => [gatherPanel(lecture)],
  table: (lecture) => [table(lecture)],
  image: (lecture) => [image(lecture)],
  mail,
};

/** The panels that take room of their own. The legend goes with a plane, the sentence with the words. */
export const boxesOf = (/** @type {Press} */ { panels }) => panels.filter((name) => name in PANELS);

/**
 * Two share a row, and four a grid. Otherwise the rest stand beside the first, or under its planes.
 * @param {Cursor} lecture
 */
export function arranged(lecture) {
  const [first = [], ...rest] = boxesOf(lecture.beat).map((name) => PANELS[name](lecture));
  const many = first.length > 1 && lecture.beat.panels[0] !== "mail";
  if (rest.length < (many ? 1 : 2)) return [...first, ...rest.flat()];
  if (rest.length > 2 && !many) return [group("ml-grid", ...first, ...rest.flat())];
  return [group(many ? "ml-lead ml-many" : "ml-lead", ...first), group("ml-aside", ...rest.flat())];
}
