// The text of the code, in the Ace editor, which is fetched when it is first needed.

import { backend } from "../core/backend.js";
import { el } from "../core/dom.js";
import { scriptAddress } from "../site/gzip.js";

/** @type {Promise<any> | undefined} */
let loading;

async function fetchedAce() {
  const script = el("script", { src: await scriptAddress(await backend.runtime("editor")) });
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(script, { onload, onerror })),
  );
  return /** @type {any} */ (window).ace;
}

export class CodeBox {
  element = el("div", "lab-code-box");
  /** @type {number[]} */
  #markers = [];
  #ace;
  #editor;

  /** @param {string} label */
  static async made(label) {
    loading ??= fetchedAce().catch((error) => ((loading = undefined), Promise.reject(error)));
    return new CodeBox(await loading, label);
  }

  /**
   * @param {any} ace
   * @param {string} label
   */
  constructor(ace, label) {
    this.#ace = ace;
    this.#editor = ace.edit(this.element, {
      ...{ mode: "ace/mode/python", fontSize: "0.95rem", wrap: true, showPrintMargin: false },
      ...{ highlightActiveLine: false, showFoldWidgets: false },
      // Escape then leaves the text, so that Tab can both indent and move on.
      ...{ enableKeyboardAccessibility: true, textInputAriaLabel: label },
    });
  }

  /** @returns {string} */
  get text() {
    return this.#editor.getValue();
  }

  /** It can be undone. */
  set text(text) {
    this.#editor.setValue(text, 1);
    this.#editor.focus();
  }

  /** @type {(text: string, changed: () => void) => void} */
  begin(text, changed) {
    this.#editor.session.setValue(text);
    this.#editor.on("change", changed);
    this.#editor.navigateFileEnd();
    this.#editor.focus();
  }

  /** @type {(rows: number[], look?: string) => void} Rows count from 0. */
  mark(rows, look = "lit") {
    const { session } = this.#editor;
    for (const id of this.#markers) session.removeMarker(id);
    this.#markers = rows.map((row) =>
      session.addMarker(new this.#ace.Range(row, 0, row, Infinity), `lab-code-${look}`, "fullLine"),
    );
  }

  destroy() {
    this.#editor.destroy();
  }
}
