// The tab's side of `answer`: a link, the gestures made since, and one request at a time.

/** @import { Reply } from "../core/types.js" */
/** @import { Hand } from "../work/hand.js" */
/** @import { Wait } from "./server.js" */
import { Refusal } from "../core/backend.js";
import { Busy, ask } from "./server.js";

/** @typedef {{id: string, value?: any, held?: boolean}} Action */
/** @typedef {{trouble?: "waiting" | "busy", progress?: Wait, seconds?: number}} Status */
/**
 * @typedef {object} Listener
 * @property {() => {language: string} & Record<string, unknown>} context What else a request says.
 * @property {(reply: Reply, actions: Action[]) => void} answered
 * @property {(reply: Reply) => void} previewed
 * @property {(words: string) => void} refused
 * @property {(status: Status) => void} waited
 */

const STALE_MS = 600; // after which a request that has been overtaken is given up
const RETRY_MS = 1000;
const MOST_ACTIONS = 50; // as in `service.py`

/** A later gesture of the same name holds a whole state, and so replaces the one before it. */
const nameOf = (/** @type {Action} */ { id, value }) => (id === "flip" ? `flip ${value.row}` : id);

export class Client {
  page = "";
  link = "";
  /**
   * Those that the link does not hold yet. They wait out a lost connection.
   * @type {Action[]}
   */
  actions = [];
  #isCancelled = false;
  #isWanted = false;
  #isWorking = false;
  #asking = new AbortController();
  #hand;
  #listener;

  /**
   * @param {Hand} hand
   * @param {Listener} listener
   */
  constructor(hand, listener) {
    this.#hand = hand;
    this.#listener = listener;
  }

  get isIdle() {
    return !this.#isWorking;
  }

  /** @param {string} id */
  awaits(id) {
    return this.actions.some((action) => action.id === id);
  }

  /** Whatever was on its way is no longer wanted. */
  stop() {
    [this.actions, this.#isWanted] = [[], false];
    this.#asking.abort();
  }

  /**
   * @param {string} page
   * @param {string} link
   * @param {Action[]} [actions]
   * @param {boolean} [isCancelled] Whether to do without the run.
   */
  open(page, link, actions = [], isCancelled = false) {
    this.stop();
    Object.assign(this, { page, link, actions });
    this.#isCancelled = isCancelled;
    this.#work();
  }

  /** @param {Action} action */
  act(action) {
    const actions = this.actions.filter(({ held }) => !held);
    const last = actions.at(-1);
    if (last && nameOf(last) === nameOf(action) && !action.held) actions.pop();
    this.actions = [...actions, action];
    this.#isCancelled &&= action.id === "refresh";
    this.#work();
  }

  async #work() {
    this.#isWanted = true;
    if (this.#isWorking) return;
    this.#isWorking = true;
    this.#listener.waited({});
    let preview = () => {};
    while (this.#isWanted) {
      const actions = this.actions.slice(0, MOST_ACTIONS);
      this.#isWanted = actions.length < this.actions.length;
      const coming = this.#ask(actions);
      preview(); // while Python works on the next
      preview = () => {};
      const reply = await coming;
      if (reply && actions.some(({ held }) => held)) {
        preview = () => this.actions.length && this.#listener.previewed(reply);
      } else if (reply) {
        this.actions = this.actions.filter((action) => !actions.includes(action));
        [this.page, this.link] = [reply.page, reply.link];
        this.#listener.answered(reply, actions);
      }
    }
    preview();
    this.#isWorking = false;
    this.#listener.waited({});
  }

  /**
   * @param {Action[]} actions
   * @returns {Promise<Reply | undefined>}
   */
  async #ask(actions) {
    const [listener, start] = [this.#listener, performance.now()];
    const { signal } = (this.#asking = new AbortController());
    const { page, link } = this;
    const message = { ...listener.context(), page, link, actions, isCancelled: this.#isCancelled };
    const watch = setInterval(() => this.#isWanted && this.#asking.abort(), STALE_MS);
    /** @param {Wait} [progress] */
    const report = (progress) =>
      listener.waited({ progress, seconds: Math.round((performance.now() - start) / 1000) });
    try {
      const reply = await ask(message, this.#hand, signal, report);
      listener.waited({});
      return signal.aborted ? undefined : reply;
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refusal) {
        this.actions = this.actions.filter((action) => !actions.includes(action));
        return void listener.refused(error.message);
      }
      clearInterval(watch);
      listener.waited({ trouble: error instanceof Busy ? "busy" : "waiting" });
      await new Promise((done) => setTimeout(done, RETRY_MS * (0.5 + Math.random())));
      this.#isWanted ||= !signal.aborted;
    } finally {
      clearInterval(watch);
    }
  }
}
