// The fields of the scene being edited.

/** @import { Part } from "../core/part.js" */
/** @import { Table } from "../deck/document.js" */
/** @import { Editor } from "./editor.js" */
import { Refusal } from "../core/backend.js";
import { el, memo } from "../core/dom.js";
import { group, part } from "../core/part.js";
import { MINE, same, withKey } from "../deck/document.js";
import { ask } from "../deck/server.js";
import { button, textButton } from "../parts/buttons.js";
import { WHY_PICTURES, suitedTo } from "../picture/why/index.js";
import { WORD_PARTS } from "../words/index.js";
import { beatList } from "./beats.js";
import { PICTURES, attempt, documentOf, withPicture } from "./bringing.js";
import { filePicker, labelled, menuField, textField, tick } from "./fields.js";

const FOR_ANY = [
  "arithmetic",
  "code",
  "curves",
  "loss",
  "scoreboard",
  "sentence",
  "evaluation",
  "ask",
];
const OFFERED = [
  ...["plane", "overlay", "arithmetic", "code", "curves", "loss", "weights", "steps"],
  ...["scoreboard", "confusion", "evaluation", "sweep", "sentence", "legend"],
  ...Object.keys(WHY_PICTURES),
  ...Object.keys(WORD_PARTS),
];

/**
 * A setting of the selected beat, and so of those after it that do not set it themselves.
 * @type {(editor: Editor, changes: Record<string, unknown>, field?: string, deck?: Editor["deck"]) => void}
 */
function set(editor, changes, field, deck) {
  if (editor.selected) return editor.replace(editor.withBeat(changes), field, deck);
  const cleared = Object.fromEntries(Object.keys(changes).map((key) => [key, undefined]));
  let scene = editor.withBeat(cleared, 0);
  for (const [key, value] of Object.entries(changes)) {
    scene = withKey(scene, key, value === "" ? undefined : value, editor.whole.language);
  }
  editor.replace(scene, field, deck);
}

/** @type {(editor: Editor, name: string, on: boolean) => string[]} */
function panelsWith(editor, name, on) {
  const others = [editor.settings().panels].flat().filter((each) => each !== name);
  return !on ? others : ["plane", "overlay"].includes(name) ? [name, ...others] : [...others, name];
}

/** @param {Editor} editor */
function runFields(editor) {
  const { stage } = editor;
  const shows = (/** @type {string} */ name) => [editor.settings().panels].flat().includes(name);
  /** @type {Record<string, () => unknown>} */
  const fits = {
    overlay: () => stage.runs.length > 1,
    evaluation: () => !stage.run?.multiclass,
    sweep: () => stage.show.sweep,
    steps: () => !stage.show.sweep,
    ...Object.fromEntries(
      Object.keys(WHY_PICTURES).map((key) => [
        key,
        () => stage.run && suitedTo(stage.run).includes(key),
      ]),
    ),
  };
  const ticks = OFFERED.map((name) => {
    const write = (/** @type {boolean} */ on) =>
      set(editor, { panels: panelsWith(editor, name, on) });
    const isMisplaced = () => !FOR_ANY.includes(name) && name in WORD_PARTS !== !!stage.run?.words;
    const hidden = () => !shows(name) && (isMisplaced() || (name in fits && !fits[name]()));
    const text = stage.text(
      name in WHY_PICTURES ? `why.${name}.name` : `${name in WORD_PARTS ? "tab" : "panel"}.${name}`,
    );
    return tick(name, text, () => shows(name), write, { hidden });
  });
  const dials = () => ({ "": stage.text("no_slider"), ...editor.picture.dials });
  const slide = (/** @type {string} */ vary) =>
    set(editor, {
      vary,
      up_to: undefined,
      panels: panelsWith(editor, vary ? "steps" : "sweep", false),
    });
  const slider = menuField(dials, () => stage.show.sweep?.key ?? "", slide);
  return group(
    { class: "ml-fields", hidden: () => !stage.run },
    part("fieldset", "ml-ticks", el("legend", {}, stage.text("panels")), ...ticks),
    labelled(stage.text("slider"), slider, { hidden: () => !editor.picture.dials }),
  );
}

/** @param {Editor} editor */
function pictureFields(editor) {
  const { stage } = editor;
  const name = () => editor.words(editor.settings().image);
  const picker = filePicker("picture", { accept: PICTURES }, ([file]) =>
    withPicture(editor, file, (deck, image) =>
      set(editor, { image, panels: panelsWith(editor, "image", true) }, "", deck),
    ),
  );
  const remove = () =>
    set(editor, { image: "", alt: "", panels: panelsWith(editor, "image", false) });
  const hidden = () => !name();
  return group(
    "ml-fields",
    group(
      "ml-row",
      button(
        stage,
        () => picker.click(),
        {},
        () => stage.text(name() ? "other_picture" : "add_picture"),
      ),
      button(stage, remove, { hidden }, stage.text("no_picture")),
      picker,
    ),
    keptText(editor, "alt", { hidden }),
  );
}

/** @type {(editor: Editor, key: string, attributes?: object, look?: object) => Part} */
function keptText(editor, key, attributes, look = {}) {
  const write = (/** @type {string} */ text) =>
    set(editor, { [key]: text }, `${editor.selected} ${key}`);
  const field = textField(
    "input",
    { name: key, ...look },
    () => editor.words(editor.settings()[key]),
    write,
  );
  return labelled(editor.stage.text(`key.${key}`), field, attributes);
}

/**
 * The scene as TOML, for the keys that have no field, and for mending an error in any.
 * @param {Editor} editor
 */
function source(editor) {
  const { stage } = editor;
  /** @type {Map<string, {text: string, from: Table}>} What is typed and not applied, by scene. */
  const drafts = new Map();
  /** @type {Table} The scene that the text was written from. */
  let from = {};
  const oninput = () => drafts.set(from.id, { text: text.value, from });
  const named = { "aria-label": stage.text("source"), oninput };
  const text = el("textarea", { rows: 12, spellcheck: "false", ...named });
  const fetchText = memo((/** @type {string} */ json, /** @type {number} */ _drafts) =>
    attempt(editor, async () => {
      const scene = JSON.parse(json);
      const reply = !drafts.has(scene.id) && ask(MINE, "toml", {}, { version: 1, scene: [scene] });
      const toml = reply ? await (await reply).text() : "";
      if (json !== JSON.stringify(editor.table)) return;
      const shown = drafts.get(scene.id) ?? {
        text: toml.slice(toml.indexOf("[[scene]]")),
        from: scene,
      };
      from = shown.from;
      if (text.value !== shown.text) text.value = shown.text;
    }),
  );
  /** Only the keys that the text has changed are applied, so what was typed elsewhere since stays. */
  const apply = () =>
    attempt(editor, async () => {
      const [{ id }, before] = [editor.table, from];
      const { deck, problems } = await documentOf(editor, MINE, `version = 1\n${text.value}`);
      if (problems.length || deck.scene.length > 1)
        throw new Refusal(problems[0] ?? stage.text("one_scene"));
      if (editor.table.id !== id) return;
      const [typed] = deck.scene;
      const changed = Object.keys({ ...before, ...typed }).filter(
        (k) => !same(before[k], typed[k]),
      );
      const scene = changed.reduce((table, key) => withKey(table, key, typed[key]), editor.table);
      const own = String(typed.id ?? id);
      const isFree =
        own && !editor.deck.scene.some((each) => each.id.toLowerCase() === own.toLowerCase());
      drafts.delete(id);
      editor.replace({ ...scene, id: isFree ? own : id });
    });
  const paint = () =>
    /** @type {HTMLDetailsElement} */ (box.element).open &&
    fetchText(JSON.stringify(editor.table), drafts.size);
  const box = part(
    "details",
    { class: "ml-source", ontoggle: () => stage.repaint() },
    el("summary", {}, stage.text("source")),
    group("ml-fields", { element: text, paint }, textButton(stage, "apply", apply)),
  );
  return box;
}

/** @type {(editor: Editor) => Part} */
export function form(editor) {
  const { stage } = editor;
  /** @type {(tag: "input" | "textarea", key: string, attributes: object) => Part} */
  const sceneText = (tag, key, attributes) => {
    const write = (/** @type {string} */ text) =>
      editor.replace(
        withKey(
          editor.table,
          key,
          key === "headline" ? text : text || undefined,
          editor.whole.language,
        ),
        key,
      );
    const field = textField(
      tag,
      { name: key, ...attributes },
      () => editor.words(editor.table[key]),
      write,
    );
    return labelled(stage.text(`key.${key}`), field);
  };
  const isList = () => Array.isArray(editor.settings().run);
  const whole = group(
    "ml-form ml-fields",
    sceneText("input", "headline", {}),
    beatList(editor),
    el("small", "ml-muted", stage.text("marks")),
    sceneText("textarea", "notes", { rows: 2, placeholder: stage.text("notes_hint") }),
    part(
      "details",
      "ml-settings",
      el("summary", {}, stage.text("on_slide")),
      group(
        "ml-fields",
        part("small", { class: "ml-muted", hidden: () => editor.beats.length < 2 }, () =>
          stage.text("from_beat", { number: editor.selected + 1 }),
        ),
        runFields(editor),
        keptText(
          editor,
          "formula",
          {},
          { placeholder: String.raw`w' = w + \eta y x`, spellcheck: "false" },
        ),
        pictureFields(editor),
        keptText(
          editor,
          "run",
          { hidden: isList },
          { placeholder: stage.text("run_hint"), spellcheck: "false" },
        ),
      ),
    ),
    source(editor),
  );
  return { ...whole, paint: (hurried) => hurried || whole.paint(false) };
}
