// The files that a deck can become.

/** @import { Part } from "../core/part.js" */
/** @import { Cursor } from "../lecture/cursor.js" */
import { el } from "../core/dom.js";
import { frameCode, isSite } from "../core/pages.js";
import { group, part } from "../core/part.js";
import { save } from "../core/saving.js";
import { button, dialog } from "../parts/buttons.js";
import { MINE } from "./document.js";
import { ask, reasonOf } from "./server.js";
import { ownStore } from "./store.js";

const ENDINGS = /** @type {const} */ ({
  deck: "toml",
  page: "html",
  handout: "pdf",
  scene: "html",
  presenter: "html",
});

/** @param {string} words */
const slug = (words) =>
  words
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60);

const SHAPE = "aspect-ratio: 16/9";

/** @type {(lecture: Cursor) => Part} */
export function shareDialog(lecture) {
  const { stage } = lecture;
  const deck = lecture.whole.origin?.name ?? "";
  const isPublished = isSite() && deck !== MINE; // Its scenes have addresses of their own.
  const making = new Set();
  let [failure, code] = ["", ""];

  /** @param {keyof ENDINGS} kind */
  async function make(kind) {
    if (making.has(kind)) return;
    if (kind === "scene" && isPublished) {
      code = frameCode(lecture.address, SHAPE);
      return stage.repaint();
    }
    const { title, language: lang } = lecture.whole;
    /** @type {Record<string, string>} */
    const only = kind === "scene" ? { scene: lecture.scene.id } : {};
    /** @type {Record<string, string>} */
    const notes = kind === "presenter" ? { notes: "1" } : {};
    const ending = notes.notes ? "with-notes" : slug(only.scene ?? "");
    const stem = [deck === MINE ? slug(title) || "deck" : deck, ending];
    const name = `${stem.filter(Boolean).join("-")}.${ENDINGS[kind]}`;
    making.add(kind);
    failure = "";
    try {
      const own = deck === MINE ? ownStore().deck : undefined;
      const reply = await ask(deck, ENDINGS[kind], { lang, ...only, ...notes }, own);
      save(name, await reply.blob());
      if (only.scene) code = frameCode(name, SHAPE);
    } catch (error) {
      failure = reasonOf(stage, error);
    }
    making.delete(kind);
    stage.repaint();
  }

  const kinds = /** @type {(keyof ENDINGS)[]} */ (Object.keys(ENDINGS));
  const offers = kinds.slice(deck === MINE ? 0 : 1).map((kind) => {
    const hidden = () => kind === "presenter" && !!lecture.feed?.outline.hidesNotes;
    const state = { hidden, "data-share": kind, "aria-busy": () => making.has(kind) };
    const about = () => stage.text(making.has(kind) ? "share.making" : `share.${kind}_help`);
    const ending = kind === "scene" && isPublished ? "" : ` (.${ENDINGS[kind]})`;
    const name = el("b", {}, stage.text(`share.${kind}`) + ending);
    return button(stage, () => make(kind), state, name, part("small", {}, about));
  });
  return dialog(
    stage,
    "ml-share",
    stage.text("lecture.share"),
    group("ml-list", ...offers),
    deck === MINE &&
      el("small", "ml-muted", stage.text(isSite() ? "share.by_site" : "share.by_link")),
    part("p", { class: "ml-problem", role: "alert", hidden: () => !failure }, () => failure),
    group(
      { hidden: () => !code },
      el("p", {}, stage.text(isPublished ? "share.site_code" : "share.code")),
      part("code", {}, () => code),
    ),
  );
}
