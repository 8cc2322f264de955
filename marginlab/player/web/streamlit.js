// The player, the sidebar's sliders and its downloads as Streamlit components.

/** @import { Offer } from "./downloads.js" */
/** @import { Player } from "./player.js" */
/** @import { Dial } from "./views/slider.js" */
import { unpack } from "./core/payload.js";
import { offerList, save, screenOf } from "./downloads.js";
import { playerFor } from "./players.js";
import { Slider } from "./views/slider.js";

/**
 * @typedef {object} Component
 * @property {any} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

const PATIENCE_MS = 2000;
const ADDRESS_DELAY_MS = 200; // browsers ration changes to the address

/**
 * Sends one message at a time, and of those that pile up meanwhile only the newest.
 * Otherwise each would interrupt the rerun before it, and no picture would ever arrive.
 */
class Outbox {
  /** @type {Component["setStateValue"]} */
  deliver = () => {};
  /** @type {{id: string, since: number} | null} */
  #flying = null;
  /** @type {object | null} */
  #waiting = null;

  get idle() {
    return !this.#flying;
  }

  /**
   * @param {object} message
   * @param {boolean} ended The last message of a gesture never waits.
   */
  send(message, ended) {
    const now = performance.now();
    this.#waiting = message;
    if (!ended && this.#flying && now - this.#flying.since < PATIENCE_MS) return;
    this.#flying = { id: Math.random().toString(36).slice(2), since: now };
    this.#waiting = null;
    this.deliver("message", { ...message, ended, id: this.#flying.id });
  }

  /** @param {string | null} id */
  acknowledge(id) {
    if (id !== this.#flying?.id) return;
    this.#flying = null;
    if (this.#waiting) this.send(this.#waiting, false);
  }
}

/**
 * Streamlit remounts a component freely, so each page's player lives here instead.
 * @type {Map<string, {player: Player, outbox: Outbox}>}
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
      const address = player.address;
      if (player.root.isConnected && address !== location.href) {
        history.replaceState(history.state, "", address);
      }
    }, ADDRESS_DELAY_MS);
  };
  return { player, outbox };
}

function playerOnScreen() {
  return [...pages.values()].find(({ player }) => player.root.isConnected)?.player;
}

const pageHeight = new ResizeObserver(() => requestAnimationFrame(fillWindow));

/** Lets the player fill the window below whatever stands above it. */
function fillWindow() {
  const root = playerOnScreen()?.root;
  if (!root || document.fullscreenElement) return;
  const scrolled = root.closest(".stMain")?.scrollTop ?? 0;
  root.style.setProperty("--above", `${Math.round(root.getBoundingClientRect().top + scrolled)}px`);
}

// The player goes on without the server, so Streamlit's complaint must not cover it. The header
// still says that the connection is lost.
new MutationObserver(() => {
  const lost = ".stApp:not([data-test-connection-state=CONNECTED])";
  const close = document.querySelector("[data-testid=stDialog] [aria-label=Close]");
  if (close instanceof HTMLElement && playerOnScreen() && document.querySelector(lost))
    close.click();
}).observe(document.body, { childList: true });

/** @param {Component} component */
export function player({ data, parentElement, setStateValue }) {
  const show = unpack(data);
  const page = pages.get(show.page) ?? createPage(playerFor(show));
  pages.set(show.page, page);
  const { player, outbox } = page;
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
  player.load(show);
  player.stage.paintNow();
  return () => {
    if (player.root.parentElement === parentElement) player.detach();
  };
}

/** @type {WeakMap<HTMLElement, {slider: Slider, outbox: Outbox}>} */
const sliders = new WeakMap();

/** @param {Omit<Component, "data"> & {data: Dial & {acknowledged: string | null}}} component */
export function slider({ data, parentElement, setStateValue }) {
  let mounted = sliders.get(parentElement);
  if (!mounted) {
    const outbox = new Outbox();
    mounted = { outbox, slider: new Slider((value, ended) => outbox.send({ value }, ended)) };
    sliders.set(parentElement, mounted);
    parentElement.append(mounted.slider.element);
  }
  mounted.outbox.deliver = setStateValue;
  mounted.outbox.acknowledge(data.acknowledged);
  mounted.slider.show(data, mounted.outbox.idle);
}

/** @param {Omit<Component, "data"> & {data: {offers: Offer[]}}} component */
export function downloads({ data, parentElement, setStateValue }) {
  const offered = JSON.stringify(data.offers);
  if (parentElement.dataset.offered === offered) return; // new buttons would lose the focus
  parentElement.dataset.offered = offered;
  const outbox = new Outbox();
  outbox.deliver = setStateValue;
  const list = offerList(data.offers, (kind, ending) => {
    const player = playerOnScreen();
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
