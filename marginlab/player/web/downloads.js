// The Export menu's buttons, and saving the file that comes back.

/** @import { Player } from "./player.js" */
import { el } from "./core/dom.js";

/** @typedef {{kind: string, label: string, help: string, endings: string[]}} Offer */

const KEEP_FILE_MS = 60_000;

/**
 * What only the browser knows about the picture.
 * @param {Player} player
 */
export function screenOf({ stage, root }) {
  return {
    step: stage.timeline.step,
    layers: stage.shownLayers,
    camera: stage.cameras.plane ?? null,
    why: stage.why.key,
    turn: stage.why.turn,
    move: !stage.timeline.isOver,
    dark: root.dataset.theme === "dark",
  };
}

/**
 * @param {Offer[]} offers
 * @param {(kind: string, ending: string) => void} order
 */
export function offerList(offers, order) {
  const rows = offers.map(({ kind, label, help, endings }) => {
    const buttons = endings.map((ending) => {
      const name = ending.toUpperCase();
      const onclick = () => order(kind, ending);
      return el("button", { type: "button", "aria-label": `${label}: ${name}`, onclick }, name);
    });
    return el("div", { title: help }, el("span", {}, label), ...buttons);
  });
  return el("div", "ml-offers", ...rows);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
