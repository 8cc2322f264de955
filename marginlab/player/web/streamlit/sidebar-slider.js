// A parameter's slider. The picture follows it at once, and the session when the server has time.

/** @import { Dial } from "../parts/slider.js" */
/** @import { Pictures } from "./pictures.js" */
/** @import { Tab } from "./tab.js" */
import { Slider } from "../parts/slider.js";

const HEAD_START_MS = 300; // the longest that a release waits for its picture

/** @type {Promise<unknown> | null} */
let lull = null;

/** `pages.shared.turns.py` answers when there is one. */
const nextLull = () =>
  (lull ??= fetch(new URL("lull", document.baseURI), { method: "POST" })
    .catch(() => {})
    .finally(() => (lull = null)));

export class SidebarSlider {
  #slider = new Slider((value, ended, stop) => this.#report(value, ended, stop < 0));
  element = this.#slider.element;
  #key = "";
  #owner = "";
  #tab;
  #picturesOnScreen;
  /** @type {Pictures | undefined} */
  #leading;

  /**
   * @param {Tab} tab
   * @param {() => Pictures | undefined} picturesOnScreen
   */
  constructor(tab, picturesOnScreen) {
    this.#tab = tab;
    this.#picturesOnScreen = picturesOnScreen;
  }

  /** @param {Dial & import("./tab.js").Stamp & {name: string, slot: number}} setting */
  show(setting) {
    [this.#key, this.#owner] = [setting.key, `${setting.slot}.${setting.name}`];
    this.#slider.show(setting, !this.#tab.awaits(setting) && !this.#leading);
  }

  letGo() {
    this.#leading?.letGo(this.#owner);
    this.#leading = undefined;
  }

  /**
   * @param {string} value
   * @param {boolean} ended
   * @param {boolean} typed Typed text goes straight to the session, which reads and checks it.
   */
  async #report(value, ended, typed) {
    const [tab, pictures] = [this.#tab, this.#picturesOnScreen()];
    if (typed || !pictures?.canChange) {
      this.letGo();
      return tab.send(this.#key, "set", value, ended);
    }
    this.#leading = ended ? undefined : pictures;
    const number = ended ? tab.hold(this.#key, "set", value) : undefined;
    const caughtUp = pictures.follow(this.#owner, value, number);
    if (!ended) return;
    await Promise.race([caughtUp, new Promise((done) => setTimeout(done, HEAD_START_MS))]);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    if (!pictures.needsRerun) await nextLull();
    tab.flush();
  }
}
