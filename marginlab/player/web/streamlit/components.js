// The player, the sidebar's sliders and its downloads as Streamlit components.

/** @import { Offer } from "../downloads.js" */
/** @import { Player } from "../player.js" */
/** @import { Setting } from "./sidebar-slider.js" */
import { unpack } from "../core/payload.js";
import { offerList, save, screenOf } from "../downloads.js";
import { playerFor } from "../players.js";
import { Outbox } from "./outbox.js";
import { Preview } from "./preview.js";
import { SidebarSlider } from "./sidebar-slider.js";

/**
 * @typedef {object} Component
 * @property {any} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

const ADDRESS_DELAY_MS = 200; // browsers ration changes to the address
const RERUNNING = "[data-test-connection-state=CONNECTED][data-test-script-state=running]";

/**
 * Streamlit remounts a component freely, so each page's player lives here instead.
 * @type {Map<string, {player: Player, outbox: Outbox, preview: Preview}>}
 */
const pages = new Map();

/** @param {Player} player */
function createPage(player) {
  const outbox = new Outbox();
  player.stage.send = (event, value, ended = true) => outbox.send({ event, value }, ended);
  let timer = 0;
  player.onRest = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A rerun writes its new address first, and that must not be replaced by the old show's.
      if (document.querySelector(RERUNNING)) return player.onRest();
      const address = player.address;
      if (player.root.isConnected && address !== location.href) {
        history.replaceState(history.state, "", address);
      }
    }, ADDRESS_DELAY_MS);
  };
  return { player, outbox, preview: new Preview(player) };
}

function pageOnScreen() {
  return [...pages.values()].find(({ player }) => player.root.isConnected);
}

const pageHeight = new ResizeObserver(() => requestAnimationFrame(fillWindow));

/** Lets the player fill the window below whatever stands above it. */
function fillWindow() {
  const root = pageOnScreen()?.player.root;
  if (!root || document.fullscreenElement) return;
  const scrolled = root.closest(".stMain")?.scrollTop ?? 0;
  root.style.setProperty("--above", `${Math.round(root.getBoundingClientRect().top + scrolled)}px`);
}

// The player goes on without the server, so Streamlit's complaint must not cover it. The header
// still says that the connection is lost.
new MutationObserver(() => {
  const lost = ".stApp:not([data-test-connection-state=CONNECTED])";
  const close = document.querySelector("[data-testid=stDialog] [aria-label=Close]");
  if (close instanceof HTMLElement && pageOnScreen() && document.querySelector(lost)) close.click();
}).observe(document.body, { childList: true });

/** @param {Component} component */
export function player({ data, parentElement, setStateValue }) {
  const show = unpack(data);
  const page = pages.get(show.page) ?? createPage(playerFor(show));
  pages.set(show.page, page);
  const { player, outbox, preview } = page;
  outbox.deliver = setStateValue;
  if (player.root.parentElement !== parentElement) {
    for (const other of pages.values()) other.player.detach();
    player.attach(parentElement, window);
    // Notices come and go above the player, and change the height of the page as they do.
    pageHeight.disconnect();
    pageHeight.observe(parentElement.closest(".stMainBlockContainer") ?? parentElement);
    fillWindow();
  }
  outbox.acknowledge(show.acknowledged);
  player.stage.awaiting = !outbox.idle;
  preview.confirm(show);
  return () => {
    if (player.root.parentElement === parentElement) player.detach();
  };
}

/** @type {WeakMap<HTMLElement, SidebarSlider>} */
const sliders = new WeakMap();

/** @param {Omit<Component, "data"> & {data: Setting}} component */
export function slider({ data, parentElement, setStateValue }) {
  const mounted = sliders.get(parentElement) ?? new SidebarSlider(() => pageOnScreen()?.preview);
  if (!sliders.has(parentElement)) parentElement.append(mounted.element);
  sliders.set(parentElement, mounted);
  mounted.outbox.deliver = setStateValue;
  mounted.show(data);
  return () => mounted.letGo();
}

/** @param {Omit<Component, "data"> & {data: {offers: Offer[]}}} component */
export function downloads({ data, parentElement, setStateValue }) {
  const offered = JSON.stringify(data.offers);
  if (parentElement.dataset.offered === offered) return; // new buttons would lose the focus
  parentElement.dataset.offered = offered;
  const outbox = new Outbox();
  outbox.deliver = setStateValue;
  const list = offerList(data.offers, (kind, ending) => {
    const player = pageOnScreen()?.player;
    outbox.send({ kind, ending, screen: player && screenOf(player) }, true);
  });
  parentElement.replaceChildren(list);
}

let delivered = "";

/** @param {{data: {id: string, name: string, base64: string}}} component */
export function delivery({ data }) {
  if (data.id !== delivered) save(data.name, data.base64);
  delivered = data.id;
}
