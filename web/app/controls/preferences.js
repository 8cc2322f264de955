// The switches for what the browser remembers by itself. The styles follow `<html data-…>`.

/** @import { Kind } from "./index.js" */
import { el, setAttribute, setText } from "../../core/dom.js";
import { prefer, preferred } from "../../core/preferences.js";
import { icon } from "../../parts/icons.js";

/** @type {Kind} */
export function large({ lab }) {
  const [name, isOn] = [el("span"), () => preferred("large", false)];
  const onclick = () => prefer("large", !isOn());
  const element = el(
    "button",
    { type: "button", class: "lab-switch", "data-action": "large", onclick },
    icon("large"),
    name,
  );
  function show() {
    setText(name, lab.text("app.large"));
    element.title = lab.text("app.large_help");
    setAttribute(element, "aria-pressed", isOn());
  }
  return { element, show };
}

/**
 * It shows the groups whose look is "more". Its label is a note for while they are hidden.
 * @type {Kind}
 */
export function more({ lab }) {
  const [note, name] = [el("small"), el("span")];
  const button = el(
    "button",
    { type: "button", class: "lab-switch", "data-action": "settings" },
    icon("open"),
    name,
  );
  return {
    element: el("div", "lab-more-settings", note, button),
    show({ label = "", value: atFirst }) {
      const isOn = preferred("settings", !!atFirst);
      button.onclick = () => prefer("settings", !isOn);
      setText(note, isOn ? "" : label);
      setText(name, lab.text(isOn ? "controls.fewer" : "controls.more"));
      setAttribute(button, "aria-expanded", isOn);
    },
  };
}
