// A slider over a list of stops that reports while it is dragged, with a box for typing a value.

import { el, setText } from "../core/dom.js";
import { linkNumber, number } from "../core/format.js";
import { coverOf } from "../core/gestures.js";

/**
 * @typedef {object} Dial
 * @property {string} label
 * @property {string} help
 * @property {string[]} stops As written in a link.
 * @property {number} chosen
 * @property {string} [typed] Names the box; without it, the value cannot be typed.
 */

export class Slider {
  dragging = false;
  /** @type {string[]} */
  #stops = [];
  #name = el("span");
  #help = el("span", { class: "ml-help", tabindex: 0, role: "img" }, "?");
  #box = el("input", { type: "text", inputmode: "decimal", spellcheck: "false" });
  #range = el("input", { type: "range", min: 0 });
  element = el(
    "div",
    "ml-slider",
    el("div", {}, this.#name, this.#help, this.#box),
    this.#range,
    coverOf(this.#range),
  );

  /** @param {(value: string, ended: boolean, index: number) => void} report */
  constructor(report) {
    const range = this.#range;
    /** @param {boolean} ended */
    const moved = (ended) => {
      this.dragging = this.element.toggleAttribute("data-held", !ended);
      this.#showValue();
      report(this.#stops[range.valueAsNumber], ended, range.valueAsNumber);
    };
    range.oninput = () => moved(false);
    range.onchange = () => moved(true);
    // A drag that ends where it began fires no change.
    range.onpointerup = () => setTimeout(() => this.dragging && moved(true));
    this.#box.onfocus = () => this.#box.select();
    this.#box.onchange = () => {
      const typed = this.#box.value.replace("−", "-").replace("∞", "inf");
      this.#box.blur();
      report(typed, true, -1);
    };
  }

  /**
   * @param {Dial} dial
   * @param {boolean} [settled] False while the value is behind what the reader has chosen.
   */
  show({ label, help, stops, chosen, typed }, settled = true) {
    setText(this.#name, label);
    this.#help.dataset.help = this.#help.ariaLabel = help;
    this.#range.ariaLabel = label;
    this.#box.ariaLabel = typed ?? label;
    this.#box.readOnly = !typed;
    if (this.dragging || !settled) return;
    this.#stops = stops;
    this.#range.max = String(stops.length - 1);
    this.#range.valueAsNumber = chosen;
    this.#showValue();
  }

  #showValue() {
    const { valueAsNumber, max } = this.#range;
    const stop = this.#stops[valueAsNumber];
    const text = stop.includes("e") ? stop : number(linkNumber(stop), 12);
    if (document.activeElement !== this.#box) this.#box.value = text;
    this.#range.ariaValueText = text;
    this.#range.style.setProperty("--filled", `${(100 * valueAsNumber) / (Number(max) || 1)}%`);
  }
}
