// A scene's beats in the form: what each says, and any question that it asks.

/** @import { Part } from "../core/part.js" */
/** @import { Editor } from "./editor.js" */
import { count } from "../core/format.js";
import { changing, group, part } from "../core/part.js";
import { inLanguage, moved } from "../deck/document.js";
import { iconButton } from "../parts/buttons.js";
import { gatherFields } from "./gathering.js";
import { labelled, menuField, textField, tick } from "./fields.js";

const PLAY_SECONDS = 4;
const NO_QUESTION = {
  ask: undefined,
  choices: undefined,
  answer: undefined,
  reveal: undefined,
  then: undefined,
  draw: undefined,
  gather: undefined,
};

/** @type {(beat: Record<string, any>) => string} */
const kindOf = (beat) =>
  ["draw", "gather"].find((key) => beat[key]) ??
  (beat.ask ? "predict" : "choices" in beat || "reveal" in beat ? "own" : "none");

/** @type {(editor: Editor, k: number) => Part} */
function question(editor, k) {
  const { stage } = editor;
  const beat = () => editor.beats[k] ?? {};
  /** @type {(changes: object, field?: string) => void} */
  const set = (changes, field) =>
    editor.replace(editor.withBeat(changes, k), field && `${k} ${field}`);
  const choices = () =>
    [inLanguage(beat().choices, editor.whole.language) ?? []].flat().map(String);
  /** @param {string} kind */
  function choose(kind) {
    const { step, steps } = stage.timeline;
    const own = { choices: [stage.text("yes"), stage.text("no")] };
    const made = { draw: { draw: true }, gather: { gather: true } };
    set({ ...NO_QUESTION, ...{ predict: { ask: Math.min(step + 1, steps) }, own, ...made }[kind] });
  }
  const kinds = () => {
    const run = !stage.show.sweep && stage.run;
    const isPlane =
      run &&
      stage.runs.length === 1 &&
      !run.words &&
      !run.multiclass &&
      run.points.axes.length === 2;
    const all = ["none", ...(run && run.online ? ["predict"] : []), "own"];
    all.push(...["draw", "gather"].filter((kind) => isPlane || beat()[kind]));
    return Object.fromEntries(all.map((kind) => [kind, stage.text(`question.${kind}`)]));
  };
  /** @param {string} text */
  function writeChoices(text) {
    const lines = text.split("\n").filter((line) => line.trim());
    // The mark stays with its choice: by its words, or by its line while they are being changed.
    const [old, number] = [choices(), Number(answer())];
    const found = lines.indexOf(old[number - 1]) + 1;
    const marked = found || (lines.length === old.length ? number : 0);
    set({ choices: lines, answer: marked || undefined }, "choices");
  }
  const answers = () => ({
    0: stage.text("question.open"),
    ...Object.fromEntries(choices().map((text, n) => [n + 1, text])),
  });
  const answer = () =>
    String(Number(beat().answer) || choices().indexOf(editor.words(beat().answer)) + 1);
  const reveal = { rows: 2, onfocus: () => editor.select(editor.position.scene, k, true) };
  const own = { hidden: () => kindOf(beat()) !== "own" };
  return group(
    "ml-question",
    labelled(
      stage.text("question.label"),
      menuField(kinds, () => kindOf(beat()), choose),
    ),
    labelled(
      stage.text("question.choices"),
      textField("textarea", { rows: 2 }, () => choices().join("\n"), writeChoices),
      own,
    ),
    labelled(
      stage.text("question.answer"),
      menuField(answers, answer, (n) => set({ answer: Number(n) || undefined })),
      own,
    ),
    part(
      "small",
      { class: "ml-muted", hidden: () => !!stage.run },
      stage.text("question.needs_run"),
    ),
    gatherFields(editor, k),
    labelled(
      stage.text("question.reveal"),
      textField(
        "textarea",
        {
          ...reveal,
          placeholder: () => kindOf(beat()) === "predict" && stage.text("question.from_run"),
        },
        () => editor.words(beat().reveal),
        (text) => set({ reveal: text }, "reveal"),
      ),
      { hidden: () => kindOf(beat()) === "none" },
    ),
  );
}

/** @type {(editor: Editor, k: number) => Part} */
function beatRow(editor, k) {
  const { stage } = editor;
  const current = () => k === editor.selected;
  const select = () => editor.select(editor.position.scene, k);
  const name = stage.text("beat", { number: k + 1 });
  const where = () => {
    const [{ ask }, { at, run, file, points }] = [editor.beats[k] ?? {}, editor.settings(k)];
    if (ask) return stage.text("asks_step", { step: ask });
    return !(run || file || points)
      ? ""
      : at === "end"
        ? stage.text("at_end")
        : stage.text("at_step", { step: count(Number(at)) });
  };
  const say = textField(
    "textarea",
    {
      "aria-label": name,
      rows: 2,
      onfocus: select,
      placeholder: stage.text("say"),
    },
    () => editor.words(editor.beats[k]?.say),
    (text) => editor.replace(editor.withBeat({ say: text || undefined }, k), `${k} say`),
  );
  const playing = tick(
    "play",
    stage.text("plays"),
    () => editor.beats[k]?.play > 0,
    (on) => editor.replace(editor.withBeat({ play: on ? PLAY_SECONDS : undefined }, k)),
    {
      class: "ml-tick",
      hidden: () => !stage.run || ["ask", "draw", "gather"].some((key) => editor.beats[k]?.[key]),
    },
  );
  const all = [...editor.beats.keys()];
  /** @type {(icon: string, words: string, can: boolean, action: () => void) => Part} */
  const tool = (icon, words, can, action) => {
    const title = stage.text(`beat_${words}`);
    return iconButton(stage, icon, () => can && action(), {
      title,
      "aria-label": title,
      "aria-disabled": String(!can),
      "data-action": `beat_${words}`,
      "data-once": words === "remove",
    });
  };
  const shift = (/** @type {number} */ to) => () => editor.reorder(moved(all, k, to), to);
  const hidden = () => !current();
  return group(
    { class: "ml-beat", "aria-current": current, onpointerdown: () => current() || select() },
    group(
      "ml-row",
      part("b", {}, name),
      part("span", "ml-muted", where),
      group(
        { class: "ml-row", hidden: () => !current() || all.length < 2 },
        tool("up", "up", k > 0, shift(k - 1)),
        tool("down", "down", k < all.length - 1, shift(k + 1)),
        tool("bin", "remove", true, () => editor.reorder(all.toSpliced(k, 1), Math.max(0, k - 1))),
      ),
    ),
    say,
    group({ class: "ml-fields", hidden }, playing, question(editor, k)),
  );
}

/** @type {(editor: Editor) => Part} */
export const beatList = (editor) =>
  changing(
    "ml-beats",
    () => [editor.table.id, editor.beats.length],
    () => editor.beats.map((_, k) => beatRow(editor, k)),
  );
