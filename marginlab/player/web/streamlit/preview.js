// Keeps a page's picture under a moving slider, ahead of Streamlit's slower reruns.

/** @import { Show } from "../core/types.js" */
/** @import { Player } from "../player.js" */
import { unpack } from "../core/payload.js";

/** @typedef {{name: string, slot: number}} Owner A parameter, and which learner's it is. */

const STALE_MS = 600; // after which a picture that is no longer wanted is given up
const RETRY_MS = 1000;

export class Preview {
  #player;
  /** The last show from Streamlit, which is what the session holds. */
  #confirmed = /** @type {Show} */ (/** @type {unknown} */ (null));
  /** @type {Owner & {value: string} | null} */
  #leader = null;
  #fetched = "";
  /** @type {Promise<void> | null} */
  #fetching = null;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** The server makes previews from the link alone. */
  get possible() {
    return Boolean(this.#confirmed.previews && this.#confirmed.link?.whole);
  }

  /**
   * While a slider leads, a show from Streamlit waits, or it would pull the picture back.
   * @param {Show} show
   */
  confirm(show) {
    this.#confirmed = show;
    if (!this.#leader) this.#display(show);
  }

  /**
   * Resolves once the picture has caught up. Values that pass by meanwhile are skipped.
   * @param {Owner} owner
   * @param {string} value
   */
  follow(owner, value) {
    this.#leader = { ...owner, value };
    return (this.#fetching ??= this.#catchUp().finally(() => (this.#fetching = null)));
  }

  /**
   * The session has answered this slider. Another may have taken the lead meanwhile.
   * @param {Owner} owner
   */
  end({ name, slot }) {
    const isLeading = this.#leader?.name === name && this.#leader.slot === slot;
    if (isLeading) [this.#leader, this.#fetched] = [null, ""];
    // The show that confirms the slider's value may be later in the same batch of messages.
    requestAnimationFrame(() => {
      const { stage, root } = this.#player;
      if (this.#leader) this.follow(this.#leader, this.#leader.value);
      else if (stage.show !== this.#confirmed || root.dataset.refusal)
        this.confirm(this.#confirmed);
    });
  }

  get #wanted() {
    if (!this.#leader) return "";
    const [{ name, slot, value: to }, { link, page = "" }] = [this.#leader, this.#confirmed];
    const query = `${link?.query}&${new URLSearchParams({ page, slot: String(slot), to })}`;
    return new URL(`preview/${name}?${query}`, document.baseURI).href;
  }

  async #catchUp() {
    while (this.#wanted !== this.#fetched) {
      const reply = await this.#replyTo((this.#fetched = this.#wanted));
      if (!reply || !this.#fetched) continue;
      if (reply.refusal) this.#player.root.dataset.refusal = reply.refusal;
      else this.#display({ ...this.#confirmed, ...reply });
    }
  }

  /** @param {string} address */
  async #replyTo(address) {
    const asking = new AbortController();
    const watch = setInterval(() => this.#wanted === address || asking.abort(), STALE_MS);
    try {
      for (;;) {
        const answer = await fetch(address, { signal: asking.signal });
        if (answer.status !== 503) return unpack(new Uint8Array(await answer.arrayBuffer()));
        await new Promise((done) => setTimeout(done, RETRY_MS));
      }
    } catch {
      return null; // Streamlit's header tells of a lost server
    } finally {
      clearInterval(watch);
    }
  }

  /** @param {Show} show */
  #display(show) {
    delete this.#player.root.dataset.refusal;
    this.#player.load(show);
    this.#player.stage.paintNow();
  }
}
