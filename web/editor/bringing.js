// What comes into a deck from outside: a deck file, a picture, and scenes of the bundled decks.

/** @import { Part } from "../core/part.js" */
/** @import { Document, Table } from "../deck/document.js" */
/** @import { Editor } from "./editor.js" */
import { Refusal } from "../core/backend.js";
import { el } from "../core/dom.js";
import { changing, group, part } from "../core/part.js";
import { unpack } from "../core/payload.js";
import { MINE, withFile } from "../deck/document.js";
import { ask, reasonOf } from "../deck/server.js";
import { button, dialog } from "../parts/buttons.js";

export const PICTURES = ".png,.jpg,.jpeg,.gif,.webp,.svg";
// These tie a scene to the deck that it came from.
const NOT_BORROWED = ["chapter", "pages", "correction"];

/** @type {(editor: Editor, file: File) => Promise<string>} */
function contentOf({ stage, editing }, file) {
  const { bytes } = editing.limits;
  if (file.size > bytes) throw new Refusal(stage.text("too_large", { size: bytes / 2 ** 20 }));
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal(String(reader.error?.message)));
  });
}

/**
 * A failure is told, and leaves the deck as it was.
 * @type {(editor: Editor, work: () => Promise<unknown>) => Promise<void>}
 */
export async function attempt(editor, work) {
  try {
    await work();
  } catch (error) {
    editor.message = reasonOf(editor.stage, error);
  }
  editor.stage.repaint();
}

/** @type {(editor: Editor, name: string, toml?: Blob | string) => Promise<{deck: Document, problems: string[]}>} */
export async function documentOf(editor, name, toml) {
  const reply = await ask(name, "document", { lang: editor.whole.language }, toml);
  const { deck, problems } = await reply.json();
  return { deck: { files: {}, ...deck }, problems };
}

/**
 * The deck among these files. The others are the pictures and data that it names.
 * @type {(editor: Editor, files: File[]) => Promise<void>}
 */
export const openFiles = (editor, files) =>
  attempt(editor, async () => {
    const [{ stage, editing }, had] = [editor, editor.deck.scene.length];
    const main = files.find(({ name }) => /\.toml$/i.test(name));
    if (!main) throw new Refusal(stage.text("no_toml"));
    const { bytes } = editing.limits;
    if (main.size > bytes) throw new Refusal(stage.text("too_large", { size: bytes / 2 ** 20 }));
    const { deck, problems } = await documentOf(editor, MINE, main);
    const named = JSON.stringify(deck.scene).match(/(?<="(?:file|image)":")[^"]+/g) ?? [];
    for (const file of files.filter((each) => each !== main)) {
      const name = named.find((each) => each.split(/[\\/]/).pop() === file.name) ?? file.name;
      deck.files[name] = await contentOf(editor, file);
    }
    editor.open(deck);
    editor.message ||= [...problems, had ? stage.text("replaced") : ""].join(" ").trim();
  });

/** @type {(editor: Editor, file: File, use: (deck: Document, name: string) => void) => Promise<void>} */
export const withPicture = (editor, file, use) =>
  attempt(editor, async () => {
    const content = await contentOf(editor, file);
    const trial = { scene: [{ headline: "", image: file.name }], files: { [file.name]: content } };
    const reply = await ask(MINE, "scene", { lang: editor.whole.language }, trial);
    const [problem] = unpack(new Uint8Array(await reply.arrayBuffer())).problems;
    if (problem) throw new Refusal(problem.replace("image: ", ""));
    use(...withFile(editor.deck, file.name, content));
  });

/** @type {(editor: Editor) => Part & {open: () => void}} */
export function borrowDialog(editor) {
  const { stage } = editor;
  /** @type {Document[]} */
  let decks = [];
  /** @type {Map<Table, number>} */
  const added = new Map();
  /** @param {Table} scene */
  function entry(scene) {
    function take() {
      if (added.has(scene)) return;
      editor.add([
        Object.fromEntries(Object.entries(scene).filter(([key]) => !NOT_BORROWED.includes(key))),
      ]);
      if (!editor.message) added.set(scene, editor.position.scene + 1);
    }
    const done = () =>
      added.has(scene) ? stage.text("borrowed", { number: added.get(scene) ?? 0 }) : "";
    const state = { "data-scene": scene.id, "aria-disabled": () => added.has(scene) };
    return button(stage, take, state, editor.words(scene.headline), part("small", {}, done));
  }
  const lists = () =>
    decks.map(({ title, scene }) =>
      group("ml-list", el("b", {}, editor.words(title)), ...scene.map(entry)),
    );
  const hint = el("p", "ml-muted", stage.text("borrow_hint"));
  const box = dialog(
    stage,
    "ml-borrow",
    stage.text("borrow"),
    hint,
    changing("", () => [decks], lists),
  );
  const open = () =>
    attempt(editor, async () => {
      added.clear();
      if (!decks.length) {
        const asked = editor.editing.bundled.map((name) => documentOf(editor, name));
        decks = (await Promise.all(asked)).map(({ deck }) => deck);
      }
      stage.paintNow();
      /** @type {HTMLDialogElement} */ (box.element).showModal();
    });
  return { ...box, open };
}
