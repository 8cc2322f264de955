// The editor's screen: a bar, and under it the scenes, the preview and the form.

/** @import { Part } from "../core/part.js" */
/** @import { Editor } from "./editor.js" */
import { openDialog } from "../core/actions.js";
import { el, memo } from "../core/dom.js";
import { count } from "../core/format.js";
import { hrefFor } from "../core/pages.js";
import { group, part } from "../core/part.js";
import { EMPTY, withKey } from "../deck/document.js";
import { folder } from "../deck/folder.js";
import { shareDialog } from "../deck/share.js";
import { slide } from "../lecture/slide.js";
import { button, iconButton, textButton } from "../parts/buttons.js";
import { icon } from "../parts/icons.js";
import { popUp } from "../parts/menus.js";
import { stepper } from "../parts/transport.js";
import { PICTURES, borrowDialog, openFiles, withPicture } from "./bringing.js";
import { filePicker, textField } from "./fields.js";
import { form } from "./form.js";
import { strip } from "./strip.js";
import { addBeat, keepView, strayed } from "./views.js";

/** @param {Editor} editor */
function preview(editor) {
  const { stage } = editor;
  const adds = () =>
    stage.run
      ? stage.text("add_beat_at", { step: count(stage.timeline.step) })
      : stage.text("add_beat");
  const keeps = () => stage.text("keep_view", { number: editor.selected + 1 });
  const hidden = () => stage.timeline.playing || !Object.keys(strayed(editor)).length;
  const full = () => editor.beats.length >= editor.editing.limits.beats;
  const href = () => editor.playgroundOf(0);
  const small = group("ml-preview", slide(editor));
  // The canvases' type is to be the slide's, and not the editor's.
  const measure = memo((/** @type {unknown} */ _font) => {
    stage.font.size = parseFloat(getComputedStyle(small.element).fontSize);
  });
  /** @param {boolean} hurried */
  const paint = (hurried) => (measure(stage.font), small.paint(hurried));
  return group(
    "ml-bench",
    group("ml-frame", { ...small, paint }),
    stepper(stage, editor.actions),
    group(
      "ml-row",
      button(
        stage,
        () => addBeat(editor),
        {
          "data-action": "add_beat",
          "data-once": true,
          "aria-disabled": full,
          title: stage.text("add_beat_help"),
        },
        icon("add"),
        adds,
      ),
      button(
        stage,
        () => keepView(editor),
        { "data-action": "keep_view", hidden, title: stage.text("keep_view_help") },
        keeps,
      ),
      part("a", { target: "_blank", href, hidden: () => !href() }, stage.text("lecture.open")),
    ),
    part(
      "p",
      { class: "ml-muted", hidden: () => !stage.run || editor.scene.beats.length > 1 },
      stage.text("one_beat"),
    ),
  );
}

/** @type {(editor: Editor) => Part[]} */
export function desk(editor) {
  const { stage, store } = editor;
  const isEmpty = () => !editor.deck.scene.length;
  const borrow = borrowDialog(editor);
  const opener = filePicker("deck", { multiple: "" }, (files) => openFiles(editor, files));
  /** @type {(scene: object, deck?: Editor["deck"]) => void} */
  function begin(scene, deck) {
    editor.add([{ headline: stage.text("untitled"), ...scene, beat: [{}] }], deck);
    editor.focusOn("[name=headline]");
  }
  const picker = filePicker("scene", { accept: PICTURES }, ([file]) =>
    withPicture(editor, file, (deck, image) => begin({ image }, deck)),
  );
  /** @type {(name: string) => (Node | string)[]} */
  const described = (name) => [
    el("b", {}, stage.text(`new.${name}`)),
    el("small", {}, stage.text(`new.${name}_help`)),
  ];
  const way = (/** @type {string} */ name, /** @type {() => unknown} */ action) =>
    button(stage, action, { "data-new": name, "data-once": true }, ...described(name));
  const ways = () => [
    part("a", { href: "./", "data-new": "run" }, ...described("run")),
    way("text", () => begin({})),
    way("picture", () => picker.click()),
    way("borrow", borrow.open),
  ];
  function clear() {
    if (isEmpty()) return;
    editor.open(EMPTY);
    editor.message = stage.text("replaced");
  }
  const title = textField(
    "input",
    { name: "title", "aria-label": stage.text("title"), placeholder: stage.text("title") },
    () => editor.words(editor.deck.title),
    (text) =>
      editor.change(
        withKey(editor.deck, "title", text || undefined, editor.whole.language),
        "title",
      ),
  );
  const undoer = (/** @type {string} */ name, /** @type {1 | -1} */ direction) =>
    iconButton(stage, name, () => editor.undo(direction), {
      "aria-disabled": () => !store.canGo(direction),
    });
  function message() {
    const slipped = editor.whole.scenes.findIndex(({ problems }) => problems.length);
    if (editor.message) return editor.message;
    if (!store.kept) return stage.text("unkept");
    if (folder.problem) return stage.text("unfiled", { reason: folder.problem });
    if (editor.feed?.offline) return stage.text("lecture.offline");
    const isElsewhere = slipped >= 0 && slipped !== editor.position.scene;
    return isElsewhere ? stage.text("slipped", { number: slipped + 1 }) : "";
  }
  const dismiss = iconButton(stage, "close", () => (editor.message = ""), {
    hidden: () => !editor.message,
  });
  return [
    group(
      "ml-row ml-bar",
      popUp(stage, "add_scene", group("ml-list", ...ways())),
      title,
      undoer("undo", -1),
      undoer("redo", 1),
      popUp(
        stage,
        "file",
        group(
          "ml-list",
          way("open", () => opener.click()),
          way("empty", clear),
          part("a", { href: hrefFor("work"), "data-new": "others" }, ...described("others")),
        ),
      ),
      textButton(stage, "lecture.share", () => openDialog(editor.root, ".ml-share"), {
        hidden: isEmpty,
      }),
      part(
        "a",
        { class: "ml-present", href: () => editor.presentation, hidden: isEmpty },
        stage.text("present"),
      ),
      ...[opener, picker],
    ),
    group(
      { class: "ml-row ml-message", role: "status", hidden: () => !message() },
      part("p", {}, message),
      dismiss,
    ),
    group({ class: "ml-desk", hidden: isEmpty }, strip(editor), preview(editor), form(editor)),
    group(
      { class: "ml-start", hidden: () => !isEmpty() || !store.loaded },
      el("h1", {}, stage.text("welcome_title")),
      el("p", {}, stage.text("welcome_words")),
      group(
        "ml-list",
        ...ways(),
        way("open", () => opener.click()),
      ),
    ),
    borrow,
    shareDialog(editor),
  ];
}
