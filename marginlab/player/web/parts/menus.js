// What opens from the transport: the layers, the link, and the list of keys.

/** @import { Part } from "../core/types.js" */
/** @import { Actions } from "../core/actions.js" */
/** @import { Stage } from "../core/stage.js" */
import { KEYS } from "../core/actions.js";
import { closeOnBackdrop, el } from "../core/dom.js";
import { OPTIONAL } from "../picture/plane.js";
import { iconButton } from "./icons.js";

/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowRight: "→", ArrowLeft: "←", " ": "Space", "Shift+u": "Shift+U", "-": "−" };

/**
 * A menu above its button, until Escape or a press elsewhere. Safari has `popover` only from 17.
 * @param {HTMLElement} button
 * @param {HTMLElement} menu
 */
function popUp(button, menu) {
  const element = el("span", "ml-pop-up", button, menu);
  /** @param {Event} event */
  function dismiss(event) {
    const inside = event.composedPath().includes(element);
    if (event instanceof KeyboardEvent ? event.key !== "Escape" : inside) return;
    if (inside) button.focus();
    setOpen(false);
  }
  /** @param {boolean} open */
  function setOpen(open) {
    menu.hidden = !open;
    button.ariaExpanded = String(open);
    for (const type of ["pointerdown", "keydown"]) {
      if (open) addEventListener(type, dismiss, true);
      else removeEventListener(type, dismiss, true);
    }
  }
  button.onclick = () => setOpen(menu.hidden);
  setOpen(false);
  return element;
}

/**
 * @param {Stage} stage
 * @returns {Part}
 */
export function layersMenu(stage) {
  const boxes = OPTIONAL.map(({ key: name, offered }) => {
    const onchange = () => {
      stage.layers[name] = input.checked;
      stage.repaint();
    };
    const input = el("input", { type: "checkbox", name, onchange });
    return { name, offered, input, item: el("label", {}, input, stage.text(`layer.${name}`)) };
  });
  const attributes = { type: "button", title: stage.text("button.layers_help") };
  const button = el("button", attributes, stage.text("button.layers"));
  const menu = el("div", "ml-menu", ...boxes.map(({ item }) => item));
  function paint() {
    for (const { name, offered, input, item } of boxes) {
      input.checked = stage.shows(name);
      item.toggleAttribute("hidden", !!offered && !offered(stage));
    }
  }
  return { element: popUp(button, menu), paint };
}

/**
 * The address of what is on screen, down to the step.
 * @param {Stage} stage
 */
export function addressOf({ show, timeline, chosen }) {
  const address = new URL(location.href);
  address.search = show.link?.query ?? "";
  if (show.sweep) address.searchParams.set(show.sweep.key, show.sweep.stops[chosen]);
  if (timeline.step || show.sweep) address.searchParams.set("step", String(timeline.step));
  return address.href;
}

/** @param {Stage} stage */
export function linkButton(stage) {
  const toast = el("span", { class: "ml-toast", role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(addressOf(stage));
      toast.textContent = stage.text(stage.show.link?.whole ? "link.copied" : "link.partial");
      setTimeout(() => (toast.textContent = ""), 3000);
    } catch {
      // A class served over plain HTTP has no clipboard.
      prompt(stage.text("link.select"), addressOf(stage));
    }
  }
  return el("span", "ml-link", iconButton(stage, "link", copy), toast);
}

/**
 * @param {Stage} stage
 * @param {Actions} actions
 * @param {Record<string, string[]>} [keys]
 */
export function helpDialog(stage, actions, keys = KEYS) {
  const rows = Object.keys(keys)
    .filter((name) => actions[name])
    .flatMap((name) => [
      el(
        "dt",
        {},
        ...keys[name].map((key) =>
          el("kbd", {}, KEY_CAPS[key] ?? key[0].toUpperCase() + key.slice(1)),
        ),
      ),
      el("dd", {}, stage.text(`keys.${name}`)),
    ]);
  const title = stage.text("keys.title");
  const dialog = el(
    "dialog",
    { class: "ml-dialog", onclick: closeOnBackdrop, "aria-label": title },
    el(
      "header",
      {},
      el("b", {}, title),
      iconButton(stage, "close", () => dialog.close()),
    ),
    el("dl", {}, ...rows),
  );
  return dialog;
}
