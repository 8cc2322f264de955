// The deck's scenes as thumbnails, to choose and to drag into another order.

/** @import { Part } from "../core/part.js" */
/** @import { Slide } from "../core/types.js" */
/** @import { Editor } from "./editor.js" */
import { el, memo } from "../core/dom.js";
import { group, part } from "../core/part.js";
import { miniature } from "../lecture/miniature.js";
import { written } from "../lecture/words.js";
import { button, iconButton } from "../parts/buttons.js";

/** @type {(editor: Editor, scene: Slide) => Part} */
function face({ stage }, scene) {
  const beat = scene.beats[scene.beats.length - 1];
  const text = () => group("ml-prose", ...written(scene, scene.beats[0].say, "blocks"));
  return group(
    { class: "ml-face", "data-problem": scene.problems.length > 0 },
    el("b", {}, ...written(scene, scene.headline || stage.text("untitled"))),
    miniature(stage, scene, beat, 0.35) || text(),
  );
}

/** @type {(editor: Editor, id: string, dragged: {id: string}) => Part} */
function thumbnail(editor, id, dragged) {
  const indexOf = (/** @type {string} */ name) =>
    editor.whole.scenes.findIndex((scene) => scene.id === name);
  const holder = el("div");
  const faceOf = memo((/** @type {Slide} */ scene) => {
    const made = face(editor, scene);
    holder.replaceChildren(made.element);
    return made;
  });
  const paint = () => faceOf(editor.whole.scenes[indexOf(id)]).paint(false);
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const to = indexOf(id) + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0);
    if (event.key === "Delete") editor.remove();
    else if (to === indexOf(id) || !editor.whole.scenes[to]) return;
    else if (event.altKey) editor.move(to, indexOf(id));
    else editor.select(to);
    event.preventDefault();
    editor.focusOn(".ml-strip [aria-current=true]");
  }
  const current = () => indexOf(id) === editor.position.scene;
  const state = { "aria-current": current, tabindex: () => (current() ? 0 : -1), onkeydown };
  const number = part("span", {}, () => String(indexOf(id) + 1));
  const dragging = {
    draggable: "true",
    ondragstart: () => (dragged.id = id),
    ondragend: () => (dragged.id = ""),
    ondragover: (/** @type {Event} */ event) => dragged.id && event.preventDefault(),
    ondrop: () => dragged.id && editor.move(indexOf(id), indexOf(dragged.id)),
  };
  const choose = () => editor.select(indexOf(id));
  return part(
    "li",
    dragging,
    button(editor.stage, choose, state, number, { element: holder, paint }),
  );
}

/** @type {(editor: Editor) => Part} */
export function strip(editor) {
  const { stage } = editor;
  const [list, dragged] = [
    el("ol", { class: "ml-strip", "aria-label": stage.text("scenes") }),
    { id: "" },
  ];
  /** @type {Map<string, Part>} */
  let items = new Map();
  const arrange = memo((/** @type {string} */ _order) => {
    const ids = editor.deck.scene.map(({ id }) => id);
    items = new Map(ids.map((id) => [id, items.get(id) ?? thumbnail(editor, id, dragged)]));
    list.replaceChildren(...[...items.values()].map(({ element }) => element));
  });
  const reveal = memo((/** @type {unknown[]} */ ..._causes) => {
    const item = /** @type {HTMLElement | undefined} */ (list.children[editor.position.scene]);
    if (!item) return;
    // Not `scrollIntoView`, which would scroll the page too.
    const { offsetTop: top, offsetLeft: left, offsetHeight: height, offsetWidth: width } = item;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + height - list.clientHeight));
    list.scrollLeft = Math.min(left, Math.max(list.scrollLeft, left + width - list.clientWidth));
  });
  /** @param {boolean} hurried */
  function paint(hurried) {
    if (hurried) return;
    arrange(JSON.stringify(editor.deck.scene.map(({ id }) => id)));
    for (const item of items.values()) item.paint(false);
    reveal(editor.position.scene, items);
  }
  const by = (/** @type {number} */ step) => editor.position.scene + step;
  const mover = (/** @type {string} */ name, /** @type {number} */ step) =>
    iconButton(stage, name, () => editor.move(by(step)), {
      "aria-disabled": () => !editor.deck.scene[by(step)],
    });
  return group(
    "ml-scenes",
    { element: list, paint },
    group(
      "ml-row",
      mover("up", -1),
      mover("down", 1),
      iconButton(stage, "duplicate", () => editor.add([editor.table]), { "data-once": true }),
      iconButton(stage, "bin", () => editor.remove(), { "data-once": true }),
    ),
  );
}
