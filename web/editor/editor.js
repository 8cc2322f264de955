// The editor: a cursor over the browser's own deck, whose slide is the live preview.

/** @import { Show } from "../core/types.js" */
/** @import { Document, Table } from "../deck/document.js" */
/** @import { Editing, LectureShow } from "../core/types.js" */
import { hrefFor } from "../core/pages.js";
import { KEYS, actionsOf } from "../core/actions.js";
import { clamp } from "../core/format.js";
import { like } from "../core/keep.js";
import { prefer, preferred } from "../core/preferences.js";
import {
  MINE,
  beatsOf,
  inLanguage,
  moved,
  rearranged,
  same,
  withKey,
  withScenes,
} from "../deck/document.js";
import { ownStore } from "../deck/store.js";
import { Cursor } from "../lecture/cursor.js";
import { usualLayers } from "../lecture/miniature.js";
import { desk } from "./desk.js";

const { play, start, end, next_update, previous_update, zoom_reset } = KEYS;

export class Editor extends Cursor {
  /** @type {Record<string, string[]>} */
  keys = {
    ...{ next: ["ArrowRight"], back: ["ArrowLeft"], later: ["PageDown"], earlier: ["PageUp"] },
    ...{ play, start, end, next_update, previous_update, zoom_reset },
  };
  store = ownStore();
  /** What became of the last thing done, where the screen does not show it. */
  message = "";
  /** The beat being edited, and whether its answer is on show. Its press may not have come yet. */
  #wanted = { beat: 0, revealed: false };
  /** Whether another page has said which scene to open. */
  #wasSent = false;

  constructor() {
    super();
    addEventListener("keydown", (event) => this.root.isConnected && this.#undoKey(event));
  }

  get editing() {
    return /** @type {Editing} */ (this.whole.editing);
  }

  get deck() {
    return this.store.deck;
  }

  /** The scene being edited, as it is written. */
  get table() {
    return this.deck.scene[this.position.scene] ?? {};
  }

  get beats() {
    return beatsOf(this.table);
  }

  get selected() {
    return clamp(this.#wanted.beat, 0, Math.max(0, this.beats.length - 1));
  }

  /**
   * What holds at a beat, whether it is set there or carried over. Before the first is −1.
   * @returns {Table}
   */
  settings(index = this.selected) {
    /** @type {Table} */
    const state = { ...this.editing.kept };
    state.layers = usualLayers().filter((key) => key !== "reference");
    state.panels = this.scene.beats[0].panels;
    for (const table of [this.table, ...this.beats.slice(0, index + 1)]) {
      for (const key in state) state[key] = table[key] ?? state[key];
      if (table !== this.beats[index]) state.at = table.then ?? state.at;
    }
    return state;
  }

  /** @param {unknown} value */
  words(value) {
    return String(inLanguage(value, this.whole.language) ?? "");
  }

  /**
   * @param {Element} host
   * @param {EventTarget} keyScope
   */
  attach(host, keyScope) {
    super.attach(host, keyScope);
    if (this.whole) this.refresh();
  }

  refresh() {
    const added = preferred("last_scene", "");
    if (added && this.root.isConnected && this.deck.scene.some(({ id }) => id === added)) {
      prefer("last_scene", "");
      this.#wasSent = true;
      this.aim(added);
    }
    const { beats = [] } = this.feed?.scenes.find(({ id }) => id === this.goal.scene) ?? {};
    const { beat, revealed } = this.#wanted;
    const press = beats[revealed ? "findLastIndex" : "findIndex"]((each) => each.beat === beat);
    this.goal = { ...this.goal, beat: press < 0 ? Math.max(0, beats.length - 1) : press };
    super.refresh();
  }

  /** @param {string} scene */
  aim(scene, beat = 0, revealed = false) {
    this.goal = { scene, beat: 0 };
    this.#wanted = { beat, revealed };
  }

  /** @param {number} index */
  select(index, beat = 0, revealed = false) {
    const { id, beats } = this.whole.scenes[index];
    const press = beats[revealed ? "findLastIndex" : "findIndex"]((each) => each.beat === beat);
    this.aim(id, beat, revealed);
    if (index !== this.position.scene || press !== this.position.beat)
      this.go(index, Math.max(0, press), false);
    this.goal.beat = this.position.beat;
    this.stage.repaint();
  }

  /** @param {1 | -1} direction */
  turn(direction) {
    super.turn(direction);
    this.#wanted = { beat: this.beat.beat, revealed: this.beat.answer !== undefined };
  }

  /**
   * @param {Document} deck
   * @param {string} [field] Typing in one field is undone at once.
   */
  change(deck, field) {
    if (this.#admits(deck)) this.store.change(deck, field);
  }

  /** @param {Document} deck */
  #admits(deck) {
    const { scenes, bytes } = this.editing.limits;
    const size = Object.values(deck.files).reduce((sum, { length }) => sum + length, 0);
    const limit = deck.scene.length > scenes ? "too_many" : size > 0.98 * bytes && "too_large";
    this.message = limit ? this.stage.text(limit, { scenes, size: bytes / 2 ** 20 }) : "";
    this.stage.repaint();
    return !limit;
  }

  /**
   * @param {Table} scene In place of the one being edited.
   * @param {string} [field]
   */
  replace(scene, field, deck = this.deck) {
    const own = field && `${scene.id} ${field}`;
    this.change({ ...deck, scene: deck.scene.with(this.position.scene, scene) }, own);
  }

  /**
   * A scene with keys of one beat set, or left out where they are `undefined`.
   * @param {Table} changes
   */
  withBeat(changes, index = this.selected) {
    let beat = this.beats[index] ?? {};
    for (const [key, value] of Object.entries(changes)) {
      beat = withKey(beat, key, value, this.whole.language);
    }
    return { ...this.table, beat: this.beats.toSpliced(index, 1, beat) };
  }

  /**
   * After the scene being edited.
   * @param {Table[]} scenes
   */
  add(scenes, deck = this.deck) {
    const at = Math.min(this.position.scene + 1, deck.scene.length);
    const larger = withScenes(deck, scenes, at);
    this.aim(larger.scene[at + scenes.length - 1].id);
    this.change(larger);
  }

  /** @param {Document} deck A new one. The present one stays in the store. */
  open(deck) {
    const named = withScenes({ ...deck, scene: [] }, deck.scene);
    this.aim(named.scene[0]?.id ?? "");
    if (this.#admits(named)) this.store.begin(named);
  }

  /** @param {number} to */
  move(to, from = this.position.scene) {
    const { deck } = this;
    if (deck.scene[to] && to !== from) this.change({ ...deck, scene: moved(deck.scene, from, to) });
  }

  remove() {
    const { deck, position } = this;
    this.#wanted = { beat: 0, revealed: false };
    this.change({ ...deck, scene: deck.scene.toSpliced(position.scene, 1) });
  }

  /**
   * @param {number[]} order The beats that stay, by their present places.
   * @param {number} select
   */
  reorder(order, select) {
    const beat = rearranged(this.beats, order, this.settings(-1));
    this.aim(this.table.id, select);
    this.replace({ ...this.table, beat });
  }

  /** @param {string} selector */
  focusOn(selector) {
    this.stage.paintNow();
    const field = this.root.querySelector(selector);
    if (field instanceof HTMLInputElement) field.select();
    if (field instanceof HTMLElement) field.focus();
  }

  /** @param {1 | -1} direction */
  undo(direction) {
    const before = this.deck.scene;
    this.message = "";
    this.store.go(direction);
    const index = this.deck.scene.findIndex((scene) => !before.some((old) => same(old, scene)));
    if (index >= 0 && index !== this.position.scene) this.select(index);
  }

  /** @param {KeyboardEvent} event */
  #undoKey(event) {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    const isDraft = event.target instanceof Element && event.target.closest(".ml-source");
    if (!["z", "y"].includes(key) || isDraft) return;
    event.preventDefault();
    this.undo(key === "y" || event.shiftKey ? 1 : -1);
  }

  /** @param {Show} show */
  shapeOf(show) {
    return show.language;
  }

  build() {
    this.actions = {
      ...actionsOf(this.stage, this.root),
      later: () => this.turn(1),
      earlier: () => this.turn(-1),
      zoom_reset: () => this.fit(),
    };
    return desk(this);
  }

  get place() {
    return { scene: this.goal.scene, beat: this.selected };
  }

  /** @param {any} place */
  resume(place) {
    if (this.#wasSent) return;
    this.aim(like(place.scene, this.goal.scene), Math.round(like(place.beat, 0)) || 0);
    this.refresh();
  }

  look() {}

  /** @param {Show} show */
  load(show) {
    const { words } = /** @type {Editing} */ (/** @type {LectureShow} */ (show).editing);
    super.load({ ...show, text: { ...show.text, ...words } });
  }

  /** A deck that the presenter has shared is presented at the address that the class can open. */
  get presentation() {
    const { file } = this.store.entry ?? {};
    // The room must not see an answer before its question.
    const isAnswer =
      this.beat.answer !== undefined || this.beat.beat === this.scene.beats[this.asked]?.beat;
    const view = isAnswer ? { beat: this.asked + 1 } : {};
    return hrefFor("lecture", this.lectureQuery(view, file?.shared ? file.name : MINE));
  }

  get query() {
    const { language } = this.whole;
    const keys = [this.work && `work=${this.work}`, language !== "en" && `lang=${language}`];
    return keys.filter(Boolean).join("&");
  }
}
