// What `publish` has recorded, which needs no Python. `static_site/openings.py` says when it holds.

/** @import { Reply } from "../core/types.js" */
/** @import { Files } from "./files.js" */
/** @import { Opening, Site } from "./main.js" */
import { unpack } from "../core/payload.js";
import { viewpointIn } from "../core/viewpoint.js";

const ASIDE = ["lang", "work", "embed", "embed_options"];

/** @param {string} link */
const plain = (link) => String(new URLSearchParams(link));

export class Recordings {
  #site;
  #files;

  /**
   * @param {Site} site
   * @param {Files} files
   */
  constructor(site, files) {
    this.#site = site;
    this.#files = files;
  }

  /**
   * @param {any} message As for `answer`.
   * @param {string[]} slots Those that hold own work.
   * @param {boolean} isAllThereIs Whether to open a page afresh, as nothing else can open it.
   * @returns {Promise<Reply | undefined>}
   */
  async answer(message, slots, isAllThereIs) {
    const { page, remembered = {}, hasWords } = message;
    const asked = askedIn(message);
    if (!asked) return;
    const { link, language, view } = asked;
    const isFor = (/** @type {Opening} */ each) =>
      each.page === page &&
      each.language === language &&
      (each.link && plain(each.link)) === link &&
      (!view?.scene || each.scenes.some((id, k) => [id, `${k + 1}`].includes(view.scene ?? "")));
    const holds = (/** @type {Opening} */ each) =>
      Object.entries(each.remembered).every(([key, was]) => (remembered[key] ?? null) === was) &&
      !each.lacks.some((kind) => slots.includes(kind));
    const openings = this.#site.openings.filter(isFor);
    const found = openings.find(holds) ?? (isAllThereIs ? openings[0] : undefined);
    if (!found) return;
    const [reply, words] = await Promise.all([
      this.#files.bytes(found.files).then(unpack),
      hasWords !== language && this.#files.bytes(this.#site.labWords[language]).then(unpack),
    ]);
    const { remember, view: usual } = found.differs;
    return { ...reply, ...(words && { words }), remember, view: view ? { ...usual, ...view } : {} };
  }

  /**
   * @param {string} address Of a request other than for an answer.
   * @returns {string[] | undefined} The files that hold its reply.
   */
  filesFor(address) {
    const [path, keys] = address.split("?");
    const [route, deck, wanted] = path.split("/").map(decodeURIComponent);
    if (route === "thumbnails") return this.#site.thumbnails;
    if (route === "plotly.js") return [this.#site.plotly];
    const { lang, scene: id, image } = Object.fromEntries(new URLSearchParams(keys));
    const scene = route === "decks" ? this.#site.scenes[deck]?.[lang]?.[id] : undefined;
    if (wanted === "scene") return scene?.files;
    if (wanted === "image" && scene?.images[image]) return [scene.images[image]];
  }
}

/**
 * The opening that a message amounts to. Choosing a language or a deck is opening that one, with
 * the player left as it is, and so with no view.
 * @param {any} message
 */
function askedIn({ link = "", language, actions = [], choices, order, isCancelled }) {
  if (order || isCancelled || choices?.open) return;
  const [view, query] = [viewpointIn(link), new URLSearchParams(link)];
  const asked = {
    language: query.get("lang") ?? language,
    view: actions.length ? undefined : view,
  };
  const isBare = [...query.keys()].every((key) => ASIDE.includes(key));
  for (const key of [...ASIDE, ...Object.keys(view)]) query.delete(key);
  let rest = isBare ? null : String(query);
  for (const { id, value } of actions) {
    if (id === "language") asked.language = value;
    else if (id === "deck") rest = String(new URLSearchParams({ deck: value }));
    else return;
  }
  return { ...asked, link: rest };
}
