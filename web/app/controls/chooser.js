// A menu of learners or of data. Each entry says in a line what it is for, and data shows itself.

/** @import { Control, Option } from "../../core/types.js" */
/** @import { Lab } from "../lab.js" */
/** @import { Kind } from "./index.js" */
import { thumbnail } from "../../canvas.js";
import { el, setText } from "../../core/dom.js";
import { Stage } from "../../core/stage.js";
import { dialog } from "../../parts/buttons.js";
import { icon } from "../../parts/icons.js";
import { pointShapes } from "../../picture/marks.js";
import { View, boxAround } from "../../picture/view.js";
import { fetched } from "../server.js";

const [WIDTH, HEIGHT] = [132, 92];
const DOUBLE_CLICK_MS = 280;

/** @type {(box: HTMLElement, stage: Stage) => Promise<void>} */
async function illustrate(box, stage) {
  const sets = await fetched("thumbnails");
  for (const frame of box.querySelectorAll("figure")) {
    const set = sets[frame.dataset.key ?? ""];
    const area = { left: 0, top: 0, right: WIDTH, bottom: HEIGHT };
    const view = View.fitting(area, boxAround([set.X]), 10);
    const shapes = pointShapes(view, set, set.y.length > 200 ? 1.5 : 2.4);
    if (set.y.length) frame.replaceChildren(thumbnail(shapes, WIDTH, HEIGHT, stage));
  }
}

/**
 * The first few entries show, and the rest are a search or a click away.
 * @type {(lab: Lab, options: Option[], chosen: unknown, list: HTMLElement) => HTMLElement[]}
 */
function searchable(lab, options, chosen, list) {
  let isWhole = !!options.find(({ value }) => value === chosen)?.isFurther;
  const plain = (/** @type {string} */ text) =>
    text.normalize("NFKC").toLowerCase().replace(/-/g, " ");
  function filter() {
    const words = plain(search.value).split(" ").filter(Boolean);
    for (const entry of list.querySelectorAll("button")) {
      const { value, label, about, group, isFurther } =
        options.find((each) => each.value === entry.value) ?? {};
      const text = plain([value, label, about, group].join(" "));
      entry.hidden = words.length
        ? !words.every((word) => text.includes(word))
        : !!isFurther && !isWhole;
    }
    for (const section of list.querySelectorAll("section"))
      section.hidden = !section.querySelector("button:not([hidden])");
    rest.hidden = isWhole || words.length > 0;
    nothing.hidden = !!list.querySelector("button:not([hidden])");
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || !search.value) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (list.querySelector("button:enabled:not([hidden])"))?.click();
  }
  const hint = lab.text("controls.search");
  const search = el("input", {
    type: "search",
    placeholder: hint,
    "aria-label": hint,
    oninput: filter,
    onkeydown,
  });
  const onclick = () => ((isWhole = true), filter(), search.focus());
  const all = lab.text("controls.all", { count: options.length });
  const rest = el("button", { type: "button", "data-action": "all", onclick }, all);
  const nothing = el("p", { role: "status" }, lab.text("controls.none_found"));
  filter();
  return [search, list, nothing, rest];
}

/** @type {(lab: Lab, control: Control, choose: (key: string) => void) => HTMLDialogElement} */
function gallery(lab, { options = [], value: chosen, label = "", look }, choose) {
  const palette = lab.words.palettes[lab.frame.root.dataset.theme ?? "light"];
  const stage = Object.assign(new Stage(), {
    palette,
    text: () => lab.words.player["button.close"],
  });
  /** @param {Option} option */
  function entry({ value, label, about, disabled }) {
    const onclick = (/** @type {MouseEvent} */ { detail: clicks }) => {
      if (clicks > 1) return;
      // It stays for a moment, or the second click of a double one would land on the page.
      setTimeout(() => box.close(), clicks && DOUBLE_CLICK_MS);
      if (value !== chosen) choose(value);
    };
    const state = { "aria-current": String(value === chosen), autofocus: value === chosen && "" };
    const picture =
      look === "pictures" && el("figure", { "data-key": value }, value === "own" && icon("draw"));
    const words = [el("b", {}, label), el("small", {}, about)];
    return el(
      "button",
      { type: "button", value, disabled: !!disabled, onclick, ...state },
      picture,
      ...words,
    );
  }
  const sections = [...new Set(options.map(({ group }) => group))].map((name) =>
    el(
      "section",
      {},
      el("h2", {}, name),
      ...options.filter(({ group }) => group === name).map(entry),
    ),
  );
  const list = el("div", {}, ...sections);
  const parts = options.some(({ isFurther }) => isFurther)
    ? searchable(lab, options, chosen, list)
    : [list];
  const made = dialog(stage, `ml-choosing-${look}`, label, ...parts);
  const box = /** @type {HTMLDialogElement} */ (made.element);
  box.onclose = () => box.remove();
  box.onkeydown = (event) => {
    const way = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!way || (event.target instanceof HTMLInputElement && event.key !== "ArrowDown")) return;
    const all = sections
      .flatMap((each) => [...each.querySelectorAll("button")])
      .filter((each) => !each.disabled && !each.hidden);
    event.preventDefault();
    all[all.findIndex((each) => each === document.activeElement) + way]?.focus();
  };
  // Without a connection the menu has no pictures, and still works.
  if (look === "pictures") illustrate(box, stage).catch(() => {});
  return box;
}

/** @type {Kind} */
export function chooser({ lab, send }, shown) {
  const [label, name] = [el("span", { "aria-hidden": "true" }), el("span")];
  function onclick() {
    const choose = (/** @type {string} */ value) => (show({ ...shown, value }, true), send(value));
    element.appendChild(gallery(lab, shown, choose)).showModal();
  }
  const button = el(
    "button",
    { type: "button", "aria-haspopup": "dialog", onclick },
    name,
    icon("open"),
  );
  const element = el("div", "ml-chooser", label, button);
  /** @type {(control: Control, isSettled: boolean) => void} */
  function show(control, isSettled) {
    shown = isSettled ? control : { ...control, value: shown.value };
    const option = shown.options?.find(({ value }) => value === shown.value);
    setText(label, shown.label ?? "");
    setText(name, option?.label ?? "");
    Object.assign(button, { title: option?.about, ariaLabel: `${shown.label}: ${option?.label}` });
  }
  return { element, show };
}
