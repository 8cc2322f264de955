// "Add to my deck", and under it what became of the last press.

/** @import { Lab } from "../lab.js" */
/** @import { Kind } from "./index.js" */
import { el, setText } from "../../core/dom.js";
import { hrefFor } from "../../core/pages.js";
import { prefer } from "../../core/preferences.js";
import { sceneOf, withData } from "../../deck/capture.js";
import { same, withScenes } from "../../deck/document.js";
import { ownStore } from "../../deck/store.js";
import { icon } from "../../parts/icons.js";
import { nameOf } from "./work.js";

const PATIENCE_MS = 5000;

/**
 * @param {Lab} lab
 * @returns {Promise<string>} The key of the words for what happened.
 */
async function add(lab) {
  const [store, deadline] = [ownStore(), performance.now() + PATIENCE_MS];
  await store.load();
  // A change that was just made is part of what the teacher means.
  while (!lab.client.isIdle && performance.now() < deadline) {
    await new Promise((done) => setTimeout(done, 50));
  }
  const player = lab.players.current;
  const view = player && sceneOf(player);
  if (!view) return "nothing";
  const file =
    !player.stage.show.link?.whole && (await lab.fileOf({ kind: "scene", ending: "json" }));
  if (!lab.isSettled || file === undefined) return "waiting";
  const data = file && JSON.parse(new TextDecoder().decode(file.content));
  const [deck, keys] = data ? withData(store.deck, data) : [store.deck, {}];
  const [scene, last] = [{ ...view, ...keys }, deck.scene.at(-1)];
  if (last && same({ ...scene, id: last.id }, last)) return "already";
  if (deck.scene.length >= lab.words.scenes) return "full";
  const saved = new Promise((done) => store.addEventListener("saved", done, { once: true }));
  store.change(withScenes(deck, [scene]));
  prefer("teaching", true);
  prefer("last_scene", store.deck.scene[deck.scene.length].id);
  await saved;
  return store.kept ? "added" : "unkept";
}

/** @type {Kind} */
export function capture({ lab }) {
  const [name, said, open] = [
    el("span"),
    el("span"),
    el("a", { href: hrefFor("deck"), hidden: "" }),
  ];
  async function onclick() {
    if (element.dataset.loading === "1") return;
    element.dataset.loading = "1";
    const [key, { deck, entry }] = [await add(lab), ownStore()];
    const values = { number: deck.scene.length, name: entry ? nameOf(lab, entry) : "" };
    setText(said, lab.text(`capture.${key}`, values));
    open.hidden = !deck.scene.length;
    element.dataset.loading = "0";
    element.scrollIntoView({ block: "nearest" });
  }
  const button = el(
    "button",
    { type: "button", class: "lab-button", "data-action": "capture", onclick },
    icon("add"),
    name,
  );
  const element = el("div", "lab-capture", button, el("p", { role: "status" }, said, " ", open));
  function show() {
    if (name.textContent !== lab.text("capture.add")) setText(said, "");
    setText(name, lab.text("capture.add"));
    setText(open, lab.text("capture.open"));
    button.title = lab.text("capture.help");
  }
  return { element, show };
}
