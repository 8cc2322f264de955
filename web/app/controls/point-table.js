// The table of typed points. Its cells are plain inputs, so every key counts however busy the page.

/** @import { Kind } from "./index.js" */
import { el } from "../../core/dom.js";
import { clamp, fill } from "../../core/format.js";
import { icon } from "../../parts/icons.js";

/** @typedef {{rows: string, mostFeatures: number, words: Record<string, string>}} Typed */
/** @typedef {{text: string, row: number, column: number}} Paste */
/** @typedef {(cells: {rows: string[][], pastes: Paste[]}) => void} Report */

const ROW_PIXELS = 28; // as in the style sheet
const ROWS_AROUND = 20; // only these exist, so that 20,000 rows cost no more than six
const LEAST_ROWS = 5;
const ROWS_MEASURED = 50;
const LONGEST_SHOWN = 8; // characters
const PAUSE_MS = 500;

/**
 * A row with another number of features. Its label stays last.
 * @param {string[]} row
 * @param {number} width
 */
function resized(row, width) {
  const features = row.slice(0, -1);
  const added = row.some(Boolean) ? "0" : "";
  return [
    ...Array.from({ length: width - 1 }, (_, c) => features[c] ?? added),
    row[row.length - 1],
  ];
}

/**
 * @param {number} c
 * @param {number} width
 */
function heading(c, width) {
  return c === width - 1 ? "y" : `x${String(c + 1).replace(/\d/g, (k) => "₀₁₂₃₄₅₆₇₈₉"[Number(k)])}`;
}

class PointTable {
  /** @type {string[][]} */
  #rows = [];
  /** @type {Paste[]} Those that the rows do not show yet. */
  #pastes = [];
  /** @type {Map<number, HTMLElement>} */
  #lines = new Map();
  /** @type {Typed} */
  #typed = { rows: "", mostFeatures: 2, words: {} };
  #width = 3; // with the label
  #builtFor = "";
  #timer = 0;
  #report;
  #head = el("div", "ml-typed-head");
  #body = el("div", "ml-typed-body");
  #grid = el("div", { class: "ml-typed", onscroll: () => this.#write() }, this.#head, this.#body);
  #fewer = this.#widthButton("−", -1);
  #more = this.#widthButton("+", 1);
  element = el("div", {}, this.#grid, el("div", "ml-typed-width", this.#fewer, this.#more));

  /** @param {Report} report */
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
    const waits = behind || this.dirty;
    this.#typed = { ...typed, rows: waits ? "" : typed.rows };
    if (!waits && typed.rows !== old.rows) this.#rows = JSON.parse(typed.rows);
    const pasted = waits ? undefined : this.#pastes.splice(0).pop();
    const hadFocus = this.element.contains(document.activeElement);
    this.#write();
    // Another width makes new cells.
    if (pasted && hadFocus && !this.element.contains(document.activeElement))
      this.#focus(pasted.row, Math.min(pasted.column, this.#width - 1));
  }

  /** Reports now what would have been reported after a pause. */
  flush() {
    if (!this.dirty) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    const rows = this.#rows.map((row) => [...row]);
    this.#report({ rows, pastes: [...this.#pastes] });
  }

  #changed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
    this.#typed.rows = "";
    this.#write();
  }

  #write() {
    const rows = this.#rows;
    this.#width = rows[0]?.length ?? this.#width;
    if (this.#builtFor !== `${this.#width} ${this.#typed.words.cell}`) this.#build();
    while (rows.length < LEAST_ROWS || rows[rows.length - 1].some(Boolean))
      rows.push(this.#blank());
    this.#fitColumns();
    this.#body.style.height = `${rows.length * ROW_PIXELS}px`;
    const top = Math.floor(this.#grid.scrollTop / ROW_PIXELS);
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

  /** The plane's columns share the room. More would hide their digits, so they scroll instead. */
  #fitColumns() {
    const rows = this.#width > 3 ? this.#rows.slice(0, ROWS_MEASURED) : [];
    const lengths = {
      "--digits": rows.flatMap((row) => row.slice(0, -1).map((cell) => cell.length)),
      "--letters": rows.map((row) => row[row.length - 1].length),
    };
    for (const [name, each] of Object.entries(lengths))
      this.#grid.style.setProperty(name, String(Math.min(LONGEST_SHOWN, Math.max(0, ...each))));
  }

  #blank() {
    return Array.from({ length: this.#width }, () => "");
  }

  /** Starts afresh, for another width or language. */
  #build() {
    const [{ words, mostFeatures }, width] = [this.#typed, this.#width];
    this.#builtFor = `${width} ${words.cell}`;
    this.#lines.clear();
    this.#body.replaceChildren();
    this.#grid.style.setProperty("--features", String(width - 1));
    const clear = this.#button("bin", words.clear_table, () => (this.#rows = []));
    const headings = this.#blank().map((_, c) => el("b", {}, heading(c, width)));
    this.#head.replaceChildren(el("span"), ...headings, clear);
    for (const button of [this.#fewer, this.#more]) {
      const adds = button === this.#more;
      button.title = adds ? words.add_feature : words.remove_feature;
      button.setAttribute("aria-label", button.title);
      button.textContent = `${button.dataset.sign} ${words.feature}`;
      button.toggleAttribute("disabled", adds ? width > mostFeatures : width <= 2);
    }
  }

  /**
   * A new feature is 0 at first, so the points stay whole while it is filled in.
   * @param {string} sign
   * @param {number} change
   */
  #widthButton(sign, change) {
    const onclick = () => {
      this.#rows = this.#rows.map((row) => resized(row, this.#width + change));
      this.#changed();
      this.flush();
      this.#grid.scrollLeft = this.#grid.scrollWidth;
    };
    return el("button", { type: "button", "data-sign": sign, onclick });
  }

  /**
   * @param {number} r
   * @param {number} c
   */
  #focus(r, c) {
    this.#lines.get(r)?.querySelectorAll("input")[c]?.focus();
  }

  /** @param {number} r */
  #add(r) {
    const { words } = this.#typed;
    const inputs = this.#blank().map((_, c) => {
      const column = heading(c, this.#width);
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
    const width = this.#width;
    const ahead = { Enter: 1, ArrowDown: width, ArrowUp: -width }[event.key];
    if (!ahead || event.isComposing) return;
    event.preventDefault();
    const cell = clamp(width * r + c + ahead, 0, width * this.#rows.length - 1);
    this.#focus(Math.floor(cell / width), cell % width);
  }

  /**
   * Python splits a pasted text as it would a file, and replies with the new rows.
   * @param {ClipboardEvent} event
   * @param {number} row
   * @param {number} column
   */
  #paste(event, row, column) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\s,;|]/.test(text)) return;
    event.preventDefault();
    this.#pastes.push({ text, row, column });
    this.#changed();
    this.flush();
  }
}

const WORDS = ["cell", "remove_row", "clear_table", "feature", "add_feature", "remove_feature"];

/** @type {Kind} */
export function points({ lab, send }) {
  const table = new PointTable(send);
  return {
    element: table.element,
    flush: () => table.flush(),
    show({ value }, isSettled) {
      const words = Object.fromEntries(WORDS.map((key) => [key, lab.words.lab[`own.${key}`]]));
      table.show({ ...value, words }, !isSettled);
    },
  };
}
