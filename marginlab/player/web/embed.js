// The player where no server runs: alone on a page, or among a notebook's cells.

import { Keep, onLeaving } from "./core/keep.js";
import { unpackPooled } from "./core/pooling.js";
import { playerFor } from "./players.js";

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, k) => text.charCodeAt(k));
}

/**
 * In a frame, the keys go back to the page around it at either end. The messages are those of
 * reveal.js, which Quarto uses too; any other page ignores them.
 * @param {import("./player.js").Player} player
 */
function shareClicker(player) {
  player.passOn = (name) => {
    parent.focus();
    parent.postMessage(JSON.stringify({ method: name === "next" ? "next" : "prev" }), "*");
  };
}

/** A slide that comes up says so, perhaps before its show is unpacked. */
function takeKeysWhenShown() {
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data === "slide:start") focus();
  });
}

/**
 * @param {string} id Of the element to fill. A notebook can show one output in two places.
 * @param {string} packed A show, pooled and gzipped, in base 64.
 */
export async function embed(id, packed) {
  if (document.querySelector(".ml-page")) takeKeysWhenShown();
  const stream = new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const show = unpackPooled(new Uint8Array(await new Response(stream).arrayBuffer()));
  for (const host of document.querySelectorAll(`[id="${id}"]:not(:has([data-player]))`)) {
    const player = playerFor(show);
    const { root } = player;
    const alone = host.matches(".ml-page");
    host.replaceChildren();
    if (!alone) {
      root.tabIndex = 0;
      root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take its keys as commands
    }
    player.attach(host, alone ? window : root);
    player.load(show);
    player.stage.look(show.seen);
    if (alone) {
      const keep = new Keep(id);
      const { place } = keep.notes;
      if (place) player.resume(place);
      const save = () => (keep.notes = { place: player.place });
      onLeaving(save);
      // A reloaded file may open in another process, before what was written on leaving has come.
      player.onRest = save;
      if (parent !== window) shareClicker(player);
    }
    // The host's theme can change at any time; `embed.css` makes a transition of that.
    host.addEventListener("transitionend", ({ target }) => target === host && player.restyle());
  }
}
