// Keeps the Playground's picture under a moving slider, ahead of Streamlit's slower reruns.

/** @import { Show } from "../core/types.js" */
/** @import { Player } from "../player.js" */
import { unpack } from "../core/payload.js";

export class Preview {
  #player;
  /** The last show from Streamlit, which is what the session holds. */
  #confirmed = /** @type {Show} */ (/** @type {unknown} */ (null));
  /** The addresses of the show that the slider is on, and of the last one fetched. */
  #wanted = "";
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
   * While the slider is ahead, a show from Streamlit waits, or it would pull the picture back.
   * @param {Show} show
   */
  confirm(show) {
    this.#confirmed = show;
    if (!this.#wanted) this.#display(show);
  }

  /**
   * Resolves once the picture has caught up. Values that pass by meanwhile are skipped.
   * @param {string} name
   * @param {string} value
   */
  follow(name, value) {
    const query = `${this.#confirmed.link?.query}&${new URLSearchParams({ to: value })}`;
    this.#wanted = new URL(`preview/${name}?${query}`, document.baseURI).href;
    return (this.#fetching ??= this.#catchUp().finally(() => (this.#fetching = null)));
  }

  /** Goes back to what the session holds. */
  end() {
    this.#wanted = this.#fetched = "";
    // The show that confirms the slider's value may be later in the same batch of messages.
    requestAnimationFrame(() => {
      if (this.#player.stage.show !== this.#confirmed) this.confirm(this.#confirmed);
    });
  }

  async #catchUp() {
    while (this.#wanted !== this.#fetched) {
      const bytes = await fetch((this.#fetched = this.#wanted))
        .then((reply) => (reply.status === 200 ? reply.arrayBuffer() : null))
        .catch(() => null); // Streamlit's header tells of a lost server
      if (bytes && this.#fetched) {
        this.#display({ ...this.#confirmed, ...unpack(new Uint8Array(bytes)) });
      }
    }
  }

  /** @param {Show} show */
  #display(show) {
    this.#player.load(show);
    this.#player.stage.paintNow();
  }
}
