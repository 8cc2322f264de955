// The table of typed points. Its cells are plain inputs, so every key counts however busy the page.

import { el } from "../core/dom.js";
import { clamp, fill } from "../core/format.js";
import { icon } from "../parts/icons.js";

/** @typedef {{rows: string, columns: string[], words: Record<string, string>}} Typed */

const ROW_PIXELS = 28; // as in the style sheet
const ROWS_AROUND = 20; // only these exist, so that 20,000 rows cost no more than six
const LEAST_ROWS = 5;
const PAUSE_MS = 500;

/**
 * The cells of a pasted line: from a spreadsheet, or as in `1,5; 2; -1`, `(1, 2) +1` or `1,2,1`.
 * @param {string} line
 */
function cellsIn(line) {
  const bare = line.replace(/[()]/g, " ").trim();
  const spaced = bare.split(/\s*,?\s+/);
  const separator = ["\t", ";"].find((mark) => line.includes(mark));
  if (separator) return line.split(separator);
  return spaced.length === 3 ? spaced : bare.split(",").length >= 3 ? bare.split(",") : [line];
}

export class PointTable {
  /** @type {string[][]} */
  #rows = [];
  /** @type {Map<number, HTMLElement>} */
  #lines = new Map();
  /** @type {Typed} */
  #typed = { rows: "", columns: [], words: {} };
  #timer = 0;
  #report;
  #head = el("div", "ml-typed-head");
  #body = el("div", "ml-typed-body");
  element = el("div", { class: "ml-typed", onscroll: () => this.#write() }, this.#head, this.#body);

  /** @param {(rows: string[][]) => void} report */
  constructor(report) {
    this.#report = report;
  }

  /** Whether something was typed that has not been reported. */
  get dirty() {
    return this.#timer !== 0;
  }

  /**
   * @param {Typed} typed
   * @param {boolean} behind Whether its rows are older than those last reported.
   */
  show(typed, behind) {
    const old = this.#typed;
    if (old.words.cell !== typed.words.cell) {
      this.#lines.clear();
      this.#body.replaceChildren();
      const clear = this.#button("bin", typed.words.clear_table, () => (this.#rows = []));
      this.#head.replaceChildren(el("span"), ...typed.columns.map((x) => el("b", {}, x)), clear);
    }
    const waits = behind || this.dirty;
    this.#typed = { ...typed, rows: waits ? "" : typed.rows };
    if (!waits && typed.rows !== old.rows) this.#rows = JSON.parse(typed.rows);
    this.#write();
  }

  /** Reports now what would have been reported after a pause. */
  flush() {
    if (!this.dirty) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#report(this.#rows.map((row) => [...row]));
  }

  #changed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
    this.#typed.rows = "";
    this.#write();
  }

  #write() {
    const rows = this.#rows;
    while (rows.length < LEAST_ROWS || rows[rows.length - 1].some(Boolean)) rows.push(["", "", ""]);
    this.#body.style.height = `${rows.length * ROW_PIXELS}px`;
    const top = Math.floor(this.element.scrollTop / ROW_PIXELS);
    for (const [r, line] of this.#lines) {
      const near = Math.abs(r - top) <= ROWS_AROUND || line.contains(document.activeElement);
      if (near && r < rows.length) continue;
      this.#lines.delete(r);
      line.remove();
    }
    for (let r = Math.max(0, top - ROWS_AROUND); r <= top + ROWS_AROUND && rows[r]; r++) {
      if (!this.#lines.has(r)) this.#add(r);
    }
    for (const [r, line] of this.#lines) {
      line.querySelectorAll("input").forEach((input, c) => {
        if (input.value !== rows[r][c]) input.value = rows[r][c];
      });
    }
  }

  /** @param {number} r */
  #add(r) {
    const { columns, words } = this.#typed;
    const inputs = columns.map((column, c) => {
      const input = el("input", {
        ...{ type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" },
        "aria-label": fill(words.cell, { row: r + 1, column }),
        onfocus: () => input.select(),
        onblur: () => this.flush(),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#move(event, r, c),
        onpaste: (/** @type {ClipboardEvent} */ event) => this.#paste(event, r, c),
        oninput: () => {
          this.#rows[r][c] = input.value;
          this.#changed();
        },
      });
      return input;
    });
    const remove = this.#button("close", fill(words.remove_row, { row: r + 1 }), () =>
      this.#rows.splice(r, 1),
    );
    remove.tabIndex = -1; // Tab goes from cell to cell; an emptied row counts as removed
    const style = `top: ${r * ROW_PIXELS}px`;
    const line = el("div", { style }, el("span", {}, String(r + 1)), ...inputs, remove);
    const later = Math.min(...[...this.#lines.keys()].filter((other) => other > r));
    this.#body.insertBefore(line, this.#lines.get(later) ?? null);
    this.#lines.set(r, line);
  }

  /**
   * @param {string} symbol
   * @param {string} title
   * @param {() => void} change
   */
  #button(symbol, title, change) {
    const onclick = () => {
      change();
      this.#changed();
      this.flush();
    };
    return el("button", { type: "button", title, "aria-label": title, onclick }, icon(symbol));
  }

  /**
   * Enter goes on to the next cell, and the arrows go up and down.
   * @param {KeyboardEvent} event
   * @param {number} r
   * @param {number} c
   */
  #move(event, r, c) {
    const ahead = { Enter: 1, ArrowDown: 3, ArrowUp: -3 }[event.key];
    if (!ahead || event.isComposing) return;
    event.preventDefault();
    const cell = clamp(3 * r + c + ahead, 0, 3 * this.#rows.length - 1);
    const line = this.#lines.get(Math.floor(cell / 3));
    line?.querySelectorAll("input")[cell % 3].focus();
  }

  /**
   * @param {ClipboardEvent} event
   * @param {number} r
   * @param {number} c
   */
  #paste(event, r, c) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const pasted = text
      .replace(/[\r\n]+$/, "")
      .split(/\r\n|\r|\n/)
      .map(cellsIn);
    if (pasted.length === 1 && pasted[0].length === 1) return;
    event.preventDefault();
    pasted.forEach((cells, k) => {
      const row = (this.#rows[r + k] ??= ["", "", ""]);
      const first = cells.length >= 3 ? 0 : c; // whole rows go in whole, wherever the cursor is
      cells.slice(0, 3 - first).forEach((cell, j) => (row[first + j] = cell.trim()));
    });
    this.#changed();
    this.flush();
  }
}
