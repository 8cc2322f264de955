// A scene on screen: its headline, its words so far, and its pictures.

/** @import { Part } from "../core/types.js" */
/** @import { Lecture } from "./lecture.js" */
/** @import { Beat, Scene } from "./types.js" */
import { el, memo, setText, shrinkToFit } from "../core/dom.js";
import { highlighted } from "../parts/code.js";
import { sweepSlider } from "../parts/sweep.js";
import { PANELS } from "./panels.js";

/**
 * Square brackets light a part of the formula.
 * @param {string} text
 */
function formula(text) {
  const parts = text.split(/[[\]]/).map((part, k) => (k % 2 ? el("mark", {}, part) : part));
  return el("p", "ml-formula", ...parts);
}

/**
 * @param {Lecture} lecture
 * @param {Beat} beat
 */
function choices(lecture, { choices, answer }) {
  const { scene, chosen } = lecture;
  const buttons = choices.map((text, k) => {
    const onclick = () => {
      chosen.set(scene.id, k);
      lecture.stage.repaint();
    };
    const state = {
      "aria-pressed": String(chosen.get(scene.id) === k),
      "data-right": k === answer && "",
    };
    return el("button", { type: "button", onclick, ...state }, k === answer && "✓ ", text);
  });
  return el("div", "ml-choices", ...buttons);
}

/**
 * Whether the pictures need the full width, which leaves room for only the latest sentence.
 * @param {Scene} scene
 * @param {Beat} beat
 */
function isWide({ pictures }, { panels, picture }) {
  const { runs, sweep } = pictures[picture];
  return panels.length > 1 || panels[0] === "mail" || (runs.length > 1 && !sweep);
}

/**
 * @param {Lecture} lecture
 * @returns {Part}
 */
export function slide(lecture) {
  const { stage } = lecture;
  const [chapter, headline] = [el("p", "ml-chapter"), el("h2", "ml-headline")];
  const said = el("div", { class: "ml-said", "aria-live": "polite" });
  const [extras, dial] = [el("div", "ml-extras"), el("div")];
  const words = el("div", "ml-words", said, extras, dial);
  const pictures = el("div", "ml-pictures");
  const body = el("div", "ml-scene", words, pictures);

  /** @type {(scene: Scene, beat: Beat, ...causes: unknown[]) => void} */
  const writeWords = memo((scene, beat, ..._causes) => {
    const soFar = scene.beats.slice(0, lecture.position.beat + 1);
    const wide = isWide(scene, beat);
    const sentences = soFar
      .slice(wide ? 0 : soFar.findLastIndex((earlier) => isWide(scene, earlier)) + 1)
      .flatMap(({ say }) => (say ? [el("p", {}, say)] : []));
    body.classList.toggle("ml-wide", wide);
    said.replaceChildren(...sentences.slice(wide ? -1 : 0));
    const focused = [...extras.querySelectorAll("button")].indexOf(
      /** @type {any} */ (document.activeElement),
    );
    extras.replaceChildren(
      ...(beat.formula ? [formula(beat.formula)] : []),
      ...(beat.choices.length ? [choices(lecture, beat)] : []),
      ...(scene.listing.length ? [el("pre", "ml-code", ...scene.listing.map(highlighted))] : []),
    );
    extras.querySelectorAll("button")[focused]?.focus();
    words.style.removeProperty("--fit");
    shrinkToFit(words);
  });

  /** @type {(scene: Scene, panels: string, count: number, swept: boolean) => Part[]} */
  const partsOf = memo((_scene, panels, _count, swept) => {
    const parts = panels.split(",").flatMap((name) => PANELS[name](lecture));
    const slider = swept ? [sweepSlider(stage)] : [];
    pictures.replaceChildren(...parts.map((part) => part.element));
    dial.replaceChildren(...slider.map((part) => part.element));
    return [...slider, ...parts];
  });

  function paint() {
    const { scene, beat, picture, chosen, notesShown } = lecture;
    setText(chapter, scene.chapter);
    setText(headline, scene.headline);
    const parts = partsOf(scene, String(beat.panels), stage.runs.length, !!picture.sweep);
    writeWords(scene, beat, chosen.get(scene.id), stage.room, notesShown);
    for (const part of parts) part.paint();
  }
  return { element: el("div", "ml-slide", chapter, headline, body), paint };
}
