// Under the scene: the presenter's notes, progress, contents and links.

/** @import { Part } from "../core/types.js" */
/** @import { Lecture } from "./lecture.js" */
import { closeOnBackdrop, el, memo, setText } from "../core/dom.js";
import { groupBy } from "../core/group-by.js";
import { iconButton } from "../parts/icons.js";
import { helpDialog } from "../parts/menus.js";

/** @param {Lecture} lecture */
function contents(lecture) {
  const { stage, whole } = lecture;
  const buttons = whole.scenes.map(({ headline }, k) => {
    const onclick = () => {
      dialog.close();
      lecture.go(k, 0);
    };
    return el(
      "button",
      { type: "button", onclick },
      `${k + 1}. ${headline.replace(/ ?[(（].*/, "")}`,
    );
  });
  const chapters = [...groupBy(buttons, (_, k) => whole.scenes[k].chapter)];
  const title = stage.text("lecture.contents");
  const dialog = el(
    "dialog",
    { class: "ml-dialog ml-contents", onclick: closeOnBackdrop, "aria-label": title },
    el(
      "header",
      {},
      el("b", {}, title),
      iconButton(stage, "close", () => dialog.close()),
    ),
    el("nav", {}, ...chapters.map(([name, items]) => el("div", {}, el("b", {}, name), ...items))),
    el("p", "ml-muted", stage.text("lecture.credit")),
  );
  return { dialog, buttons };
}

/**
 * @param {Lecture} lecture
 * @returns {Part}
 */
export function footer(lecture) {
  const { stage, actions, whole } = lecture;
  const [contentsButton, notesButton] = ["contents", "notes"].map((name) => {
    const attributes = { title: stage.text(`lecture.${name}_help`), onclick: actions[name] };
    return el("button", { type: "button", ...attributes }, stage.text(`lecture.${name}`));
  });
  const [notes, where, correction] = [
    el("p", "ml-notes"),
    el("span", "ml-where"),
    el("p", "ml-menu"),
  ];
  const folded = el(
    "details",
    "ml-correction",
    el("summary", {}, stage.text("lecture.correction")),
    correction,
  );
  const open = el("a", { target: "_blank", hidden: !whole.link && "" }, stage.text("lecture.open"));
  const presses = whole.scenes.flatMap(({ beats }) => beats);
  const progress = el("progress", {
    max: presses.length,
    "aria-label": stage.text("lecture.progress"),
  });
  const { dialog, buttons } = contents(lecture);
  const icons = (/** @type {string[]} */ ...names) =>
    names.map((name) => iconButton(stage, name, actions[name]));
  const element = el(
    "div",
    "ml-footer",
    notes,
    progress,
    el(
      "div",
      "ml-row",
      ...icons("back", "next"),
      contentsButton,
      where,
      folded,
      open,
      notesButton,
      ...icons("full_screen", "help"),
    ),
    dialog,
    helpDialog(stage, actions, lecture.keys),
  );
  const enter = memo((/** @type {number} */ index) => {
    const { scene } = lecture;
    const position = stage.text("lecture.position", { scene: index + 1, scenes: buttons.length });
    setText(where, `${position} · ${stage.text("lecture.pages", { pages: scene.pages })}`);
    setText(notes, scene.notes);
    setText(correction, scene.correction);
    Object.assign(folded, { hidden: !scene.correction, open: false });
    buttons.forEach((button, k) => (button.ariaCurrent = k === index ? "true" : null));
  });
  function paint() {
    const { scene, beat } = lecture.position;
    enter(scene);
    progress.value = whole.scenes.slice(0, scene).flatMap(({ beats }) => beats).length + beat + 1;
    notes.hidden = !lecture.notesShown;
    notesButton.ariaPressed = String(lecture.notesShown);
    open.href = lecture.playgroundOf(0) ?? "";
  }
  return { element, paint };
}
