// A number on its way to another.

import { clamp } from "./format.js";

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Eased {
  #from = 0;
  #start = 0;
  #length = 0;

  /** @param {number} value */
  constructor(value) {
    this.value = this.target = value;
  }

  get isMoving() {
    return this.value !== this.target;
  }

  /**
   * @param {number} target
   * @param {number} [milliseconds] Without them it is there at once.
   */
  go(target, milliseconds = 0) {
    [this.#from, this.#start, this.#length] = [this.value, performance.now(), milliseconds];
    this.target = target;
    if (!milliseconds || prefersStill()) this.value = target;
  }

  /** Moves on to the present. Returns whether more frames are needed. */
  tick() {
    if (!this.isMoving) return false;
    const share = clamp((performance.now() - this.#start) / this.#length, 0, 1);
    const smooth = share * share * (3 - 2 * share);
    this.value = share < 1 ? this.#from + (this.target - this.#from) * smooth : this.target;
    return this.isMoving;
  }
}
