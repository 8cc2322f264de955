// The controls that hold others.

/** @import { Kind } from "./index.js" */
import { el, setAttribute, setText } from "../../core/dom.js";
import { icon } from "../../parts/icons.js";

/** @type {Kind} */
export function group({ list }) {
  const [inside, name] = [list(), el("span", "lab-group-name")];
  const element = el("div", "lab-group", name, inside.element);
  return {
    element,
    flush: () => inside.flush(),
    show({ label = "", help = "", controls = [] }) {
      setText(name, label);
      if (label) Object.assign(element, { role: "group", ariaLabel: label, title: help });
      inside.show(controls);
    },
  };
}

/** @type {Kind} */
export function fold({ lab, list }, { id = "" }) {
  const [inside, name] = [list(), el("span")];
  const element = el("details", "lab-fold", el("summary", {}, icon("next"), name), inside.element);
  let [key, isEmpty] = [id, false];
  element.ontoggle = () => {
    lab.folds[key] = element.open;
    if (element.open && isEmpty) lab.act("refresh"); // Python sends a large table only when asked.
  };
  return {
    element,
    flush: () => inside.flush(),
    show({ label = "", value: startsOpen, controls = [] }) {
      const isFirst = !name.textContent;
      [key, isEmpty] = [startsOpen ? `${id}.open` : id, !controls.length];
      setText(name, label);
      if (isFirst) element.open = lab.folds[key] ?? !!startsOpen;
      inside.show(controls);
    },
  };
}

/** @type {Kind} */
export function form({ lab, list, send }) {
  const inside = list(true);
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    send(Object.fromEntries(new FormData(element)));
  }
  /** @param {Event} event */
  function oninput({ target }) {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    lab.drafts[name] = value;
  }
  const element = el("form", { onsubmit, oninput }, inside.element);
  return {
    element,
    show({ controls = [] }, isSettled) {
      setAttribute(element, "aria-busy", !isSettled);
      inside.show(controls);
    },
  };
}
