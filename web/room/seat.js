// A phone's place in a room: the news, the scenes, and its own answers.

/** @import { RoomScene } from "../core/types.js" */
import { backend } from "../core/backend.js";
import { randomName } from "../work/store.js";
import { VERSION, keep, kept } from "./kept.js";
import { NO_ROUNDS, fetchScene, pause } from "./room.js";
import { Stream } from "./stream.js";

/**
 * `scenes` has each one's id, stamp and furthest press, and `polls` each one's serial and whether it is open.
 * @typedef {{epoch: string, deck: string, scene: string, beat: number, language: string, title: string, scenes: [string, string, number][], polls: Record<string, [number, boolean]>}} News
 */

const [RETRY_MS, GAP_MS] = [1000, 250];

export class Seat {
  /** @type {News | undefined} */
  news;
  /** Why there is no fresh news: "offline", "unknown", "full" or "closed". */
  trouble = "";
  /** The id of the scene on screen. */
  viewed = "";
  /** @type {Map<string, {stamp: string, scene?: RoomScene}>} */
  #scenes = new Map();
  /** @type {Map<string, {epoch: string, status: "counted" | "late"}>} What became of each answer. */
  #fates = new Map();
  #isSending = false;
  /** @type {{version: number, code: string, device: string, answers: Record<string, {serial: number, answer: number[]}>}} */
  #own;
  #changed;
  #stream;

  /**
   * @param {string} code
   * @param {() => void} changed
   */
  constructor(code, changed) {
    const old = kept("seat");
    const fresh = { version: VERSION, code, device: randomName(12), answers: {} };
    this.#own = old?.code === code ? old : fresh;
    this.#changed = changed;
    // Two tabs of one browser are one device.
    addEventListener("storage", () => {
      if (kept("seat")?.code === code) this.#own = kept("seat");
      changed();
    });
    this.#stream = new Stream(`room/${code}/events`, (news) => this.#heard(news));
    this.#stream.connect();
  }

  leave() {
    this.#stream.stop();
  }

  /** @param {any} news */
  #heard(news) {
    this.trouble = news.isOver ? "closed" : (news.refusal ?? "");
    if (news.epoch) {
      if (!this.news) keep("seat", this.#own);
      this.news = news;
      this.#sendAll();
    }
    this.#changed();
  }

  /**
   * The last version that has come. A newer one is fetched if there is one.
   * @param {string} id
   */
  scene(id) {
    const [key, [, stamp = ""] = []] = [this.#key(id), this.news?.scenes.find(([n]) => n === id)];
    const held = this.#scenes.get(key) ?? { stamp: "" };
    this.#scenes.set(key, held);
    if (stamp && held.stamp !== stamp && !this.trouble) {
      held.stamp = stamp;
      fetchScene(this.#own.code, { id, stamp })
        .then((scene) => held.stamp === stamp && (held.scene = scene))
        .catch(() => pause(RETRY_MS).then(() => (held.stamp = "")))
        .then(this.#changed);
    }
    return held.scene;
  }

  /** @param {string} id */
  known(id) {
    return this.#scenes.get(this.#key(id))?.scene;
  }

  /** @param {(string | number)[]} parts */
  #key(...parts) {
    return [this.news?.deck, ...parts].join("/");
  }

  /** @param {number} press */
  asking(press) {
    const [, isOpen = false] = this.news?.polls[this.#key(this.viewed, press)] ?? [];
    const rounds = (!isOpen && this.known(this.viewed)?.results[press]) || NO_ROUNDS;
    return { isOpen: isOpen && this.trouble !== "closed", rounds };
  }

  /** @param {string} key */
  #answerTo(key) {
    const own = this.#own.answers[key];
    return own && own.serial === this.news?.polls[key]?.[0] ? own : undefined;
  }

  /** @param {number} press */
  mine(press) {
    return this.#answerTo(this.#key(this.viewed, press))?.answer;
  }

  /** @param {number} press */
  statusOf(press) {
    const fate = this.#fates.get(this.#key(this.viewed, press));
    return this.mine(press) ? (fate?.status ?? "sending") : "";
  }

  /** @type {(press: number, answer: number[]) => void} */
  send(press, answer) {
    const key = this.#key(this.viewed, press);
    if (!this.news || !this.asking(press).isOpen) return;
    this.#own.answers[key] = { serial: this.news.polls[key][0], answer };
    this.#fates.delete(key);
    keep("seat", this.#own);
    this.#sendAll();
  }

  /** A room that was made again is told every answer again. */
  get #unsent() {
    const isUnsent = (/** @type {string} */ key) =>
      this.#fates.get(key)?.epoch !== this.news?.epoch;
    return Object.keys(this.#own.answers).findLast((key) => this.#answerTo(key) && isUnsent(key));
  }

  async #sendAll() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let poll; (poll = this.#unsent) && !this.trouble; ) {
      const [{ code, device, answers }, epoch = ""] = [this.#own, this.news?.epoch];
      const sent = answers[poll];
      const body = JSON.stringify({ device, poll, ...sent });
      const { status } = await backend
        .fetch(`room/${code}/answer`, { method: "POST", body })
        .catch(() => ({ status: 0 }));
      const isSettled = [204, 400, 409].includes(status);
      if (isSettled && sent === this.#own.answers[poll])
        this.#fates.set(poll, { epoch, status: status === 204 ? "counted" : "late" });
      if (status === 404) this.#stream.connect();
      this.#changed();
      await pause(isSettled ? GAP_MS : RETRY_MS);
    }
    this.#isSending = false;
  }
}
