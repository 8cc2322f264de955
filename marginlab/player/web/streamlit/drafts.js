// A Streamlit form sends nothing until it is submitted, so what is typed into one is kept here.

import { like } from "../core/keep.js";

const MOST_DRAFTS = 100;

/** The class that Streamlit makes of a widget's key. */
const keyOf = (/** @type {Element} */ input) =>
  input.closest(".stForm .stElementContainer")?.className.match(/st-key-[\w-]+/)?.[0] ?? "";

// A secret must not be stored, and what is typed into a menu only searches it.
const fields = () =>
  /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll(".stForm :is(input, textarea):not([type=password], [role=combobox])")
  );

export class Drafts {
  /** @type {Map<string, string>} */
  #texts;
  /** @type {WeakSet<Element>} */
  #seen = new WeakSet();
  #watcher = new MutationObserver(() => this.#fill());

  /** @param {unknown} kept */
  constructor(kept) {
    this.#texts = new Map(Object.entries(like(kept, {})).map(([key, text]) => [key, String(text)]));
    // React has the new value only after the event.
    const note = () => setTimeout(() => this.#note());
    for (const type of ["input", "click", "keyup"]) addEventListener(type, note, { capture: true });
  }

  #note() {
    for (const input of fields()) {
      const holds = this.#seen.has(input) && (input.type !== "radio" || input.checked);
      if (holds) this.#texts.set(keyOf(input), input.value);
    }
  }

  get kept() {
    return Object.fromEntries([...this.#texts].slice(-MOST_DRAFTS));
  }

  /** Puts the drafts back into the form on the page, whose fields may still be loading. */
  restore() {
    const form = document.querySelector(".stForm")?.parentElement;
    this.#watcher.disconnect();
    if (form) this.#watcher.observe(form, { childList: true, subtree: true });
    this.#fill();
  }

  #fill() {
    for (const input of fields()) {
      if (this.#seen.has(input)) continue;
      this.#seen.add(input);
      const text = this.#texts.get(keyOf(input));
      if (input.type === "radio") {
        if (input.value === text) input.click();
      } else if (text && !input.value) {
        // React overlooks a value that is set through the element's own property.
        Reflect.set(Object.getPrototypeOf(input), "value", text, input);
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }
  }
}
