// The lecture on a phone. It keeps in step with the presenter, until its reader goes back by themselves.

/** @import { Show } from "../core/types.js" */
/** @import { Seat } from "./seat.js" */
import { KEYS } from "../core/actions.js";
import { group, part } from "../core/part.js";
import { Cursor } from "../lecture/cursor.js";
import { blank } from "../lecture/feed.js";
import { slide } from "../lecture/slide.js";
import { textButton, turnButton } from "../parts/buttons.js";
import { tally } from "./tally.js";

const COMING = blank({});

export class Follower extends Cursor {
  keys = { next: KEYS.next, back: KEYS.back };
  /** @type {{scene: string, beat: number} | undefined} Where the reader has wandered to. */
  #away;
  #seat;

  /** @param {Seat} seat */
  constructor(seat) {
    super();
    this.#seat = seat;
  }

  get room() {
    return this.#seat;
  }

  /** Those that the presenter has shown, with the furthest press of each. */
  get #reached() {
    return (this.#seat.news?.scenes ?? []).filter(([, , shown]) => shown >= 0);
  }

  /** @param {Pick<Show, "language" | "text" | "palettes">} words */
  begin(words) {
    const show = { ...words, layout: "lecture", runs: [], scenes: [COMING], images: {} };
    this.load(/** @type {any} */ ({ ...show, title: this.#seat.news?.title, guided: false }));
  }

  /** The picture on screen stays until the next one has come. */
  catchUp() {
    const [seat, reached] = [this.#seat, this.#reached];
    if (!seat.news) return;
    const limit = reached.find(([id]) => id === this.#away?.scene)?.[2];
    const isBack = this.#away?.scene === seat.news.scene && this.#away.beat === seat.news.beat;
    if (isBack || limit === undefined) this.#away = undefined;
    const { scene: id, beat } = this.#away ?? seat.news;
    const wanted = Math.min(beat, this.#away ? (limit ?? 0) : beat);
    const scene = seat.scene(id)?.slide;
    if (scene?.beats[wanted]) {
      const [old, { beat: from }] = [this.scene, this.position];
      this.whole.title = seat.news.title;
      this.whole.scenes = reached.map(([each]) => seat.known(each)?.slide ?? COMING);
      const index = (this.position.scene = this.whole.scenes.indexOf(scene));
      seat.viewed = id;
      if (old.id !== id || from !== wanted) this.go(index, wanted, old.id !== id || wanted > from);
      else if (old !== scene) this.show(index, wanted, false);
      for (const [next, , shown] of seat.news.scenes) if (shown < 0) seat.scene(next);
    }
    this.stage.repaint();
  }

  /** @param {1 | -1} direction */
  #neighbour(direction) {
    const [reached, beat] = [this.#reached, this.position.beat + direction];
    const k = reached.findIndex(([id]) => id === this.scene.id);
    if (beat >= 0 && beat <= reached[k]?.[2]) return { scene: this.scene.id, beat };
    const [scene, , last] = reached[k + direction] ?? [];
    return scene === undefined ? undefined : { scene, beat: direction > 0 ? 0 : last };
  }

  /** @param {1 | -1} direction */
  turn(direction) {
    this.#away = this.#neighbour(direction) ?? this.#away;
    this.catchUp();
  }

  get choice() {
    return this.answer?.[0];
  }

  /** @param {number} choice */
  choose(choice) {
    this.respond([choice]);
  }

  /** @param {Show} show */
  shapeOf(show) {
    return show.language;
  }

  get #status() {
    const [seat, { asked }] = [this.#seat, this];
    const own = asked >= 0 && asked >= this.position.beat - 1 ? seat.statusOf(asked) : "";
    const isAsking = asked === this.position.beat;
    if (seat.trouble)
      return seat.trouble === "closed" ? "closed" : own === "sending" ? "unsent" : "lost";
    const { deck, scene, beat, polls = {} } = seat.news ?? {};
    if (this.#away && polls[[deck, scene, beat].join("/")]?.[1]) return "asked";
    if (!isAsking && seat.known(this.scene.id)?.isGathered === false && this.isAfterGathering)
      return "stand_in";
    if (!isAsking) return own === "late" ? own : "";
    if (seat.asking(asked).isOpen) return own === "counted" ? "changeable" : own || "your_turn";
    return own || "missed";
  }

  build() {
    const { stage } = this;
    const back = () => ((this.#away = undefined), this.catchUp());
    this.actions = { next: () => this.turn(1), back: () => this.turn(-1) };
    const said = () => (this.#status ? stage.text(`room.${this.#status}`) : "");
    const state = { class: "ml-seat", role: "status", "data-status": () => this.#status };
    const footer = group(
      "ml-footer",
      tally(this),
      part("p", state, said),
      group(
        "ml-row ml-following",
        turnButton(stage, "back", this.actions.back, { disabled: () => !this.#neighbour(-1) }),
        textButton(stage, "room.return", back, { class: "ml-primary", hidden: () => !this.#away }),
        part(
          "span",
          { class: "ml-muted", hidden: () => !!this.#away || !!this.#seat.trouble },
          stage.text("room.following"),
        ),
        part(
          "a",
          { href: "join", hidden: () => this.#seat.trouble !== "closed" },
          stage.text("room.another"),
        ),
        turnButton(stage, "next", this.actions.next, { disabled: () => !this.#neighbour(1) }),
      ),
    );
    return [slide(this), footer];
  }
}
