// Keeps the Playground's picture under a moving slider, ahead of Streamlit's slower reruns.

/** @import { Show } from "../core/types.js" */
/** @import { Player } from "../player.js" */
import { unpack } from "../core/payload.js";

export class Preview {
  #player;
  /** The last show from Streamlit, which is what the session holds. */
  #confirmed = /** @type {Show} */ (/** @type {unknown} */ (null));
  /** @type {{name: string, value: string} | null} */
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
   * @param {string} name
   * @param {string} value
   */
  follow(name, value) {
    this.#leader = { name, value };
    return (this.#fetching ??= this.#catchUp().finally(() => (this.#fetching = null)));
  }

  /**
   * The session has answered this slider. Another may have taken the lead meanwhile.
   * @param {string} name
   */
  end(name) {
    if (this.#leader?.name === name) [this.#leader, this.#fetched] = [null, ""];
    // The show that confirms the slider's value may be later in the same batch of messages.
    requestAnimationFrame(() => {
      const { stage, root } = this.#player;
      if (this.#leader) this.follow(this.#leader.name, this.#leader.value);
      else if (stage.show !== this.#confirmed || root.dataset.refusal)
        this.confirm(this.#confirmed);
    });
  }

  get #wanted() {
    if (!this.#leader) return "";
    const { name, value: to } = this.#leader;
    const query = `${this.#confirmed.link?.query}&${new URLSearchParams({ to })}`;
    return new URL(`preview/${name}?${query}`, document.baseURI).href;
  }

  async #catchUp() {
    while (this.#wanted !== this.#fetched) {
      const reply = await fetch((this.#fetched = this.#wanted))
        .then(async (answer) => unpack(new Uint8Array(await answer.arrayBuffer())))
        .catch(() => null); // Streamlit's header tells of a lost server
      if (!reply || !this.#fetched) continue;
      if (reply.refusal) this.#player.root.dataset.refusal = reply.refusal;
      else this.#display({ ...this.#confirmed, ...reply });
    }
  }

  /** @param {Show} show */
  #display(show) {
    delete this.#player.root.dataset.refusal;
    this.#player.load(show);
    this.#player.stage.paintNow();
  }
}
