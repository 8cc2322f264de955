// Under the scene: the presenter's notes and tools, progress, contents and links.

/** @import { Part } from "../core/part.js" */
/** @import { Lecture } from "./lecture.js" */
import { el, memo } from "../core/dom.js";
import { number } from "../core/format.js";
import { hrefFor } from "../core/pages.js";
import { changing, group, part } from "../core/part.js";
import { prefer } from "../core/preferences.js";
import { shareDialog } from "../deck/share.js";
import { button, dialog, iconButton, textButton, turnButton } from "../parts/buttons.js";
import { icon } from "../parts/icons.js";
import { helpDialog, popUp } from "../parts/menus.js";
import { stepper } from "../parts/transport.js";
import { chapterAt } from "./slide.js";
import { written } from "./words.js";

/**
 * The minutes of the lecture that a scene is meant to take; empty where the deck has no plan.
 * @type {(lecture: Lecture, index: number) => string}
 */
export function planned({ stage, whole: { scenes } }, index) {
  const upTo = (/** @type {number} */ end) =>
    number(scenes.slice(0, end).reduce((sum, { minutes }) => sum + minutes, 0));
  const values = { from: upTo(index), to: upTo(index + 1) };
  return scenes[index].minutes ? stage.text("lecture.planned", values) : "";
}

/** @param {Lecture} lecture */
function contents(lecture) {
  const { stage, whole } = lecture;
  const chapters = () => {
    const buttons = whole.scenes.map((scene, k) => {
      const go = () => {
        /** @type {HTMLDialogElement} */ (box.element).close();
        lecture.go(k, 0);
      };
      const state = { "aria-current": () => k === lecture.position.scene };
      const [whole] = written(scene, scene.headline);
      const short = whole === scene.headline && whole.replace(/(?<=.) ?[(（].*/, "");
      return button(
        stage,
        go,
        state,
        `${k + 1}. `,
        ...(short ? [short] : written(scene, scene.headline)),
        scene.minutes > 0 && el("small", "ml-muted", ` ${planned(lecture, k)}`),
      );
    });
    const names = buttons.map((_, k) => chapterAt(lecture, k));
    const starts = [...names.keys()].filter((k) => names[k] !== names[k - 1]);
    return starts.map((k, n) =>
      group({}, el("b", {}, names[k]), ...buttons.slice(k, starts[n + 1])),
    );
  };
  const list = changing("", () => [whole.scenes], chapters, "nav");
  const credit = part("p", "ml-muted", () => whole.credit);
  const box = dialog(stage, "ml-contents", stage.text("lecture.contents"), list, credit);
  return box;
}

/** @param {Lecture} lecture */
function progress(lecture) {
  const value = () =>
    lecture.position.scene + (lecture.position.beat + 1) / lecture.scene.beats.length;
  const name = lecture.stage.text("lecture.progress");
  return part("progress", { max: () => lecture.whole.scenes.length, value, "aria-label": name });
}

/** @param {Lecture} lecture */
export function place({ stage, position, whole }) {
  return stage.text("lecture.position", { scene: position.scene + 1, scenes: whole.scenes.length });
}

/**
 * For a reader alone: back, and one large button onward.
 * @param {Lecture} lecture
 */
export function guidedFooter(lecture) {
  const { stage, actions } = lecture;
  const words = () => stage.text(lecture.leadsOn ? "lecture.onward" : "word.next");
  const next = { class: "ml-primary", "data-action": "next" };
  const hidden = () => !lecture.position.scene && !lecture.position.beat;
  return group(
    "ml-footer",
    progress(lecture),
    group(
      "ml-row",
      part("span", "ml-where", () => place(lecture)),
      part("span", "ml-muted ml-hint", () =>
        lecture.scene.task ? "" : stage.text("lecture.hint"),
      ),
      turnButton(stage, "back", actions.back, { hidden }),
      button(stage, actions.next, next, words, icon("next")),
    ),
    helpDialog(stage, actions, lecture.keys),
  );
}

/** @type {(lecture: Lecture, ...others: (Part | false | undefined)[]) => Part} */
function tools(lecture, ...others) {
  const { stage, actions, keys } = lecture;
  /** @type {Record<string, () => boolean>} */
  const held = {
    notes: () => lecture.notesShown,
    pointer: () => lecture.tool === "pointer",
    pen: () => lecture.tool === "pen",
  };
  const names = ["join", "presenter", "notes", "pointer", "pen", "erase", "blank", "qr", "free"];
  const items = names
    .filter((name) => keys[name] && actions[name])
    .map((name) => {
      const state = {
        "data-action": name,
        "aria-pressed": held[name],
        hidden: () => name === "free" && !stage.run,
      };
      const key = el("kbd", { "aria-hidden": "true" }, keys[name][0].toUpperCase());
      return button(stage, actions[name], state, stage.text(`keys.${name}`), key);
    });
  return popUp(stage, "lecture.tools", group("ml-list", ...others, ...items));
}

/** @type {(lecture: Lecture, ...names: string[]) => Part[]} */
const icons = ({ stage, actions }, ...names) =>
  names.map((name) => iconButton(stage, name, actions[name]));

/**
 * What stands under the notes, or in their place.
 * @type {(lecture: Lecture) => string[]}
 */
export const remarksOf = ({ feed, scene, stage }) =>
  feed?.outline.hidesNotes ? [stage.text("lecture.no_key")] : scene.remarks;

/** @param {Lecture} lecture */
export function footer(lecture) {
  const { stage, actions, whole } = lecture;
  const where = () => {
    const { pages } = lecture.scene;
    return (
      lecture.message ||
      place(lecture) +
        (pages && stage.form !== "column" ? ` · ${stage.text("lecture.pages", { pages })}` : "")
    );
  };
  /** @type {(className: string, key: "notes" | "correction") => Part} */
  const prose = (className, key) =>
    changing(
      className,
      () => [lecture.scene],
      () => {
        const { scene } = lecture;
        const remarks =
          key === "notes" ? remarksOf(lecture).map((words) => el("p", "ml-muted", words)) : [];
        const said = [...written(scene, scene[key], "blocks"), ...remarks];
        const isEmpty = key === "notes" && !scene.notes && !remarks.length;
        return [group("ml-prose", ...said, isEmpty ? stage.text("lecture.no_notes") : "")];
      },
    );
  const correction = part(
    "details",
    { class: "ml-correction", hidden: () => !lecture.scene.correction },
    el("summary", {}, stage.text("lecture.correction")),
    prose("ml-menu", "correction"),
  );
  const fold = memo((/** @type {unknown} */ _scene) => correction.element.removeAttribute("open"));
  const href = () => lecture.playgroundOf(0);
  const edit = {
    href: () => hrefFor("deck", `work=${lecture.work}`),
    onclick: () => prefer("last_scene", lecture.scene.id),
  };
  const further = [
    { ...correction, paint: () => (fold(lecture.scene), correction.paint(false)) },
    part("a", { target: "_blank", href, hidden: () => !href() }, () => stage.text("lecture.open")),
    whole.origin?.name === "mine" && part("a", edit, stage.text("lecture.edit")),
    whole.origin && textButton(stage, "lecture.share", actions.share),
  ];
  return group(
    "ml-footer",
    group({ hidden: () => !lecture.notesShown }, prose("ml-notes", "notes")),
    progress(lecture),
    group(
      "ml-row",
      ...icons(lecture, "back", "next"),
      textButton(stage, "lecture.contents", actions.contents),
      part("span", "ml-where", where),
      // A phone has room for one row.
      ...(stage.form === "column" ? [tools(lecture, ...further)] : [...further, tools(lecture)]),
      ...icons(lecture, "full_screen", "help"),
    ),
    contents(lecture),
    whole.origin && shareDialog(lecture),
    helpDialog(stage, actions, lecture.keys),
  );
}

/** @param {Lecture} lecture */
export function freeFooter(lecture) {
  const { stage, actions } = lecture;
  const script = textButton(stage, "lecture.script", actions.script, { class: "ml-primary" });
  return group(
    "ml-footer",
    stepper(stage, actions, tools(lecture), script),
    helpDialog(stage, actions, lecture.keys),
  );
}
