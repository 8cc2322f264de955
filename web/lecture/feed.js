// Fetches a deck's scenes in turn, nearest first, and again when they are edited.

/** @import { Table } from "../deck/document.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Press, Entry, LectureShow, Origin, Outline, Slide } from "../core/types.js" */
import { Refusal } from "../core/backend.js";
import { unpack } from "../core/payload.js";
import { MINE, filesOf, inLanguage, same } from "../deck/document.js";
import { ask } from "../deck/server.js";
import { ownStore } from "../deck/store.js";
import { images } from "./images.js";

const RETRY_MS = 1500;
// Whoever saves the file is at the server. A hall of students need not ask as often.
const watchInterval = () => (/^(localhost|127\.|\[::1)/.test(location.hostname) ? 300 : 5000);

/** @type {Press} */
const NO_BEAT = {
  ...{
    beat: 0,
    picture: 0,
    panels: [],
    layers: [],
    switched: {},
    zoom: null,
    turn: [],
    build: null,
    stop: null,
    stats: [],
    ...{ cutoff: 0, counted: "held_out", point: [] },
    choices: [],
  },
  ...{ formula: "", word: "", image: "", alt: "", say: "", step: 0, phase: 0, play: 0 },
};

/**
 * Stands in for a scene that has not come.
 * @type {(entry: Partial<Entry>, problems?: string[]) => Slide}
 */
export function blank({ id = "", headline = "", chapter = "" }, problems = []) {
  return {
    ...{
      id,
      headline,
      chapter,
      pages: "",
      notes: "",
      correction: "",
      sample: "",
      minutes: 0,
      problems,
    },
    ...{ words: [], table: [], listing: [], task: "", images: [], typeset: [], remarks: [] },
    ...{ pictures: [{ runs: [], links: [] }], beats: [{ ...NO_BEAT }] },
  };
}

/** @param {Slide} scene */
const isBroken = ({ problems, pictures }) => problems.length > 0 && !pictures[0].runs.length;

export class Feed {
  /** @type {Outline} */
  outline = { title: "", credit: "", guided: false, problem: "", hidesNotes: false, entries: [] };
  /** Whether the last request had no answer. */
  offline = false;
  /**
   * By id. An edited scene stays until its successor has come; one that has no key never came.
   * @type {Map<string, {key: string, scene: Slide}>}
   */
  #held = new Map();
  #none = blank({});
  #working = false;
  #stopped = new AbortController();
  #lecture;
  #origin;
  #language;

  /**
   * @param {Cursor} lecture
   * @param {LectureShow} show
   */
  constructor(lecture, { origin, scenes, language }) {
    this.#lecture = lecture;
    this.#origin = /** @type {Origin} */ (origin);
    this.#language = language;
    for (const scene of scenes) {
      const key = origin?.outline?.entries.find(({ id }) => id === scene.id)?.key ?? "";
      this.#held.set(scene.id, { key, scene });
    }
  }

  start() {
    const [{ name, outline, watched }, { signal }] = [this.#origin, this.#stopped];
    if (name === MINE)
      ownStore().addEventListener("change", () => this.#take(this.#own), { signal });
    this.#take(outline ?? this.#own);
    if (watched) this.#watch();
  }

  stop() {
    this.#stopped.abort();
  }

  /** Never empty. */
  get scenes() {
    const scenes = this.outline.entries.map(({ id }) => this.#held.get(id)?.scene ?? this.#none);
    return scenes.length ? scenes : [this.#none];
  }

  /** Those that are yet to come, or to come again. */
  get missing() {
    return this.outline.entries.filter(({ id, key }) => this.#held.get(id)?.key !== key);
  }

  get isOpen() {
    return this.#origin.name !== MINE || ownStore().loaded;
  }

  /** @param {Slide} scene */
  lacks({ id }) {
    return !this.#held.get(id)?.key;
  }

  /** @returns {Outline} */
  get #own() {
    const { deck } = ownStore();
    const words = (/** @type {unknown} */ value) => String(inLanguage(value, this.#language) ?? "");
    const entries = deck.scene.map((scene) => {
      const sizes = Object.values(filesOf([scene], deck.files)).map(({ length }) => length);
      const [headline, chapter] = [scene.headline, scene.chapter].map(words);
      return { id: scene.id, key: JSON.stringify([scene, sizes]), headline, chapter };
    });
    const [title, credit] = [deck.title, deck.credit].map(words);
    return {
      title,
      credit,
      guided: deck.style === "guided",
      problem: "",
      hidesNotes: false,
      entries,
    };
  }

  /** @param {Outline} outline */
  #take(outline) {
    this.outline = outline;
    const held = (/** @type {Entry} */ entry) =>
      this.#held.get(entry.id) ?? { key: "", scene: blank(entry) };
    this.#held = new Map(outline.entries.map((entry) => [entry.id, held(entry)]));
    this.#lecture.refresh();
    this.#work();
  }

  async #watch() {
    while (!this.#stopped.signal.aborted) {
      await new Promise((done) => setTimeout(done, this.offline ? RETRY_MS : watchInterval()));
      if (document.hidden || !this.#lecture.root.isConnected) continue;
      const reply = await ask(this.#origin.name, "outline", { lang: this.#language }).catch(
        () => {},
      );
      const outline = await reply?.json().catch(() => {});
      this.offline = !outline;
      if (outline && !this.#stopped.signal.aborted && !same(outline, this.outline))
        this.#take(outline);
    }
  }

  async #work() {
    if (this.#working) return;
    this.#working = true;
    while (this.missing.length && !this.#stopped.signal.aborted) {
      const { missing, outline } = this;
      const ahead = outline.entries.slice(this.#lecture.position.scene);
      const entry = ahead.find((each) => missing.includes(each)) ?? missing[missing.length - 1];
      const scene = await this.#fetch(entry);
      if (this.#stopped.signal.aborted) return;
      this.offline = !scene;
      if (scene) this.#hold(entry, { ...scene, id: entry.id });
      this.#lecture.refresh();
      if (!scene) await new Promise((done) => setTimeout(done, RETRY_MS));
    }
    this.#working = false;
  }

  /**
   * While a formula is half typed, the editor keeps the picture that it had.
   * @param {Entry} entry
   * @param {Slide} scene
   */
  #hold({ id, key }, scene) {
    const old = this.#held.get(id);
    const stays = old?.key && isBroken(scene) && this.#lecture.whole.editing;
    this.#held.set(id, { key, scene: stays ? { ...old.scene, problems: scene.problems } : scene });
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<Slide | undefined>} None without a connection.
   */
  async #fetch(entry) {
    const [{ name }, lang] = [this.#origin, this.#language];
    const deck = name === MINE ? ownStore().deck : undefined;
    /** @type {Table[] | undefined} */
    const scene = deck?.scene.filter(({ id }) => id === entry.id);
    const own = deck && scene && { version: 1, scene, files: filesOf(scene, deck.files) };
    try {
      const query = { lang, scene: entry.id, ...(!own && { stamp: entry.key }) };
      const reply = await ask(name, "scene", query, own);
      /** @type {Slide} */
      const fetched = unpack(new Uint8Array(await reply.arrayBuffer()));
      for (const { name: image, id } of fetched.images) {
        images[id] ??= await (await ask(name, "image", { ...query, image }, own)).text();
      }
      return fetched;
    } catch (error) {
      return error instanceof Refusal ? blank(entry, [error.message]) : undefined;
    }
  }
}
