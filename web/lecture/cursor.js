// A player that runs over a deck's scenes and their beats: the lecture's, and the editor's.

/** @import { Show, Viewpoint } from "../core/types.js" */
/** @import { Press, LectureShow, Slide } from "../core/types.js" */
/** @import { Room } from "../room/room.js" */
import { scrollerOf } from "../core/dom.js";
import { clamp } from "../core/format.js";
import { like } from "../core/keep.js";
import { addressFor } from "../core/pages.js";
import { prefer } from "../core/preferences.js";
import { queryOf, viewpointOf } from "../core/viewpoint.js";
import { MINE, same } from "../deck/document.js";
import { OPTIONAL, only } from "../picture/plane.js";
import { WHY_PICTURES } from "../picture/why/index.js";
import { Player } from "../player.js";
import { Feed } from "./feed.js";
import { images } from "./images.js";
import { weightsBox } from "./panels.js";

const SLIDE_SECONDS = 1.5;

export class Cursor extends Player {
  /** @type {LectureShow} */
  whole = /** @type {any} */ (null);
  /** @type {Feed | undefined} */
  feed;
  position = { scene: 0, beat: 0 };
  /** The position by id, which also holds while its scene is on the way, or is being moved. */
  goal = { scene: "", beat: 0 };
  /** @type {Slide | undefined} */
  #shown;
  /** @type {unknown[]} */
  #view = [];
  /** @type {Viewpoint | undefined} What an address asks of a scene that has not come yet. */
  #asked;
  #isOpening = true;
  /**
   * What the audience chose, by `question`.
   * @type {Map<string, number>}
   */
  chosen = new Map();
  /**
   * What was typed, dragged or slid, by scene and name. It may come from storage, so it is checked.
   * @type {Map<string, unknown>}
   */
  #left = new Map();

  /**
   * What was left on this scene under a name, or else the value to start from.
   * @template T
   * @param {string} name
   * @param {T} start
   */
  recall(name, start) {
    return like(this.#left.get(`${this.scene.id}/${name}`), start);
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  leave(name, value) {
    this.#left.set(`${this.scene.id}/${name}`, value);
  }

  leaveSlider() {
    const { show, chosen, dial, asked } = this.stage;
    if (show && this.stage.run?.words)
      this.leave("asked", asked.text === this.sample ? undefined : asked.text);
    if (!show?.sweep || dial.isMoving) return;
    // One that was not moved must follow an edit of the deck.
    const moved = chosen !== (this.beat.stop ?? show.sweep.chosen);
    this.leave(this.slider, moved ? show.sweep.stops[chosen] : undefined);
  }

  get scene() {
    return this.whole.scenes[this.position.scene];
  }

  /** The text to ask about: the e-mail that the room wrote in this scene, or else the script's. */
  get sample() {
    return this.recall("mail", this.scene.sample);
  }

  get beat() {
    return this.scene.beats[this.position.beat];
  }

  get picture() {
    return this.scene.pictures[this.beat.picture];
  }

  /** Names the question on screen, or the last one in this scene. */
  get question() {
    const soFar = this.scene.beats.slice(0, this.position.beat + 1);
    const asked = soFar.filter(({ choices, answer }) => choices.length && answer === undefined);
    return this.scene.id + (asked.length > 1 ? `/${asked.length}` : "");
  }

  /** @returns {number | undefined} */
  get choice() {
    return this.chosen.get(this.question);
  }

  /** @returns {Room | undefined} */
  get room() {
    return undefined;
  }

  /** The press of this scene's last question so far, or −1. */
  get asked() {
    return this.scene.beats.findLastIndex(({ asks }, k) => asks && k <= this.position.beat);
  }

  /** Whether this beat learns from the points that an earlier one has gathered. */
  get isAfterGathering() {
    const earlier = this.scene.beats.slice(0, this.position.beat);
    return !this.beat.gathering && earlier.some(({ gathering }) => gathering);
  }

  /** Whether that question takes an answer here. The presenter of a room gives none. */
  get canAnswer() {
    const { room, asked } = this;
    return asked === this.position.beat && (!room || (!!room.send && room.asking(asked).isOpen));
  }

  /** @returns {number[] | undefined} The reader's own line, point or vote. */
  get answer() {
    if (this.room) return this.room.mine?.(this.asked);
    const left = this.#left.get(`${this.scene.id}/answer ${this.asked}`);
    return Array.isArray(left) && left.every(Number.isFinite) ? left : undefined;
  }

  /** @param {number[]} answer */
  respond(answer) {
    if (!this.canAnswer) return;
    if (this.room) this.room.send?.(this.asked, answer);
    else this.leave(`answer ${this.asked}`, answer);
    this.stage.repaint();
  }

  /** @param {Slide} scene As the deck has it. */
  dressed(scene) {
    return scene;
  }

  /** Whether the scene on screen has yet to come from the server. */
  get pending() {
    return !!this.feed?.lacks(this.scene);
  }

  /** @returns {[Slide, Press] | undefined} */
  get upcoming() {
    const [{ scene, beat }, { scenes }] = [this.position, this.whole];
    if (this.scene.beats[beat + 1]) return [this.scene, this.scene.beats[beat + 1]];
    return scenes[scene + 1] && [scenes[scene + 1], scenes[scene + 1].beats[0]];
  }

  /** @param {Show} show */
  load(show) {
    const first = !this.whole;
    if (!first && show.language === this.whole.language) return this.restyle();
    this.stage.send = () => {}; // every run is here already
    const { origin, view, guided } = (this.whole = { .../** @type {LectureShow} */ (show) });
    Object.assign(images, this.whole.images);
    if (first && view?.scene) this.goal = { scene: view.scene, beat: (view.beat ?? 1) - 1 };
    if (origin && !guided) prefer("teaching", true);
    this.feed?.stop();
    this.feed = origin && new Feed(this, this.whole);
    if (this.feed) this.feed.start();
    else this.refresh();
  }

  /** Takes up what the feed now holds. The picture stays unless its own scene has changed. */
  refresh() {
    const { feed, whole, goal } = this;
    if (feed) {
      const { title, credit, guided } = feed.outline;
      Object.assign(whole, {
        title,
        credit,
        guided,
        scenes: feed.scenes.map((each) => this.dressed(each)),
      });
    }
    const named = whole.scenes.findIndex(({ id }) => id.toLowerCase() === goal.scene.toLowerCase());
    const numbered = whole.scenes[Number(goal.scene) - 1] && Number(goal.scene) - 1;
    const index =
      named >= 0 ? named : (numbered ?? Math.min(this.position.scene, whole.scenes.length - 1));
    if (whole.scenes[index] === this.#shown) this.position.scene = index;
    else this.show(index, goal.beat, !this.#shown?.pictures[0].runs.length && !goal.beat, true);
    if (this.#asked && !this.pending) {
      const { layers, ...rest } = this.#asked;
      this.stage.look({ ...rest, why: undefined, layers: { ...this.stage.layers, ...layers } });
      this.#asked = undefined;
    }
    this.stage.repaint();
  }

  /**
   * What it does not name is as the script has it.
   * @param {Viewpoint} view
   * @param {boolean} [isWhole]
   */
  look({ scene, beat = 1, ...rest }, isWhole = false) {
    const goal = { scene: scene ?? this.goal.scene, beat: scene ? beat - 1 : this.goal.beat };
    const isThere = this.#isOpening || (!isWhole && same(goal, this.goal));
    this.#isOpening = false;
    if (!isThere) {
      this.leaveSlider();
      [this.goal, this.#shown, this.#view] = [goal, undefined, []];
    }
    this.#asked = rest;
    this.refresh();
  }

  /**
   * @param {number} scene
   * @param {number} beat
   * @param {boolean} [forward] Whether the beat may play up to its step.
   */
  go(scene, beat, forward = true) {
    this.leaveSlider();
    this.show(scene, beat, forward);
    if (!this.whole.editing) scrollerOf(this.root).scrollTo(0, 0);
  }

  /**
   * A reader alone need not wait for the answer.
   * @param {number} choice
   */
  choose(choice) {
    this.chosen.set(this.question, choice);
    const following = this.scene.beats[this.position.beat + 1];
    if (this.whole.guided && following?.answer !== undefined) this.turn(1);
  }

  /**
   * @param {number} scene
   * @param {number} beat
   * @param {boolean} forward
   * @param {boolean} [gently] A view that the script has not changed stays as the reader has it.
   */
  show(scene, beat, forward, gently = false) {
    const { stage, whole } = this;
    const { timeline } = stage;
    const built = stage.why.built;
    const [before, from, chosen, old] = [stage.show?.runs, timeline.step, stage.chosen, this.#view];
    this.position = { scene, beat: clamp(beat, 0, whole.scenes[scene].beats.length - 1) };
    const { id } = (this.#shown = this.scene);
    if (id) this.goal = { scene: id, beat: this.pending ? beat : this.position.beat };
    const { runs, sweep, reference, table, flipped, links } = this.picture;
    const { layers, zoom, step, phase, play, panels, turn, build, stop: scripted } = this.beat;
    const asking = { cutoff: this.beat.cutoff, counted: this.beat.counted, ask: this.beat.point };
    this.#view = [
      id,
      zoom,
      turn,
      this.beat.beat,
      layers,
      step,
      phase,
      links,
      sweep?.key,
      runs.length,
      build,
      scripted,
      asking,
    ];
    stage.dial.go(stage.chosen);
    stage.panels = panels;
    stage.why.key = panels.find((name) => name in WHY_PICTURES) ?? "";
    super.load({ ...whole, runs, sweep, reference, table, flipped, frame: id });
    stage.cameras.weights ??= weightsBox(this.scene);
    if (gently && same(old, this.#view)) {
      if (sweep) stage.chosen = chosen;
      return;
    }
    stage.layers = this.#scriptedLayers;
    stage.look(asking);
    if (!same(old.slice(0, 2), [id, zoom])) stage.cameras.plane = zoom ?? undefined;
    const stays = before === runs;
    stage.asked = { text: this.recall("asked", this.sample), word: this.beat.word };
    const left = sweep?.stops.indexOf(this.recall(this.slider, "")) ?? -1;
    const stop = left >= 0 ? left : (scripted ?? -1);
    if (stop >= 0) {
      stage.chosen = stop;
      timeline.resize(stage.run.steps, false);
    }

    const target = Math.min(step, timeline.steps);
    const slides = stays && forward && stop >= 0 && stop !== chosen;
    if (forward && play && !slides) timeline.playTo(stays ? from : 0, target, play);
    else timeline.seek(target, stays && !slides && Math.abs(target - from) === 1 ? from : target);
    timeline.phase = target < timeline.steps ? phase : 0;
    if (slides) {
      stage.dial.go(chosen);
      stage.dial.go(stop, 1000 * (play || SLIDE_SECONDS));
    }

    const goesOn = forward && old[0] === id;
    if (!same([old[0], old[2]], [id, turn])) stage.why.turnTo(turn, goesOn);
    const [parts, total] = [build ?? Infinity, WHY_PICTURES[stage.why.key]?.parts(stage) ?? 0];
    stage.why.build(parts, total, goesOn ? Math.min(built, parts) : parts);
  }

  get #scriptedLayers() {
    return this.beat.layers ? only(this.beat.layers) : { ...this.beat.switched };
  }

  /** Under this name, a slider that was moved by hand stays so until the script moves it. */
  get slider() {
    return `stop ${[this.beat.picture, this.beat.stop].join(" ").trim()}`;
  }

  fit() {
    this.stage.why.turnTo(this.beat.turn);
    this.stage.cameras = { plane: this.beat.zoom ?? undefined, weights: weightsBox(this.scene) };
  }

  /** Puts the step, layers, zoom and slider back as the beat has them. */
  restore() {
    this.leave(this.slider, undefined);
    this.show(this.position.scene, this.position.beat, false);
    this.fit();
  }

  /**
   * A scene that is on its way is not skipped by an eager clicker.
   * @param {1 | -1} direction
   */
  turn(direction) {
    const { scene, beat } = this.position;
    if (this.pending && direction > 0 && !this.feed?.offline) return;
    if (this.scene.beats[beat + direction]) this.go(scene, beat + direction, direction > 0);
    else if (this.whole.scenes[scene + direction]) {
      this.go(scene + direction, direction > 0 ? 0 : Infinity, direction > 0);
    }
  }

  /** @returns {Record<string, unknown>} */
  get place() {
    this.leaveSlider();
    const [chosen, left] = [this.chosen, this.#left].map((map) => Object.fromEntries(map));
    const [scene, beat] = [this.goal.scene, Math.min(this.goal.beat, 999)];
    return { scene, beat, view: this.#strayed, made: { chosen, left } };
  }

  /**
   * @param {any} place
   * @param {boolean} [staysPut]
   */
  resume(place, staysPut = false) {
    const numbers = Object.entries(like(place.made?.chosen, {})).filter(([, k]) =>
      Number.isInteger(k),
    );
    this.chosen = new Map(numbers);
    this.#left = new Map(Object.entries(like(place.made?.left, {})));
    const { scene, beat } = this.position;
    const isKept = !staysPut && typeof place.scene === "string";
    const view = this.#asked ?? (staysPut ? this.#strayed : like(place.view, {}));
    const index = isKept ? this.whole.scenes.findIndex(({ id }) => id === place.scene) : -1;
    const goal = isKept ? { scene: place.scene, beat: Math.round(like(place.beat, 0)) } : this.goal;
    if (index >= 0) this.show(index, goal.beat, false);
    else if (this.feed?.isOpen === false) this.goal = goal;
    else this.show(scene, this.pending ? this.goal.beat : beat, this.stage.timeline.playing);
    this.#asked = view;
    this.refresh();
    this.rebuild();
  }

  /** @returns {Record<string, number>} */
  get hooks() {
    const [{ scene, beat }, { feed }] = [this.position, this];
    const loading = !feed || feed.offline ? 0 : feed.missing.length + Number(!feed.isOpen);
    const scenes = feed?.outline.entries.length ?? this.whole.scenes.length;
    return { ...super.hooks, scene: scene + 1, scenes, beat: beat + 1, loading };
  }

  /** @param {string} query */
  #inLanguage(query) {
    const { language } = this.whole;
    return [query, language !== "en" && `lang=${language}`].filter(Boolean).join("&");
  }

  /**
   * How the picture differs from what the script has put there.
   * @returns {Viewpoint}
   */
  get #strayed() {
    const { stage, beat } = this;
    if (!stage.run || this.pending) return {};
    const [{ step, steps, playing }, { zoom, turn }] = [stage.timeline, viewpointOf(stage)];
    const scripted = this.#scriptedLayers;
    const switched = OPTIONAL.map(({ key }) => key).filter(
      (key) => stage.shows(key) !== (scripted[key] ?? stage.usuallyShows(key, false)),
    );
    return {
      ...(!playing && !stage.dial.isMoving && step !== Math.min(beat.step, steps) && { step }),
      ...(zoom && !same(zoom, beat.zoom) && { zoom }),
      ...(turn?.length && !same(turn, beat.turn.map(Math.round)) && { turn }),
      layers: Object.fromEntries(switched.map((key) => [key, stage.shows(key)])),
    };
  }

  /**
   * The query that opens the lecture at this place.
   * @param {Viewpoint} [view]
   * @param {string} [deck]
   */
  lectureQuery(view = {}, deck = this.whole.origin?.name) {
    const { scene, beat } = this.goal;
    const link = new URLSearchParams(deck && !["talk", "start"].includes(deck) ? { deck } : {});
    if (deck === MINE && this.work) link.set("work", this.work);
    const query = queryOf(
      { ...view, scene, beat: view.beat ?? (beat < Infinity ? beat + 1 : 1) },
      String(link),
    );
    return this.whole.link ? this.#inLanguage(query) : query;
  }

  get query() {
    return this.lectureQuery(this.#strayed);
  }

  /**
   * The Playground's address for an experiment; none where there is no server.
   * @param {string} query
   */
  playground(query) {
    const page = new URLSearchParams(query).has("corpus") ? "words" : "playground";
    return this.whole.link ? addressFor(page, this.#inLanguage(query)) : undefined;
  }

  /**
   * The Playground's address for the k-th run on screen, as it now stands.
   * @param {number} k
   */
  playgroundOf(k) {
    const { stage, picture } = this;
    const link = picture.links[stage.run?.dragged ? stage.chosen : k];
    if (!link) return undefined;
    const query = new URLSearchParams(link);
    if (WHY_PICTURES[stage.why.key]?.suits(stage.runs[k])) query.set("why", stage.why.key);
    if (picture.sweep?.key) query.set(picture.sweep.key, picture.sweep.stops[stage.chosen]);
    query.set("step", String(stage.stepOf(stage.runs[k])));
    return this.playground(String(query));
  }
}
