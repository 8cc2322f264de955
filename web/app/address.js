// The address holds the experiment and the view. A change is an entry in the history; a look is not.

/** @import { Lab } from "./lab.js" */
import { addressFor } from "../core/pages.js";
import { ownStore } from "../deck/store.js";

const DELAY_MS = 200; // Browsers ration changes to the address.

export class Address {
  /** The last one that the app has opened or written. Any other is Streamlit's, or the user's. */
  known = "";
  #timer = 0;
  #lab;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  get isBehind() {
    return this.#timer !== 0;
  }

  /** The id of the piece of work that is on screen, if any. */
  get work() {
    const [kind] = this.#lab.reply?.inUse ?? [];
    return kind === "deck" ? ownStore().id : kind ? this.#lab.hand.idOf(kind) : "";
  }

  get #wanted() {
    const { players, client } = this.#lab;
    if (players.current) players.current.work = this.work;
    const link = [client.link, this.work && `work=${this.work}`].filter(Boolean).join("&");
    return addressFor(client.page, players.current?.stage.show ? players.current.query : link);
  }

  /** @param {boolean} [isNewEntry] */
  follow(isNewEntry = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#lab.isSettled || location.href !== this.known) return;
    const address = this.#wanted;
    try {
      // In a frame, Back belongs to the page around it.
      const how = isNewEntry && top === window ? "pushState" : "replaceState";
      if (address !== this.known) history[how](null, "", address);
    } catch {
      // Safari has had its fill of changes for now. The next rest tries again.
    }
    this.known = location.href;
    this.#lab.showBusy();
  }

  followSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.follow(), this.#lab.showBusy()), DELAY_MS);
    this.#lab.showBusy();
  }
}
