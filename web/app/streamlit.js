// The two Streamlit components. Streamlit mounts one again at will, so all that lasts is outside it.

/** @import { Menu } from "./navigation.js" */
import { pageIn } from "../core/pages.js";
import { bytesOf, save } from "../core/saving.js";
import { workStore } from "../work/store.js";
import { Lab } from "./lab.js";
import { navigation } from "./navigation.js";

/**
 * @template Data
 * @typedef {object} Component
 * @property {Data & {language: string, menu: Menu}} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const app = new Lab();
/** @type {string[]} */
let pages = [];

// Streamlit takes this event for the word to show the page that the address names.
app.host.moved = () => dispatchEvent(new PopStateEvent("popstate"));

// The app answers Back and Forward at once, and does not wait for Streamlit to follow.
addEventListener("popstate", () => {
  if (pages.includes(pageIn(location)) && location.href !== app.address.known) app.open();
});

const nav = navigation(app);

/** @type {(inside: HTMLElement, menu: Menu) => void} It outlives each page's own elements. */
function showNavigation(inside, menu) {
  if (!nav.element.isConnected) (inside.closest(".stApp") ?? document.body).prepend(nav.element);
  nav.show(menu);
}

/** @param {Component<{page: string, pages: string[]}>} component */
export function lab({ data, parentElement, setTriggerValue }) {
  pages = data.pages;
  app.language ||= data.language;
  showNavigation(parentElement, data.menu);
  let spoken = data.language;
  app.host.answered = () => {
    nav.show(data.menu);
    if (spoken !== app.language) setTriggerValue("language", (spoken = app.language));
  };
  if (app.frame.root.parentElement !== parentElement) {
    parentElement.append(app.frame.root);
    if (app.reply) app.frame.remount();
  }
  if (location.href === app.address.known) return void (app.reply && app.host.answered());
  app.open(pages.includes(pageIn(location)) ? pageIn(location) : data.page);
}

const saved = new Set();
const MOST_TRIES = 3;
let [lastReport, tries] = ["", 0];

/**
 * The class page is Streamlit's own. This saves its files, and keeps the teacher's decisions.
 * None of those ever changes, so the store and the session just give each other what they lack.
 * @typedef {{seal: string, title: string, decisions: Record<string, string>}} Marks
 * @param {Component<{file?: {id: string, name: string, base64: string}, marks?: Marks}>} component
 */
export async function teacher({ data, parentElement, setStateValue }) {
  const { file, marks, language, menu } = data;
  app.language = language;
  app.leave();
  app.frame.restyle();
  showNavigation(parentElement, menu);
  if (file && !saved.has(file.id) && saved.add(file.id)) save(file.name, bytesOf(file.base64));
  if (!marks) return void (lastReport = "");
  const [store, id] = [workStore(), `marks-${marks.seal}`];
  parentElement.dataset.loading = "1";
  const stored = (await store.read(id))?.parts ?? {};
  const all = { ...stored, ...marks.decisions };
  const count = Object.keys(all).length;
  if (count > Object.keys(stored).length) {
    const about = { id, kind: "marks", name: marks.title, count, page: "class", link: "view=mark" };
    await store.write(about, all, "merge");
  }
  const isKept = !store.unkept.has(id);
  parentElement.dataset.loading = "0";
  // A rerun can drop a report. The session never takes a damaged decision, so the tries are counted.
  const report = String([Object.keys(stored).filter((name) => !(name in marks.decisions)), isKept]);
  [lastReport, tries] = [report, report === lastReport ? tries + 1 : 0];
  if (tries < MOST_TRIES && report !== ",true") {
    setStateValue("store", { decisions: Object.values(stored), kept: isKept, tries });
  }
}
