// The fields of a beat that gathers points: what the room is asked for, and within what limits.

/** @import { Part } from "../core/part.js" */
/** @import { Editor } from "./editor.js" */
import { group } from "../core/part.js";
import { inLanguage } from "../deck/document.js";
import { labelled, textField } from "./fields.js";

/** @type {(editor: Editor, k: number) => Part} */
export function gatherFields(editor, k) {
  const { stage } = editor;
  const shown = () => editor.scene.beats.find(({ gathering }) => gathering)?.gathering;
  /** @param {"axes" | "classes" | "gather"} key */
  function listOf(key) {
    const written = key === "gather" ? editor.beats[k]?.gather : editor.settings(k)[key];
    const own = inLanguage(written, editor.whole.language);
    return own?.length ? own : (shown()?.[key === "gather" ? "limits" : key] ?? []);
  }
  /** @type {(key: "axes" | "classes" | "gather", place: number, name: string) => Part} */
  function field(key, place, name) {
    const isNumber = key === "gather";
    /** @param {string} text */
    function write(text) {
      if (isNumber && !text) return;
      const list = listOf(key).with(place, isNumber ? Number(text) : text);
      editor.replace(editor.withBeat({ [key]: list }, k), `${k} ${key}`);
    }
    const look = { name: `${key}${place}`, ...(isNumber && { type: "number", step: "any" }) };
    const input = textField("input", look, () => String(listOf(key)[place] ?? ""), write);
    return labelled(stage.text(`question.${name}`), input);
  }
  const feature = (/** @type {number} */ j) =>
    group(
      "ml-row",
      field("axes", j, j ? "up" : "across"),
      field("gather", 2 * j, "from"),
      field("gather", 2 * j + 1, "to"),
    );
  return group(
    { class: "ml-fields ml-gathered", hidden: () => !editor.beats[k]?.gather || !shown() },
    feature(0),
    feature(1),
    group("ml-row", field("classes", 0, "negative"), field("classes", 1, "positive")),
  );
}
