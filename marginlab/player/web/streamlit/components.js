// The Streamlit components. Streamlit remounts one freely, so all that must last lives here.

/** @import { Offer } from "../downloads.js" */
/** @import { Player } from "../player.js" */
/** @import { Dial } from "../parts/slider.js" */
/** @import { Menu } from "./chooser.js" */
/** @import { Switching } from "./switches.js" */
/** @import { Typed } from "./point-table.js" */
/** @import { Reply, Stamp } from "./tab.js" */
import { Keep, like, onLeaving } from "../core/keep.js";
import { unpack } from "../core/payload.js";
import { PREFERENCE_EVENT, preferred } from "../core/preferences.js";
import { Capture } from "../deck/capture.js";
import { offerList, save, screenOf } from "../downloads.js";
import { bytesOf } from "../embed.js";
import { playerFor } from "../players.js";
import { Chooser } from "./chooser.js";
import { exchangeDecisions } from "./decisions.js";
import { Drafts } from "./drafts.js";
import { Pictures } from "./pictures.js";
import { PointTable } from "./point-table.js";
import * as shell from "./shell.js";
import { SidebarSlider } from "./sidebar-slider.js";
import { Switch } from "./switches.js";
import { Tab } from "./tab.js";

/**
 * @template Data
 * @typedef {object} Component
 * @property {Data} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

const ADDRESS_DELAY_MS = 200; // browsers ration changes to the address

/** @type {Map<string, {player: Player, pictures: Pictures}>} */
const pages = new Map();
let lastPage = "";
/** @type {Map<string, PointTable>} */
const tables = new Map();
/** @type {WeakMap<HTMLElement, SidebarSlider>} */
const sliders = new WeakMap();
/** @type {Map<string, Chooser>} */
const choosers = new Map();
/** @type {Map<string, Switch>} */
const switches = new Map();
let waitingWords = "";

// By now the session may have rewritten the address, but this is the one that was opened.
const [opening] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const opened = new URL(opening.name);
const keep = new Keep(new URL(".", opened).pathname);
const { notes } = keep;
const tab = new Tab(keep, opened.search);
const drafts = new Drafts(notes.drafts);
/** @type {Record<string, any>} */
const places = like(notes.places, {});

// A link says where its page is to open. After a reload, the tab knows better.
if (opened.search && opening.type !== "reload" && opened.href !== notes.address) {
  const page = opened.pathname.split("/").pop() || "playground";
  for (const name of Object.keys(places).filter((each) => each.split("-")[0] === page)) {
    places[name] &&= { made: places[name].made };
  }
}
for (const message of Array.isArray(notes.unsent) ? notes.unsent : []) {
  tab.send(String(message?.to), String(message?.event), message?.value);
}

function writeNotes() {
  for (const [name, { player }] of pages) if (player.stage.show) places[name] = player.place;
  keep.notes = { address: location.href, places, drafts: drafts.kept, unsent: tab.unsent };
}

tab.onChange = () => {
  const { connected, meeting, unsent } = tab;
  const waiting = !connected && (unsent.length > 0 || !pageOnScreen());
  const state = waiting ? "waiting" : meeting ? "meeting" : unsent.length ? "sending" : "settled";
  document.documentElement.dataset.tab = state;
  shell.holdWidgets(connected && meeting);
  shell.announce(waiting ? waitingWords : "");
};
tab.onChange();
shell.watchConnection((connected) => tab.setConnected(connected));
shell.ignoreDoubleClicks();
shell.keepTouchesFromPlotly();
shell.closeDrawerOnNewPage();
shell.followPageLinks();
shell.beforeOtherControls(() => tab.flush());
addEventListener("popstate", () => tab.send("address", "open", location.search));
// The way to the editor is kept off a newcomer's first screen.
const markTeacher = () =>
  document.documentElement.toggleAttribute("data-teaching", preferred("teaching", false));
addEventListener(PREFERENCE_EVENT, markTeacher);
markTeacher();
onLeaving(() => {
  for (const table of tables.values()) table.flush();
  writeNotes();
});

/**
 * Whether to show this. The page stays hidden until the first thing that is.
 * @param {Stamp} stamp
 */
function accepts(stamp) {
  return tab.accepts(stamp) && document.documentElement.toggleAttribute("data-opened", true);
}

/** @param {Component<Stamp>} component */
export function post({ data, setStateValue }) {
  tab.attach(setStateValue);
  accepts(data);
}

/**
 * @typedef {{id: string, name: string, base64: string}} File
 * @param {Component<Stamp & Reply & {files: File[], waiting: string}>} component
 */
export function reply({ data }) {
  if (!accepts(data)) return;
  const files = data.files.filter(({ id }) => !tab.hasFile(id));
  for (const { name, base64 } of files) save(name, bytesOf(base64));
  waitingWords = data.waiting;
  tab.confirm(
    data,
    files.map(({ id }) => id),
  );
  if (data.pieces) writeNotes(); // so that the stored messages are never older than the work
  drafts.restore();
}

/**
 * @param {Player} player
 * @param {string} key
 */
function createPage(player, key) {
  player.stage.send = (event, value, ended) => {
    // Each flip is a change of its own; every other message holds a whole state.
    tab.send(key, event === "flip" ? `flip.${value.row}` : event, value, ended);
    player.stage.awaiting = true;
  };
  const pictures = new Pictures(player.root, (show, isSliding) => {
    const place = !player.stage.show && !show.seek?.asked && places[show.page ?? ""];
    player.root.style.visibility = "";
    player.stage.awaiting = tab.awaits(show);
    if (isSliding && player.slideTo(show)) return;
    player.load(show);
    player.stage.paintNow();
    if (place) player.resume(place);
  });
  let timer = 0;
  player.onRest = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A rerun writes its new address first, and that must not be replaced by the old show's.
      const isChanging = tab.connected && (tab.unsent.length || pictures.isBehind);
      if (player.root.isConnected && (shell.isRerunning() || isChanging)) return player.onRest();
      const address = player.address;
      if (player.root.isConnected && address !== location.href) {
        history.replaceState(history.state, "", address);
      }
    }, ADDRESS_DELAY_MS);
  };
  return { player, pictures };
}

function pageOnScreen() {
  return [...pages.values()].find(({ player }) => player.root.isConnected && player.stage.show);
}

/** @param {Component<Uint8Array>} component */
export function player({ data, parentElement }) {
  const show = unpack(data);
  const known = pages.get(show.page);
  const detach = () => {
    const player = pages.get(show.page)?.player;
    if (player?.root.parentElement === parentElement) player.detach();
  };
  if (!accepts(show)) return detach;
  const page = known ?? createPage(playerFor(show), show.key);
  pages.set(show.page, page);
  const { player, pictures } = page;
  // What it showed on the last visit may be of another experiment.
  if (lastPage !== (lastPage = show.page)) player.root.style.visibility = "hidden";
  if (player.root.parentElement !== parentElement) {
    for (const other of pages.values()) other.player.detach();
    player.attach(parentElement, window);
    shell.fillWindow(parentElement);
  }
  pictures.confirm(show);
  if (pictures.isBehind) player.stage.awaiting = true;
  return detach;
}

/** @param {Component<Stamp & Dial & {name: string, slot: number}>} component */
export function slider({ data, parentElement }) {
  let mounted = sliders.get(parentElement);
  if (accepts(data)) {
    mounted ??= new SidebarSlider(tab, () => pageOnScreen()?.pictures);
    if (!sliders.has(parentElement)) parentElement.append(mounted.element);
    sliders.set(parentElement, mounted);
    mounted.show(data);
  }
  return () => mounted?.letGo();
}

/** @param {Component<Stamp & Menu>} component */
export function chooser({ data, parentElement }) {
  if (!accepts(data)) return;
  const menu = choosers.get(data.key) ?? new Chooser((key) => tab.send(data.key, "choose", key));
  choosers.set(data.key, menu);
  if (menu.element.parentElement !== parentElement) parentElement.append(menu.element);
  menu.show(data, tab.awaits(data));
}

/** @param {Component<Stamp & Switching>} component */
export function preference({ data, parentElement }) {
  if (!accepts(data)) return;
  const one = switches.get(data.key) ?? new Switch(data, (on) => tab.send(data.key, "set", on));
  switches.set(data.key, one);
  if (one.whole.element.parentElement !== parentElement) parentElement.append(one.whole.element);
  one.show(tab.awaits(data) ? { ...data, known: one.data.known } : data);
}

/** @param {Component<Stamp & {prefix: string, known: Record<string, string>}>} component */
export function decisions({ data }) {
  if (!accepts(data)) return;
  exchangeDecisions(data.prefix, data.known, data.session, (all) => tab.send(data.key, "all", all));
}

const capturing = new Capture(() => pageOnScreen()?.player);

/** @param {Component<Stamp & {words: Record<string, string>}>} component */
export function capture({ data, parentElement }) {
  if (!accepts(data)) return;
  const { element } = capturing.whole;
  capturing.show(data.words);
  if (element.parentElement !== parentElement) parentElement.append(element);
}

/** @param {Component<Stamp & Typed>} component */
export function table({ data, parentElement }) {
  if (!accepts(data)) return;
  const typed = tables.get(data.key) ?? new PointTable((rows) => tab.send(data.key, "rows", rows));
  tables.set(data.key, typed);
  if (typed.element.parentElement !== parentElement) parentElement.append(typed.element);
  typed.show(data, tab.awaits(data));
}

/** @param {Component<Stamp & {offers: Offer[]}>} component */
export function downloads({ data, parentElement }) {
  const offered = JSON.stringify(data.offers);
  if (parentElement.dataset.offered === offered) return; // new buttons would lose the focus
  parentElement.dataset.offered = offered;
  const list = offerList(data.offers, (kind, ending) => {
    const player = pageOnScreen()?.player;
    const screen = player && screenOf(player);
    tab.send(data.key, `${kind}.${ending}.${screen?.step}`, { kind, ending, screen });
  });
  parentElement.replaceChildren(list);
}
