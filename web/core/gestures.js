// Drags and taps. A finger that moves up or down scrolls the page, and does nothing else.

/** @import { Point } from "./types.js" */
import { el } from "./dom.js";
import { clamp } from "./format.js";

/** @typedef {(pixel: Point, ended: boolean) => void} Follower */

const SLOP = 16; // pixels within which a browser has not yet told a scroll from a tap

/**
 * A mouse begins at once. A finger begins when it turns out to be a tap or a sideways drag, or at
 * once where `grips` says that it has landed on something to be carried.
 * @param {HTMLElement} element
 * @param {(pixel: Point, isTouch: boolean) => Follower} begin
 * @param {(pixel: Point) => boolean} [grips]
 */
export function onDrag(element, begin, grips = () => false) {
  /** @type {{start: Point, last?: Point, follow?: Follower} | null} */
  let press = null;
  /** @type {(event: MouseEvent) => Point} */
  function pixelOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const [start, isTouch] = [pixelOf(event), event.pointerType !== "mouse"];
    element.setPointerCapture(event.pointerId);
    press = { start, follow: !isTouch || grips(start) ? begin(start, isTouch) : undefined };
  });
  const holdPage = (/** @type {Event} */ event) => press?.follow && event.preventDefault();
  element.addEventListener("touchstart", holdPage, { passive: false });
  /** @param {PointerEvent} event */
  function proceed(event) {
    if (!press || !event.isPrimary) return;
    const [pixel, { start }, ended] = [pixelOf(event), press, event.type === "pointerup"];
    const [across, down] = [0, 1].map((k) => Math.abs(pixel[k] - start[k]));
    const isTap = ended && Math.max(across, down) < SLOP;
    if (isTap || (across >= SLOP && across > 2 * down)) press.follow ??= begin(start, true);
    press.follow?.((press.last = pixel), ended);
    if (ended) press = null;
  }
  element.addEventListener("pointermove", proceed);
  element.addEventListener("pointerup", proceed);
  element.addEventListener("pointercancel", () => {
    if (press?.last) press.follow?.(press.last, true); // a drag has to end, but is no click
    press = null;
  });
}

/**
 * A range jumps to a finger as soon as it lands, so on a touch screen this cover takes the finger.
 * @param {HTMLInputElement} range
 */
export function coverOf(range) {
  const cover = el("div", "ml-cover");
  /** @type {Follower} */
  function follow([x], ended) {
    const value = Math.round(Number(range.max) * clamp((x - 7) / (cover.clientWidth - 14), 0, 1));
    if (value !== range.valueAsNumber) {
      range.valueAsNumber = value;
      range.dispatchEvent(new Event("input"));
    }
    if (ended) range.dispatchEvent(new Event("change"));
  }
  onDrag(cover, (start) => (follow(start, false), follow));
  return cover;
}
