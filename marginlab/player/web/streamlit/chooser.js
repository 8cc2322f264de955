// A menu of learners or of data. Each entry says in a line what it is for, and data shows itself.

/** @import { Palette, Points } from "../core/types.js" */
import { thumbnail } from "../canvas.js";
import { el } from "../core/dom.js";
import { part } from "../core/part.js";
import { unpack } from "../core/payload.js";
import { Stage } from "../core/stage.js";
import { applyTheme } from "../core/theme.js";
import { dialog } from "../parts/buttons.js";
import { icon } from "../parts/icons.js";
import { pointShapes } from "../picture/marks.js";
import { View, boxAround } from "../picture/view.js";

/** @typedef {{key: string, name: string, about: string, barred?: string}} Entry */
/**
 * @typedef {object} Menu
 * @property {"learner" | "source"} kind
 * @property {Record<string, Entry[]>} groups
 * @property {string} chosen
 * @property {string} label
 * @property {string} close
 */

const [WIDTH, HEIGHT] = [132, 92];
const DOUBLE_CLICK_MS = 280;

/** @returns {Promise<{points: Record<string, Points>, palettes: Record<string, Palette>}>} */
async function fetchThumbnails() {
  const answer = await fetch(new URL("thumbnails", document.baseURI));
  return unpack(new Uint8Array(await answer.arrayBuffer()));
}

/** @type {(box: HTMLElement, stage: Stage) => Promise<void>} */
async function illustrate(box, stage) {
  const { points, palettes } = await fetchThumbnails();
  stage.palette = applyTheme(box, palettes);
  for (const frame of box.querySelectorAll("figure")) {
    const set = points[frame.dataset.key ?? ""];
    const area = { left: 0, top: 0, right: WIDTH, bottom: HEIGHT };
    const view = View.fitting(area, boxAround([set.X]), 10);
    const shapes = pointShapes(view, set, set.y.length > 200 ? 1.5 : 2.4);
    if (set.y.length) frame.replaceChildren(thumbnail(shapes, WIDTH, HEIGHT, stage));
  }
}

export class Chooser {
  /** @type {Menu} */
  #menu = /** @type {any} */ (null);
  #entry = () =>
    Object.values(this.#menu.groups)
      .flat()
      .find(({ key }) => key === this.#menu.chosen);
  #whole = part(
    "div",
    "ml-chooser",
    part("span", { "aria-hidden": "true" }, () => this.#menu.label),
    part(
      "button",
      {
        ...{ type: "button", "aria-haspopup": "dialog", onclick: () => this.#open() },
        title: () => this.#entry()?.about,
        "aria-label": () => `${this.#menu.label}: ${this.#entry()?.name}`,
      },
      part("span", {}, () => this.#entry()?.name ?? ""),
      icon("open"),
    ),
  );
  element = this.#whole.element;
  #send;

  /** @param {(key: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {Menu} menu
   * @param {boolean} behind Whether it is older than the last choice.
   */
  show(menu, behind) {
    this.#menu = behind && this.#menu ? { ...menu, chosen: this.#menu.chosen } : menu;
    this.#whole.paint(false);
  }

  #open() {
    const { kind, groups, chosen, label, close } = this.#menu;
    const stage = Object.assign(new Stage(), { text: () => close });
    /** @param {Entry} entry */
    const option = ({ key, name, about, barred }) => {
      const onclick = (/** @type {MouseEvent} */ { detail: clicks }) => {
        if (clicks > 1) return;
        // It stays for a moment, or the second click of a double one would land on the page.
        setTimeout(() => box.close(), clicks && DOUBLE_CLICK_MS);
        if (key === this.#menu.chosen) return;
        this.show({ ...this.#menu, chosen: key }, false);
        this.#send(key);
      };
      const state = { "aria-current": String(key === chosen), autofocus: key === chosen && "" };
      const picture =
        kind === "source" && el("figure", { "data-key": key }, key === "own" && icon("draw"));
      const words = [el("b", {}, name), el("small", {}, about)];
      return el(
        "button",
        { type: "button", value: key, disabled: !!barred, onclick, ...state },
        picture,
        ...words,
      );
    };
    const sections = Object.entries(groups).map(([name, entries]) =>
      el("section", {}, el("h2", {}, name), ...entries.map(option)),
    );
    const made = dialog(stage, `ml-choosing-${kind}`, label, el("div", {}, ...sections));
    const box = /** @type {HTMLDialogElement} */ (made.element);
    box.onclose = () => box.remove();
    this.element.append(box);
    box.showModal();
    // Without a connection the menu has no pictures, and still works.
    if (kind === "source") illustrate(box, stage).catch(() => {});
  }
}
