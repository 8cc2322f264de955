// What is only read: words, tables, and a sheet of paper. A user's own text always stays text.

/** @import { Stage } from "../../core/stage.js" */
/** @import { Lab } from "../lab.js" */
/** @import { Kind } from "./index.js" */
import { el, memo, setText } from "../../core/dom.js";
import { withTerms } from "../../parts/terms.js";

const ROLES = { error: "alert", warning: "status", info: "status", success: "status" };
/** The glossary needs no more of a stage than the words. */
const stageWith = memo(
  (/** @type {Lab["words"]} */ { player: text }, /** @type {string} */ language) =>
    /** @type {Stage} */ (/** @type {unknown} */ ({ show: { text, language, runs: [] } })),
);

/** @type {(words: string, marked: (text: string) => (Node | string)[]) => (Node | string)[]} */
const inline = (words, marked) =>
  words.split(/(`[^`]*`|\*\*(?:[^*`]|`[^`]*`)+\*\*)/).flatMap((piece, k) => {
    if (k % 2 === 0) return marked(piece);
    if (piece[0] === "`") return [el("code", {}, piece.slice(1, -1))];
    return [el("b", {}, ...inline(piece.slice(2, -2), marked))];
  });

/** @type {Kind} */
export function prose({ lab, list }, { look = "" }) {
  const [words, inside] = [el("div"), list()];
  const role = ROLES[/** @type {keyof ROLES} */ (look)];
  const element = el(
    "div",
    { class: `lab-words ${role ? "lab-notice" : ""}`, role },
    words,
    inside.element,
  );
  const write = memo((/** @type {string} */ text) => {
    if (look === "title") return words.replaceChildren(el("h1", {}, text));
    if (look === "code")
      return words.replaceChildren(copyButton(lab, text), el("pre", { tabindex: 0 }, text));
    const [stage, seen] = [stageWith(lab.words, lab.language), new Set()];
    const marked = (/** @type {string} */ each) =>
      ["caption", "note", "error"].includes(look) ? [each] : withTerms(stage, each, seen);
    // On a phone, the verdict on a form would come up below the screen.
    if (role && document.activeElement?.closest("form"))
      requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
    const lines = text.split("\n").filter((line) => line.trim());
    words.replaceChildren(
      ...lines.map((line) =>
        el(
          "p",
          line.startsWith("- ") ? "lab-item" : {},
          ...inline(line.replace(/^- /, ""), marked),
        ),
      ),
    );
  });
  return { element, show: ({ value, controls = [] }) => (write(value), inside.show(controls)) };
}

/** @type {(lab: Lab, text: string) => HTMLElement} */
function copyButton(lab, text) {
  async function onclick() {
    // A class served over plain HTTP has no clipboard, so the text is also selected.
    getSelection()?.selectAllChildren(button.nextElementSibling ?? button);
    await navigator.clipboard?.writeText(text);
    if (navigator.clipboard) setText(button, lab.text("lab.copied"));
  }
  const button = el(
    "button",
    { type: "button", class: "lab-button", onclick },
    lab.text("lab.copy"),
  );
  return button;
}

/** @type {Kind} */
export function table() {
  const element = el("div", { class: "lab-cells", tabindex: 0 });
  const write = memo((/** @type {string} */ json) => {
    /** @type {{headings: string[], rows: string[][], columns: number[], row: number | null}} */
    const { headings, rows, columns, row } = JSON.parse(json);
    /** @type {(tag: "th" | "td", cells: string[], r?: number) => HTMLElement} */
    const line = (tag, cells, r) =>
      el(
        "tr",
        {},
        ...cells.map((cell, c) =>
          el(tag, { "data-marked": (r === row || columns.includes(c)) && "" }, cell),
        ),
      );
    const body = el("tbody", {}, ...rows.map((cells, r) => line("td", cells, r)));
    element.replaceChildren(el("table", {}, el("thead", {}, line("th", headings)), body));
  });
  return { element, show: ({ value }) => write(JSON.stringify(value)) };
}

/** @type {Kind} */
export function paper() {
  // Its scripts could not run, even if it had any.
  const element = el("iframe", { class: "lab-sheet-of-paper", sandbox: "" });
  const write = memo((/** @type {string} */ html) => (element.srcdoc = html));
  return { element, show: ({ label = "", value }) => ((element.title = label), write(value)) };
}
