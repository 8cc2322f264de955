// The player where no server runs: alone on a page, or among a notebook's cells.

/** @import { Player } from "./player.js" */
import { passToParent, takeKeysWhenShown } from "./core/framed.js";
import { TabNotes, onLeaving } from "./core/keep.js";
import { unpackPooled } from "./core/pooling.js";
import { bytesOf } from "./core/saving.js";
import { viewpointIn } from "./core/viewpoint.js";
import { playerFor } from "./players.js";

const ADDRESS_DELAY_MS = 200; // Browsers ration changes to the address.

const linked = () => location.hash.slice(1) || location.search.slice(1);

/**
 * The view goes after the `#`, the only part of a file's address that every browser lets change.
 * @param {Player} player
 * @param {string} id
 */
function keepPlace(player, id) {
  const tab = new TabNotes(id);
  const { place, address } = tab.read();
  const isReload = (address ?? location.href) === location.href;
  if (place) player.resume(isReload ? place : { made: place.made }, !isReload);
  const note = () => tab.write({ place: player.place, address: location.href });
  let timer = 0;
  onLeaving(note);
  player.onRest = () => {
    // A reloaded file may open in another process, before what was written on leaving has come.
    note();
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!/^(https?|file):/.test(location.protocol) || player.query === linked()) return;
      history.replaceState(null, "", `${location.pathname}#${player.query}`);
      note();
    }, ADDRESS_DELAY_MS);
  };
  addEventListener("hashchange", () => player.look(viewpointIn(linked()), true));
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
    const asked = alone ? viewpointIn(linked()) : {};
    const view = Object.keys(asked).length ? asked : (show.view ?? {});
    host.replaceChildren();
    if (!alone) {
      root.tabIndex = 0;
      root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take its keys as commands
    }
    player.attach(host, alone ? window : root);
    player.load({ ...show, view });
    player.look(view);
    if (alone) keepPlace(player, id);
    if (alone && parent !== window) player.passOn = passToParent;
    // The host's theme can change at any time; `embed.css` makes a transition of that.
    host.addEventListener("transitionend", ({ target }) => target === host && player.restyle());
  }
}
