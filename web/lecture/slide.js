// A scene on screen: its headline, its words so far, and its pictures.

/** @import { Part } from "../core/part.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Press, Slide } from "../core/types.js" */
import { el, memo, shrinkToFit } from "../core/dom.js";
import { changing, group, part } from "../core/part.js";
import { said as stepSentence } from "../layouts.js";
import { button } from "../parts/buttons.js";
import { editButton, highlighted } from "../parts/code.js";
import { sweepSlider } from "../parts/sweep.js";
import { WHY_PICTURES } from "../picture/why/index.js";
import { arranged, boxesOf } from "./panels.js";
import { written } from "./words.js";

/** @type {(lecture: Cursor) => Part} */
function choices(lecture) {
  const { stage, scene } = lecture;
  const buttons = lecture.beat.choices.map((text, k) => {
    const right = () => k === lecture.beat.answer;
    const picked = () => lecture.choice === k;
    const wrong = () => picked() && !right() && (lecture.beat.answer ?? -1) >= 0;
    const state = { "aria-pressed": picked, "data-right": right, "data-wrong": wrong };
    const mark = () => (right() ? "✓ " : wrong() ? "✗ " : "");
    return button(stage, () => lecture.choose(k), state, mark, ...written(scene, text));
  });
  return group("ml-choices", ...buttons);
}

/**
 * Whether the pictures need the full width, which leaves room for only the latest sentence.
 * @param {Slide} scene
 * @param {Press} beat
 */
function isWide(scene, beat) {
  const { pictures, beats } = scene;
  const [{ runs, sweep }, boxes] = [pictures[beat.picture], boxesOf(beat)];
  if (String(boxes) === "image") return beats.length === 1 && !beat.formula && !isWordy(scene);
  const shared = ["overlay", "image", ...Object.keys(WHY_PICTURES)];
  const sideBySide = runs.length > 1 && !sweep && !runs[0].words && !shared.includes(boxes[0]);
  return (
    boxes.length > 1 ||
    ["mail", "steps", "table"].includes(boxes[0]) ||
    (boxes.length > 0 && sideBySide)
  );
}

/** @param {Slide} scene */
const hasWords = ({ beats, listing, pictures }) =>
  listing.length > 0 ||
  pictures.some(({ sweep }) => sweep) ||
  beats.some(
    (beat) => beat.say || beat.formula || beat.choices.length || beat.panels.includes("sentence"),
  );

/** Above wide pictures, it needs more than two lines. */
const isWordy = (/** @type {Slide} */ { beats }) =>
  beats.some(({ say, choices }) => say.trim().includes("\n") || (say + choices).length > 190);

/** Two of a formula, choices and a slider leave no room on the sentence's line. */
const isCrowded = (/** @type {Slide} */ { beats, pictures }) =>
  beats.some(
    (beat) =>
      [beat.formula, beat.choices.length, pictures[beat.picture].sweep].filter(Boolean).length > 1,
  );

/** @param {Cursor} lecture */
function layoutOf({ scene, beat }) {
  if (!boxesOf(beat).length) return "ml-scene ml-text";
  if (!hasWords(scene)) return "ml-scene ml-wordless";
  if (!isWide(scene, beat)) return "ml-scene";
  return `ml-scene ml-wide ${isCrowded(scene) ? "ml-crowded" : isWordy(scene) ? "ml-wordy" : ""}`;
}

/** On a phone, three or four planes stand two abreast, so that all are in view. */
const isAbreast = (/** @type {Cursor} */ { stage, beat }) =>
  stage.runs.length > 2 && ["plane", "weights"].includes(String(boxesOf(beat)));

/** @param {Cursor} lecture */
function sentences({ stage, scene, beat, position }) {
  const soFar = scene.beats.slice(0, position.beat + 1);
  const since = soFar.findLastIndex((earlier) => isWide(scene, earlier)) + 1;
  // Where a beat has no sentence the last one stays, but an answer is only true of its own step.
  const stands = (/** @type {Press} */ each) =>
    each.say &&
    (each === beat || !["draw", "gather"].includes(each.panels[0])) &&
    (beat.say || each.beat === beat.beat || !each.choices.length);
  const said = soFar.slice(since < soFar.length ? since : 0).filter(stands);
  const cramped = boxesOf(beat).length > 0 && (stage.form === "column" || stage.low);
  return said
    .slice(isWide(scene, beat) || cramped ? -1 : 0)
    .map(({ say }) => group("ml-prose", ...written(scene, say, "blocks", stage)));
}

/**
 * What is wrong with the deck or this scene, or why there is nothing to show yet.
 * @param {Cursor} lecture
 */
function notices(lecture) {
  const { stage } = lecture;
  const problems = () => {
    const [{ headline, problems }, number] = [lecture.scene, lecture.position.scene + 1];
    const own = problems.map((words) => stage.text("lecture.problem", { number, headline, words }));
    return [lecture.feed?.outline.problem, ...own].filter(Boolean).join("\n");
  };
  const state = () => {
    const { feed, scene, pending } = lecture;
    if (!feed?.isOpen || !pending) return "";
    return stage.text(`lecture.${!scene.id ? "empty" : feed.offline ? "offline" : "preparing"}`);
  };
  return [
    part("p", { class: "ml-problem", role: "alert", hidden: () => !problems() }, problems),
    part("p", { class: "ml-muted", hidden: () => !state() }, state),
  ];
}

/** @param {Cursor} lecture */
function labButton(lecture) {
  const { stage, scene, whole } = lecture;
  const [{ runs, links }, code] = [scene.pictures[0], `${scene.listing.join("\n")}\n`];
  const slot = `${whole.origin?.name}/${scene.id}/${runs[0].editing?.key}`;
  const taskOf = () => ({
    ...{ slot, code, name: scene.headline, link: links[0], aim: scene.task },
    brief: written(scene, scene.beats[0].say, "blocks"),
    onward: lecture.upcoming && (() => lecture.turn(1)),
  });
  return editButton(stage, () => runs[0], taskOf, "ml-write");
}

/**
 * @param {Cursor} lecture
 * @param {() => unknown} [room] Whatever else changes the room that its words have.
 */
export function slide(lecture, room = () => {}) {
  const { stage } = lecture;
  const each = () => [lecture.beat];
  const said = changing("ml-said", each, () => sentences(lecture));
  said.element.ariaLive = "polite";
  const extras = changing("ml-extras", each, () => {
    const { scene, beat } = lecture;
    return [
      beat.panels.includes("sentence") && stepSentence(stage),
      !!beat.formula && group("ml-formula", ...written(scene, beat.formula, "formula")),
      scene.listing.length > 0 && part("pre", "ml-code", ...scene.listing.map(highlighted)),
      !!scene.task && labButton(lecture),
    ];
  });
  const asked = () => [lecture.scene, String(lecture.beat.choices), !!lecture.picture.sweep];
  const controls = changing("ml-extras", asked, () => [
    lecture.beat.choices.length > 0 && choices(lecture),
    !!lecture.picture.sweep && sweepSlider(stage),
  ]);
  const words = group("ml-words", said, extras, controls);
  const fit = memo((/** @type {unknown[]} */ ..._causes) => {
    words.element.style.removeProperty("--fit");
    shrinkToFit(words.element);
    words.element.scrollTop = words.element.scrollHeight; // of too much, the newest
  });
  const paint = () => (words.paint(false), fit(lecture.beat, stage.room, room()));
  const shown = () => [
    lecture.scene,
    String(lecture.beat.panels),
    stage.runs.length,
    lecture.beat.panels.includes("draw") && lecture.asked,
    String(stage.run?.dragged),
  ];
  const pictures = changing("ml-pictures", shown, () => arranged(lecture));
  const headline = el("h2", "ml-headline");
  const write = memo((/** @type {Slide} */ scene) =>
    headline.replaceChildren(...written(scene, scene.headline)),
  );
  const style = () => stage.run && `--verdict: var(--ml-${stage.verdictOf(stage.run)})`;
  return group(
    { class: "ml-slide", style },
    !lecture.whole.guided &&
      part("p", "ml-chapter", () => chapterAt(lecture, lecture.position.scene)),
    { element: headline, paint: () => write(lecture.scene) },
    ...notices(lecture),
    group(
      { class: () => layoutOf(lecture) },
      { ...words, paint },
      {
        ...pictures,
        paint: (hurried) => (
          pictures.element.classList.toggle("ml-abreast", isAbreast(lecture)),
          pictures.paint(hurried)
        ),
      },
    ),
  );
}

/**
 * A chapter runs until the next one. Before the first, the deck's title stands in.
 * @type {(lecture: Cursor, index: number) => string}
 */
export const chapterAt = ({ whole }, index) =>
  whole.scenes.slice(0, index + 1).findLast(({ chapter }) => chapter)?.chapter ?? whole.title;
