// The deck that this tab has open, with its undo. It is a piece of work, and follows other tabs.

/** @import { Parts } from "../work/store.js" */
/** @import { Document } from "./document.js" */
import { randomName, workStore } from "../work/store.js";
import { EMPTY, filesOf, inLanguage } from "./document.js";

/** @typedef {{states: Document[], at: number}} History Every state that Undo and Redo can reach. */

const MOST_UNDONE = 50;

/** @type {(deck: Document, change: (content: string) => string) => Document} */
const withContents = (deck, change) => ({
  ...deck,
  files: Object.fromEntries(Object.entries(deck.files).map(([name, each]) => [name, change(each)])),
});

/**
 * Each file's content is a part of its own, so that it is not written again with each key press.
 * @param {History} history
 * @param {Map<string, string>} known The names of the parts that hold these contents already.
 */
export function partsOfHistory({ states, at }, known) {
  /** @type {Parts} */
  const parts = {};
  /** @param {string} content */
  function nameOf(content) {
    const name = known.get(content) ?? `file:${randomName()}`;
    known.set(content, name);
    parts[name] = content;
    return name;
  }
  parts.history = JSON.stringify({ states: states.map((deck) => withContents(deck, nameOf)), at });
  const { title, scene } = states[at];
  const name = String(inLanguage(title, "en") ?? "");
  return { parts, about: { kind: "deck", page: "deck", name, count: scene.length } };
}

/** @type {(parts: Parts) => History} */
export function historyIn(parts) {
  /** @type {History} */
  const { states, at } = JSON.parse(parts.history);
  return { states: states.map((deck) => withContents(deck, (name) => parts[name] ?? "")), at };
}

/** @param {Parts} parts */
export const namesOfContents = (parts) =>
  new Map(Object.entries(parts).map(([name, content]) => [content, name]));

class OpenDeck extends EventTarget {
  /** Empty while the tab has chosen none, and takes the one that was used last. */
  id = "";
  loaded = false;
  /** @type {History} */
  #history = { states: [EMPTY], at: 0 };
  /** What this tab last read or wrote. It is replaced, and never changed, when another deck opens. */
  #base = { id: "", revision: "", parts: /** @type {Parts} */ ({}) };
  #lastField = "";
  #store = workStore();
  #writing = Promise.resolve();
  #unwritten = 0;

  constructor() {
    super();
    this.#store.addEventListener("change", () => this.load());
    this.load();
  }

  get deck() {
    return this.#history.states[this.#history.at];
  }

  get entry() {
    return this.#store.entry(this.id);
  }

  /** False where the browser will not store it. */
  get kept() {
    return !this.#store.unkept.has(this.id);
  }

  /** @param {string} id */
  #turnTo(id) {
    [this.id, this.#lastField] = [id, ""];
    this.#history = { states: [EMPTY], at: 0 };
    this.#base = { id, revision: "", parts: {} };
  }

  /** @param {string} id */
  async open(id) {
    if (id !== this.id) {
      this.#turnTo(id);
      this.loaded = false;
    }
    await this.#writing;
    await this.#store.update(id, { used: Date.now() });
    await this.load();
  }

  /** @param {Document} deck A new one. The one that was open stays in the store. */
  begin(deck) {
    this.#turnTo(randomName());
    this.change(deck);
  }

  async load() {
    await this.#store.ready;
    if (this.#unwritten) return;
    const isGone = this.#base.revision && !this.entry;
    if (isGone || !this.id) this.#turnTo(this.#store.ofKind("deck")[0]?.id ?? "");
    const [base, { entry }] = [this.#base, this];
    const found =
      entry?.kind === "deck" &&
      entry.revision !== base.revision &&
      (await this.#store.read(entry.id));
    if (base !== this.#base || this.#unwritten) return;
    if (found) {
      this.#history = historyIn(found.parts);
      Object.assign(base, { revision: found.entry.revision, parts: found.parts });
    }
    this.loaded = true;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Document} deck
   * @param {string} [field] Changes in a row to one field are undone together.
   */
  change(deck, field = "") {
    const { states, at } = this.#history;
    const earlier = states.slice(0, at + (field && field === this.#lastField ? 0 : 1));
    const all = [
      ...earlier.slice(-MOST_UNDONE),
      { ...deck, files: filesOf(deck.scene, deck.files) },
    ];
    this.#save({ states: all, at: all.length - 1 }, field);
  }

  /** @param {1 | -1} direction */
  canGo(direction) {
    return !!this.#history.states[this.#history.at + direction];
  }

  /** @param {1 | -1} direction */
  go(direction) {
    const { states, at } = this.#history;
    if (this.canGo(direction)) this.#save({ states, at: at + direction }, "");
  }

  /**
   * @param {History} history
   * @param {string} field
   */
  #save(history, field) {
    [this.#history, this.#lastField] = [history, field];
    const base = this.#base;
    this.id = base.id ||= randomName();
    const { title, scene } = this.deck;
    if (base.revision || title || scene.length) {
      this.#unwritten += 1;
      this.#writing = this.#writing.then(async () => {
        const { parts, about } = partsOfHistory(history, namesOfContents(base.parts));
        const { id, revision } = await this.#store.write({ ...about, id: base.id }, parts, base);
        Object.assign(base, { id, revision, parts });
        if (base === this.#base) this.id = id;
        this.#unwritten -= 1;
        this.dispatchEvent(new Event("saved"));
        this.load();
      });
    }
    this.dispatchEvent(new Event("change"));
  }
}

/** @type {OpenDeck | undefined} */
let deck;

/** It is opened only where it is used. */
export const ownStore = () => (deck ??= new OpenDeck());
