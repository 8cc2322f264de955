// A deck in front of a room: the clicker's keys, the presenter's tools, and leaving the script.

/** @import { Show, Slide } from "../core/types.js" */
/** @import { Actions } from "../core/actions.js" */
import {
  KEYS,
  actionsOf,
  openDialog,
  toggleFullScreen,
  toggleLarge,
  turning,
} from "../core/actions.js";
import { el, setAttribute } from "../core/dom.js";
import { like } from "../core/keep.js";
import { isSite } from "../core/pages.js";
import { host } from "../room/host.js";
import { answersSoFar, joinAddress, joinDialog, roomStrip } from "../room/leading.js";
import { MINE } from "../deck/document.js";
import { Cursor } from "./cursor.js";
import { footer, freeFooter, guidedFooter } from "./footer.js";
import { Presenter } from "./presenter.js";
import { slide } from "./slide.js";
import { blankScreen, ink, pointer } from "./tools.js";

const { next, back, start, end, play, next_update, previous_update } = KEYS;
const { turn, zoom_reset, full_screen, large, qr } = KEYS;
const VIEWING = { turn, zoom_reset, full_screen, large };
// Some clickers send a full stop for a blank screen.
const TOOLS = { pointer: ["o"], pen: ["p"], erase: ["c"], blank: ["b", "."], presenter: ["s"], qr };
const ROOM = { join: ["j"], reveal: ["v"], again: ["a"] };
const SCRIPTED = {
  ...{ next: [...next, " "], back, start, end, contents: ["t"], notes: ["n"] },
  ...{ free: ["e"], script: ["r"], ...TOOLS, ...ROOM, ...VIEWING, help: KEYS.help },
};
const FREE = {
  ...{ script: ["r", "e"], next, back, play, start, end, next_update, previous_update },
  ...{ ...TOOLS, ...VIEWING, help: KEYS.help },
};

export class Lecture extends Cursor {
  notesShown = false;
  /** Off the script, the keys step the run. */
  free = false;
  blank = false;
  /** @type {"" | "pen" | "pointer"} */
  tool = "";
  /** A word for the presenter, until the next press. */
  message = "";
  presenter = new Presenter(this);

  /** Whether the next press leaves a guided deck for the Playground, on the run that is shown. */
  get leadsOn() {
    return this.whole.guided && !this.upcoming && !this.pending && !!this.playgroundOf(0);
  }

  /** Only the app has a server for a room to be on. */
  get canHost() {
    return !!this.whole.link && !!this.whole.origin && !isSite();
  }

  get room() {
    return this.canHost && host().record && host().lecture === this && !host().isElsewhere(this)
      ? host()
      : undefined;
  }

  /** @param {Slide} scene */
  dressed(scene) {
    return this.room?.clouds.dressed(scene) ?? scene;
  }

  /** @param {1 | -1} direction */
  turn(direction) {
    this.message = "";
    // No later press of this scene would show these votes.
    const isLast = this.asked === this.scene.beats.length - 1 && answersSoFar(this) > 0;
    if (direction > 0 && isLast && this.room?.asking(this.asked).isOpen)
      return this.room.command("reveal", this.asked);
    if (direction > 0 && this.leadsOn) location.assign(this.playgroundOf(0) ?? "");
    else super.turn(direction);
  }

  /** @param {string} name */
  isAtEnd(name) {
    if (this.free || this.blank) return false;
    return name === "next"
      ? !this.upcoming
      : name === "back" && !this.position.scene && !this.position.beat;
  }

  /** @param {Show} show */
  shapeOf(show) {
    return String([show.language, this.free, this.whole.guided]);
  }

  /** @param {boolean} free */
  #setFree(free) {
    this.free = free && !!this.stage.run;
    if (free) this.restyle();
    else this.restore();
  }

  /** @returns {Actions} */
  get #moves() {
    if (this.free) return actionsOf(this.stage, this.root);
    return {
      next: () => this.turn(1),
      back: () => this.turn(-1),
      start: () => this.go(0, 0),
      end: () => this.go(this.whole.scenes.length - 1, Infinity, false),
    };
  }

  /** @returns {Actions} */
  get #tools() {
    const hold = (/** @type {"pen" | "pointer"} */ tool) => () =>
      (this.tool = this.tool === tool ? "" : tool);
    return {
      contents: () => openDialog(this.root, ".ml-contents"),
      share: () => openDialog(this.root, ".ml-share"),
      notes: () => (this.notesShown = !this.notesShown),
      free: () => this.#setFree(true),
      script: () => this.#setFree(false),
      ...{ pen: hold("pen"), pointer: hold("pointer"), erase: () => this.leave("ink", undefined) },
      blank: () => (this.blank = !this.blank),
      presenter: () =>
        (this.message = this.presenter.open() ? "" : this.stage.text("lecture.blocked")),
    };
  }

  /** @returns {Actions} */
  get #leading() {
    /** @type {(name: "reveal" | "again") => () => unknown} */
    const ofVote = (name) => () =>
      this.scene.beats[this.asked]?.asks === "vote" &&
      answersSoFar(this) &&
      this.room?.command(name, this.asked);
    return {
      join: () => (host().open(this), openDialog(this.root, ".ml-join"), this.stage.repaint()),
      ...{ reveal: ofVote("reveal"), again: ofVote("again") },
      reopen: () => this.room?.command("reopen", this.asked),
      undrop: () => this.room?.command("undrop", this.asked),
    };
  }

  /** The strip under the slide, and the screen for joining. */
  #roomParts() {
    if (!this.canHost) return [];
    const [strip, { root }] = [roomStrip(this), this];
    const paint = (/** @type {boolean} */ hurried) => {
      host().follow(this);
      const hooks = { join: joinAddress(), answers: answersSoFar(this) };
      for (const [name, value] of Object.entries(hooks)) {
        if (this.room && hooks.join) setAttribute(root, `data-${name}`, value);
        else root.removeAttribute(`data-${name}`);
      }
      strip.paint(hurried);
    };
    return [{ ...strip, paint }, joinDialog(this)];
  }

  build() {
    const { root, whole } = this;
    // From a blank screen, a press only brings the scene back.
    const moves = Object.entries(this.#moves).map(([name, move]) => [
      name,
      move && (() => (this.blank ? (this.blank = false) : move())),
    ]);
    this.keys = this.free ? FREE : SCRIPTED;
    this.actions = {
      ...Object.fromEntries(moves),
      ...(!whole.guided && this.#tools),
      ...(this.canHost && this.#leading),
      qr: whole.link && (() => this.toggleQr()),
      turn: turning(this.stage),
      zoom_reset: () => this.fit(),
      full_screen: () => toggleFullScreen(root),
      large: toggleLarge,
      help: () => openDialog(root, ".ml-keys"),
    };
    root.toggleAttribute("data-guided", whole.guided);
    if (whole.guided) return [slide(this), ...this.#roomParts(), guidedFooter(this)];
    const scene = slide(this, () =>
      String([this.notesShown, !!this.room, this.room?.asking(this.asked).isOpen]),
    );
    const over = [ink(this), pointer(this, scene.element)];
    scene.element.append(...over.map(({ element }) => element));
    /** @param {boolean} hurried */
    const paint = (hurried) => [scene, ...over].map((each) => each.paint(hurried));
    const aside = { element: el("template"), paint: () => this.presenter.paint() };
    const foot = (this.free ? freeFooter : footer)(this);
    return [{ ...scene, paint }, ...this.#roomParts(), foot, blankScreen(this), aside];
  }

  get place() {
    const { isOpen, since } = this.presenter;
    return { ...super.place, notes: this.notesShown, presenting: isOpen ? since : 0 };
  }

  /**
   * @param {any} place
   * @param {boolean} [staysPut]
   */
  resume(place, staysPut = false) {
    this.notesShown = like(place.notes, false);
    super.resume(place, staysPut);
    this.presenter.since = like(place.presenting, 0);
    if (this.presenter.since) this.actions.presenter?.();
  }

  get leftOut() {
    return this.whole.origin?.name === MINE ? "qr.no_deck" : "";
  }
}
