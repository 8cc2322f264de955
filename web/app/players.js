// The app's players: one for each page and deck, each of which stays as its reader left it.

/** @import { Reply, Show, Viewpoint } from "../core/types.js" */
/** @import { Player } from "../player.js" */
/** @import { Lab } from "./lab.js" */
import { Workbench } from "../coding/workbench.js";
import { like } from "../core/keep.js";
import { sketchOf } from "../core/sketch.js";
import { MINE } from "../deck/document.js";
import { ownStore } from "../deck/store.js";
import { Editor } from "../editor/editor.js";
import { Lecture } from "../lecture/lecture.js";
import { playerFor } from "../players.js";

export class Players {
  /** @type {Player | undefined} */
  current;
  /**
   * The last show that was more than a preview.
   * @type {Show | undefined}
   */
  show;
  /** @type {Map<string, Player>} */
  #all = new Map();
  /** @type {Record<string, any>} */
  #places;
  #lab;

  /**
   * @param {Lab} lab
   * @param {unknown} places From before a reload.
   */
  constructor(lab, places) {
    this.#lab = lab;
    this.#places = like(places, {});
  }

  get places() {
    for (const [name, { stage, place }] of [...this.#all].filter(([, p]) => p.stage.show)) {
      if (stage.show) this.#places[name] = place;
    }
    return this.#places;
  }

  forget() {
    [this.#all, this.#places] = [new Map(), {}];
  }

  /** @type {(reply: Reply, show: Show & {origin?: {name: string}}) => string} */
  #nameFor({ page }, { origin }) {
    if (page !== "lecture" || origin?.name === "talk") return page;
    return `${page}-${origin?.name}${origin?.name === MINE ? `-${ownStore().id}` : ""}`;
  }

  /** @param {Show} show */
  #made(show) {
    const [player, lab] = [show.layout === "editor" ? new Editor() : playerFor(show), this.#lab];
    player.stage.send = (id, value, ended = true) => {
      lab.act(id, value, !ended);
      player.stage.awaiting = true;
    };
    player.stage.edit = (task) => new Workbench(lab, task).open();
    player.onRest = () => lab.address.followSoon();
    return player;
  }

  /** @param {Show} show The server leaves out the words and colours, which the tab has already. */
  #whole(show) {
    const { player: text, palettes } = this.#lab.words;
    return { ...show, text, palettes, view: undefined };
  }

  leave() {
    this.current?.detach();
    this.current = this.show = undefined;
  }

  /**
   * @param {Reply} reply
   * @param {"link" | "bare" | "reload" | ""} cause Why the page has opened, if it has.
   * @param {boolean} hasActed
   */
  present(reply, cause, hasActed) {
    const show = reply.hasSameShow ? this.show : reply.show && this.#whole(reply.show);
    if (!show) return this.leave();
    const [name, lab] = [this.#nameFor(reply, show), this.#lab];
    const player = this.#all.get(name) ?? this.#made(show);
    const [isNew, place] = [!player.stage.show, this.#places[name]];
    this.#all.set(name, player);
    if (player !== this.current) {
      // Whoever left the drawing tools open has come back for another picture.
      if (cause === "link" && player.stage.show?.drawable) sketchOf(player.stage).active = false;
      this.current?.detach();
      (this.current = player).attach(lab.frame.stage, window);
    }
    this.show = show;
    player.stage.isNewcomer = !!lab.remembered.welcome;
    player.work = lab.address.work;
    player.stage.awaiting = lab.client.actions.length > 0;
    this.#mark(player, "", false);
    player.load(isNew ? { ...show, view: reply.view } : show);
    const isResumed = isNew && place && cause !== "link";
    if (cause === "link" || (isNew && !isResumed)) player.look(reply.view, true);
    if (isNew && place) player.resume(isResumed ? place : { made: place.made }, !isResumed);
    if (cause === "bare" && player instanceof Lecture && player.leadsOn) player.go(0, 0);
    if (hasActed || reply.show?.view) player.look(reply.view);
    player.stage.paintNow();
  }

  /**
   * The picture under a held slider or point. It gives way to the next answer.
   * @param {Reply} reply
   */
  preview({ show, hasSameShow, main = [] }) {
    const [player, settled] = [this.current, this.show];
    const refusal = main.find(({ look }) => look === "error");
    if (!player || !settled) return false;
    if (refusal && !(show?.layout === "blank" && player.stage.awaiting)) {
      this.#mark(player, refusal.value.replaceAll("`", ""), false);
    } else if (show || hasSameShow) {
      const { runs, sweep } = settled;
      const one = show?.isPartial && {
        ...settled,
        runs: runs.with(sweep?.chosen ?? 0, show.runs[0]),
      };
      const next = one || (show ? this.#whole(show) : settled);
      this.#mark(player, "", !!one);
      if (!player.slideTo(next)) player.load(next);
    }
    return true;
  }

  /** Back to the last answer, after a change that was cancelled or refused. */
  restore() {
    if (!this.current || !this.show) return;
    this.current.stage.awaiting = false;
    this.#mark(this.current, "", false);
    this.current.load({ ...this.show });
  }

  /** @type {(player: Player, refusal: string, isPartial: boolean) => void} */
  #mark({ root }, refusal, isPartial) {
    if (refusal) root.dataset.refusal = refusal;
    else delete root.dataset.refusal;
    root.toggleAttribute("data-partial", isPartial);
  }
}
