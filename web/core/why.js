// How a why picture is being shown: which one, how much of it, and from where.

import { Eased } from "./easing.js";
import { clamp } from "./format.js";

/** Around the upright axis, and above the floor, in degrees. */
export const USUAL_TURN = [-30, 20];
const [PART_MS, LONGEST_MS, TURN_MS] = [1100, 3000, 1500];

export class WhyState {
  /** The why picture that is open, or empty. */
  key = "";
  #parts = new Eased(0);
  #isWhole = true;
  #angles = USUAL_TURN.map((angle) => new Eased(angle));

  /** How many of its parts are drawn; a fraction is a part on its way in. */
  get built() {
    return this.#isWhole && !this.#parts.isMoving ? Infinity : this.#parts.value;
  }

  /**
   * @param {number} parts Infinity for all.
   * @param {number} total
   * @param {number} [from] Grow from so many; otherwise they are there at once.
   */
  build(parts, total, from = parts) {
    const [start, end] = [from, parts].map((count) => Math.min(count, total));
    this.#isWhole = parts === Infinity;
    this.#parts.go(start);
    this.#parts.go(end, clamp(PART_MS * (end - start), 0, LONGEST_MS));
  }

  get turn() {
    return this.#angles.map(({ value }) => value);
  }

  /**
   * @param {number[]} angles None for the usual ones.
   * @param {boolean} [slowly]
   */
  turnTo([around, above] = [], slowly = false) {
    const wanted = [around ?? USUAL_TURN[0], clamp(above ?? USUAL_TURN[1], 0, 90)];
    this.#angles.forEach((angle, k) => {
      // However often it was spun by hand, it goes back the short way.
      if (slowly) angle.go(angle.value + 360 * Math.round((wanted[k] - angle.value) / 360));
      angle.go(wanted[k], slowly ? TURN_MS : 0);
    });
  }

  /** @param {number[]} by */
  turnBy(by) {
    this.turnTo(this.turn.map((angle, k) => angle + by[k]));
  }

  /** Returns whether more frames are needed. */
  tick() {
    return [this.#parts, ...this.#angles].filter((each) => each.tick()).length > 0;
  }
}
