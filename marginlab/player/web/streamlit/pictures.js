// Fetches a page's picture: the one that its session names, or the one under a moving slider.

/** @import { Run, Show } from "../core/types.js" */
/** @import { Stamp } from "./tab.js" */
import { unpack } from "../core/payload.js";

/** @typedef {Partial<Show> & {refusal?: string, alone?: Run}} Reply From `picture_routes.py`. */

const STALE_MS = 600; // after which a picture that is no longer wanted is given up
const RETRY_MS = 1000;

export class Pictures {
  #root;
  #display;
  /** The last show from the session. It names its picture, and seldom brings it. */
  #confirmed = /** @type {Show & Stamp} */ (/** @type {unknown} */ (null));
  /**
   * What sliders have set since, and the number of the message that tells the session.
   * @type {Map<string, {value: string, number: number}>}
   */
  #changes = new Map();
  /** @type {Reply} */
  #last = {};
  #answered = "";
  /** @type {Promise<void> | null} */
  #fetching = null;

  /**
   * @param {HTMLElement} root The player's.
   * @param {(show: Show & Stamp, isSliding: boolean) => void} display
   */
  constructor(root, display) {
    this.#root = root;
    this.#display = display;
  }

  get canChange() {
    return Boolean(this.#confirmed.picture);
  }

  /** Whether the page around the picture has to change with it. */
  get needsRerun() {
    return Boolean(this.#confirmed.advised || this.#last.advised || this.#root.dataset.refusal);
  }

  /** Whether the session's own picture has yet to come. */
  get isBehind() {
    return !this.#changes.size && Boolean(this.#wanted);
  }

  /** @param {Show & Stamp} show */
  confirm(show) {
    this.#confirmed = show;
    for (const [owner, { number }] of this.#changes) {
      if (number <= show.heard) this.#changes.delete(owner);
    }
    this.#update();
  }

  /**
   * Resolves once the picture has caught up. Values that pass by meanwhile are skipped.
   * @param {string} owner `SLOT.NAME`
   * @param {string} value
   * @param {number} number None while the slider is held.
   */
  follow(owner, value, number = Infinity) {
    this.#changes.set(owner, { value, number });
    return this.#update();
  }

  /** @param {string} owner Of a slider that has gone while it was held. */
  letGo(owner) {
    if (this.#changes.get(owner)?.number !== Infinity) return;
    this.#changes.delete(owner);
    this.#update();
  }

  /** Empty if the picture is at hand. */
  get #wanted() {
    const { picture, runs, sweep } = this.#confirmed;
    const changes = [...this.#changes].map(([owner, { value }]) => ["set", `${owner}.${value}`]);
    const isHeld = [...this.#changes.values()].some(({ number }) => number === Infinity);
    if (sweep && isHeld) changes.push(["alone", "1"]);
    if (picture && changes.length) return `${picture}&${new URLSearchParams(changes)}`;
    return runs || picture === this.#last.picture ? "" : (picture ?? "");
  }

  #update() {
    if (this.#confirmed.picture) this.#root.dataset.loading = String(+this.isBehind);
    if (this.#wanted) return (this.#fetching ??= this.#catchUp());
    this.#answered = "";
    this.#show(this.#confirmed.runs ? this.#confirmed : { ...this.#last, ...this.#confirmed });
  }

  async #catchUp() {
    let drawing = () => {};
    await null; // so that `#fetching` is set before it is cleared
    for (let address; (address = this.#wanted) && address !== this.#answered; ) {
      if (!this.#root.isConnected) break; // its page was left, and will confirm again
      const named = address === this.#confirmed.picture && { picture: address };
      const coming = this.#replyTo(address);
      drawing(); // while the server works on the next
      const reply = await coming;
      if (reply) this.#answered = address;
      if (reply?.runs) this.#last = { ...reply, ...named };
      drawing = () => reply && this.#draw(reply);
    }
    this.#fetching = null;
    drawing();
  }

  /** @param {Reply} reply */
  #draw(reply) {
    if (!this.#wanted) this.#update();
    else if (reply.refusal) this.#root.dataset.refusal = reply.refusal;
    else if (this.#changes.size) {
      const { alone, ...whole } = reply;
      const show = { ...this.#confirmed, ...(alone && !this.#confirmed.runs ? this.#last : whole) };
      if (alone) show.runs = show.runs.with(show.sweep?.chosen ?? 0, alone);
      this.#show(show, Boolean(alone));
    }
  }

  /**
   * @param {Show & Stamp} show
   * @param {boolean} isPartial Whether the other runs of its sweep are from before the change.
   */
  #show(show, isPartial = false) {
    delete this.#root.dataset.refusal;
    this.#root.toggleAttribute("data-partial", isPartial);
    this.#display(show, this.#changes.size > 0);
  }

  /**
   * It tries again while the server is busy or lost. Streamlit's header tells of the second.
   * @param {string} address
   * @returns {Promise<Reply | undefined>}
   */
  async #replyTo(address) {
    const asking = new AbortController();
    const watch = setInterval(() => this.#wanted === address || asking.abort(), STALE_MS);
    try {
      const answer = await fetch(new URL(address, document.baseURI), { signal: asking.signal });
      if (!answer.ok) throw new Error(answer.statusText);
      return unpack(new Uint8Array(await answer.arrayBuffer()));
    } catch {
      const pause = asking.signal.aborted ? 0 : RETRY_MS * (0.5 + Math.random());
      await new Promise((done) => setTimeout(done, pause));
    } finally {
      clearInterval(watch);
    }
  }
}
