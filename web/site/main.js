// A static site: the app, with recordings and Python in a worker where the server would be.

/** @import { Viewpoint } from "../core/types.js" */
import { Lab } from "../app/lab.js";
import { Refusal, backend } from "../core/backend.js";
import { passToParent, takeKeysWhenShown } from "../core/framed.js";
import { Files, Incomplete } from "./files.js";
import { header } from "./header.js";
import { Python, Unavailable } from "./python.js";
import { Recordings } from "./recordings.js";

/**
 * @typedef {object} Opening As in `static_site/openings.py`.
 * @property {string} page
 * @property {string | null} link
 * @property {string} language
 * @property {Record<string, string | null>} remembered
 * @property {string[]} lacks
 * @property {string[]} scenes
 * @property {{remember: Record<string, string>, view: Viewpoint}} differs
 * @property {string[]} files
 */
/** @typedef {{files: string[], images: Record<string, string>}} RecordedScene */
/**
 * @typedef {object} Site What `static_site/building.py` has made. Files go by their names.
 * @property {Record<string, number>} sizes
 * @property {Record<string, string>} python Those that it starts from, by their role.
 * @property {string[]} rare The packs that are fetched only when Python asks for them.
 * @property {Opening[]} openings
 * @property {Record<string, Record<string, Record<string, RecordedScene>>>} scenes By deck, language and id.
 * @property {Record<string, string[]>} labWords By language.
 * @property {string[]} thumbnails
 * @property {string} plotly
 * @property {string} editor It is fetched on first use.
 * @property {string[]} pages
 * @property {Record<string, import("../app/navigation.js").Menu>} menus By language.
 * @property {Record<string, Record<string, string>>} words The site's own, by language.
 * @property {string} offline The service worker.
 * @property {string} licences
 */

/**
 * @param {Site} site
 * @param {string} script Its own address.
 */
export function start(site, script) {
  const [root, base] = [document.documentElement, document.querySelector("base")];
  if (base) base.href = document.baseURI; // It must not move with the address.
  const files = new Files(site, script);
  const [python, recordings] = [new Python(site, files), new Recordings(site, files)];
  /** @param {string} key */
  const text = (key) => (site.words[lab.language] ?? site.words.en)[key];

  /** @param {unknown} error */
  function inWords(error) {
    if (error instanceof Unavailable) return text(error.message);
    if (error instanceof Incomplete) return text("incomplete");
    throw error;
  }
  backend.recorded = (message, slots) =>
    recordings.answer(message, slots, python.state === "unavailable").catch((error) => {
      throw new Refusal(inWords(error));
    });
  backend.runtime = (role) => files.blob(role === "editor" ? site.editor : site.python[role]);
  backend.fetch = async (path, options) => {
    if (path.startsWith("progress/")) return new Response(JSON.stringify(python.progress));
    try {
      const recorded = recordings.filesFor(path);
      if (recorded) return new Response(await files.bytes(recorded));
      const { status, body } = await python.request(path, options);
      return new Response(body, { status, headers: { "Content-Type": "text/plain" } });
    } catch (error) {
      return new Response(inWords(error), { status: 400 });
    }
  };

  const lab = new Lab();
  // The first answer may never come, so the header cannot wait for it to name the language.
  const linked = new URLSearchParams(location.search).get("lang");
  const wishes = [linked, lab.language, navigator.language.slice(0, 2)];
  lab.language = wishes.find((each) => each && Object.hasOwn(site.words, each)) ?? "en";
  const bar = header(site, lab, text);
  function show() {
    root.lang = lab.language;
    root.dataset.python = python.state;
    lab.frame.warn(python.reason && text(python.reason));
    bar.show();
  }
  async function getReady() {
    await python.start().catch(() => {});
    const useless = python.state === "unavailable" ? Object.values(site.python) : [];
    // A lost connection leaves it as it was, to be taken up again.
    await files.keepAll([...site.rare, site.editor, ...useless]).then(
      (isKept) => (root.dataset.offline = isKept ? "ready" : "never"),
      () => {},
    );
    show();
  }
  // A course page may have many frames, so each starts Python only when it is asked for something.
  let isGettingReady = top !== window;
  lab.host.answered = () => {
    show();
    if (top !== window && lab.players.current) lab.players.current.passOn = passToParent;
    if (!isGettingReady) requestAnimationFrame(() => setTimeout(getReady));
    isGettingReady = true;
  };
  lab.host.moved = () => (lab.open(), show());
  addEventListener("popstate", () => location.href === lab.address.known || lab.host.moved());
  addEventListener("online", () => top === window && getReady());
  python.addEventListener("change", show);
  takeKeysWhenShown();
  root.toggleAttribute("data-framed", top !== window);
  document.body.replaceChildren(bar.element, lab.frame.root);
  lab.host.moved();
}
