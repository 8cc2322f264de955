// A parameter's slider: the picture follows it by previews where it can, and else by reruns.

/** @import { Dial } from "../parts/slider.js" */
/** @import { Preview } from "./preview.js" */
import { Slider } from "../parts/slider.js";

const HEAD_START_MS = 300; // the longest that a release waits for its preview

export class SidebarSlider {
  #slider = new Slider((value, ended, stop) => this.#report(value, ended, stop < 0));
  element = this.#slider.element;
  #owner = { name: "", slot: 0 };
  #send;
  #previewOnScreen;
  /** @type {Preview | undefined} */
  #leading;
  /** @type {object | null} */
  #unsent = null;

  /**
   * @param {(value: string, ended: boolean) => void} send
   * @param {() => Preview | undefined} previewOnScreen
   */
  constructor(send, previewOnScreen) {
    this.#send = send;
    this.#previewOnScreen = previewOnScreen;
  }

  /**
   * @param {Dial & {name: string, slot: number}} setting
   * @param {boolean} behind Whether it is older than the last value that was sent.
   */
  show(setting, behind) {
    this.#owner = { name: setting.name, slot: setting.slot };
    const settled = !behind && !this.#unsent;
    this.#slider.show(setting, settled);
    if (settled) this.letGo();
  }

  letGo() {
    this.#leading?.end(this.#owner);
    this.#leading = undefined;
  }

  /**
   * @param {string} value
   * @param {boolean} ended
   * @param {boolean} typed Typed text goes straight to the session, which reads and checks it.
   */
  async #report(value, ended, typed) {
    const message = (this.#unsent = { value });
    const preview = this.#previewOnScreen();
    if (preview?.possible && !typed) {
      const caughtUp = (this.#leading = preview).follow(this.#owner, value);
      if (!ended) return;
      // The rerun that a release sets off would hold up its picture.
      await Promise.race([caughtUp, new Promise((done) => setTimeout(done, HEAD_START_MS))]);
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      if (message !== this.#unsent) return;
    }
    this.#unsent = null;
    this.#send(value, ended);
  }
}
