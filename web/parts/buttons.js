// The player's buttons and dialogs. Their words come from the catalogue, by name.

/** @import { Child, Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
import { el } from "../core/dom.js";
import { part } from "../core/part.js";
import { icon } from "./icons.js";

/** @typedef {(() => unknown) | undefined} Action */

/** @type {(stage: Stage, action: Action, attributes: object, ...children: Child[]) => Part} */
export function button(stage, action, attributes, ...children) {
  const onclick = () => (action?.(), stage.repaint());
  return part("button", { type: "button", onclick, ...attributes }, ...children);
}

/** @type {(stage: Stage, name: string, action: Action, attributes?: object) => Part} */
export function iconButton(stage, name, action, attributes) {
  const title = stage.text(`button.${name}`);
  const named = { class: "ml-icon", "data-action": name, title, "aria-label": title };
  return button(stage, action, { ...named, ...attributes }, icon(name));
}

/** @type {(stage: Stage, key: string, action: Action, attributes?: object, symbol?: Node) => Part} */
export function textButton(stage, key, action, attributes, symbol) {
  const named = { "data-action": key.split(".").pop(), title: stage.text(`${key}_help`) };
  return button(stage, action, { ...named, ...attributes }, symbol, stage.text(key));
}

/** @type {(stage: Stage, name: "back" | "next", action: Action, attributes?: object) => Part} */
export function turnButton(stage, name, action, attributes) {
  const word = stage.text(`word.${name}`);
  const face = [icon(name), el("span", {}, word)];
  const named = {
    "data-action": name,
    "aria-label": word,
    title: stage.text(`button.${name}`),
    ...attributes,
  };
  return button(stage, action, named, ...(name === "back" ? face : face.reverse()));
}

/** @type {(stage: Stage, className: string, title: string, ...children: Child[]) => Part} */
export function dialog(stage, className, title, ...children) {
  const close = () => /** @type {HTMLDialogElement} */ (box.element).close();
  // A click on the backdrop goes to the dialog, but lies outside its box.
  const onclick = (/** @type {MouseEvent} */ { target, detail, clientX: x, clientY: y }) => {
    if (detail > 1) return; // the rest of the double click that opened it
    const { left, right, top, bottom } = box.element.getBoundingClientRect();
    if (target === box.element && (x < left || x > right || y < top || y > bottom)) close();
  };
  const header = part("header", {}, el("b", {}, title), iconButton(stage, "close", close));
  const attributes = { class: `ml-dialog ${className}`, "aria-label": title, onclick };
  const box = part("dialog", attributes, header, ...children);
  return box;
}
