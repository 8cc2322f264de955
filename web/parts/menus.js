// What opens from the transport: the layers, the link, and the list of keys.

/** @import { Actions } from "../core/actions.js" */
/** @import { Child, Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
import { KEYS } from "../core/actions.js";
import { el } from "../core/dom.js";
import { frameCode, isSite } from "../core/pages.js";
import { group, part } from "../core/part.js";
import { OPTIONAL, isOffered } from "../picture/plane.js";
import { dialog, iconButton, textButton } from "./buttons.js";
import { meaningOf } from "./terms.js";

const TOAST_MS = 6000; // long enough to reach its button

/** @type {Record<string, string>} */
const KEY_CAPS = {
  ...{ ArrowRight: "→", ArrowLeft: "←", " ": "Space", "Shift+u": "Shift+U", "-": "−" },
  ...{
    "Shift+ArrowLeft": "Shift+←",
    "Shift+ArrowRight": "→",
    "Shift+ArrowUp": "↑",
    "Shift+ArrowDown": "↓",
  },
};

/**
 * A menu above its button, until a choice, Escape or a press elsewhere. Safari 16 has no `popover`.
 * @type {(stage: Stage, key: string, ...items: Child[]) => Part}
 */
export function popUp(stage, key, ...items) {
  let open = false;
  /** @param {Event} event */
  function dismiss(event) {
    const inside = event.composedPath().includes(whole.element);
    if (event instanceof KeyboardEvent ? event.key !== "Escape" : inside) return;
    if (inside) button.element.focus();
    toggle();
  }
  function toggle() {
    open = !open;
    for (const type of ["pointerdown", "keydown"]) {
      (open ? addEventListener : removeEventListener)(type, dismiss, true);
    }
    stage.paintNow();
  }
  const button = textButton(stage, key, toggle, { "aria-expanded": () => open });
  const onclick = (/** @type {Event} */ { target }) =>
    open && /** @type {Element} */ (target).closest("button, a") && toggle();
  const menu = group({ class: "ml-menu", hidden: () => !open, onclick }, ...items);
  const whole = part("span", "ml-pop-up", button, menu);
  return whole;
}

/** @param {Stage} stage */
export function layersMenu(stage) {
  const boxes = OPTIONAL.map((layer) => {
    const name = layer.key;
    const onchange = () => {
      stage.layers[name] = element.checked;
      stage.repaint();
    };
    const element = el("input", { type: "checkbox", name, onchange });
    const box = { element, paint: () => (element.checked = stage.shows(name)) };
    const text = stage.text(`layer.${name}`);
    return part(
      "label",
      { hidden: () => !isOffered(layer, stage), "data-says": meaningOf(stage, text) },
      box,
      text,
    );
  });
  const menu = popUp(stage, "button.layers", ...boxes);
  return part("span", { hidden: () => !!stage.run?.words }, menu);
}

/** @type {(stage: Stage, actions: Actions, address: () => string) => Part | undefined} */
export function linkButton(stage, actions, address) {
  const toast = el("span", { class: "ml-toast", role: "status" });
  const offer = textButton(stage, "link.qr", () => (toast.replaceChildren(), actions.qr?.()));
  const code = () => frameCode(address(), "height: 640px");
  const embed = textButton(stage, "link.embed", () => copy(code(), "link.embed_copied"));
  const offers = isSite() ? [offer.element, embed.element] : [offer.element];
  let timer = 0;
  function fadeLater() {
    clearTimeout(timer);
    const fade = () =>
      toast.matches(":hover, :focus-within") ? fadeLater() : toast.replaceChildren();
    timer = setTimeout(fade, TOAST_MS);
  }
  /** @type {(text: string, said: string) => Promise<void>} */
  async function copy(text, said) {
    try {
      await navigator.clipboard.writeText(text);
      toast.replaceChildren(el("span", {}, stage.text(said)), ...offers);
    } catch {
      // A class served over plain HTTP has no clipboard.
      prompt(stage.text("link.select"), text);
      toast.replaceChildren(...offers);
    }
    fadeLater();
  }
  const copyLink = () => copy(address(), stage.show.link?.whole ? "link.copied" : "link.partial");
  return stage.show.link && part("span", "ml-link", iconButton(stage, "link", copyLink), toast);
}

/**
 * @param {Stage} stage
 * @param {Actions} actions
 * @param {Record<string, string[]>} [keys]
 */
export function helpDialog(stage, actions, keys = KEYS) {
  const cap = (/** @type {string} */ key) =>
    el("kbd", {}, KEY_CAPS[key] ?? key[0].toUpperCase() + key.slice(1));
  const rows = Object.keys(keys)
    .filter((name) => actions[name])
    .flatMap((name) => [
      el("dt", {}, ...keys[name].map(cap)),
      el("dd", {}, stage.text(`keys.${name}`)),
    ]);
  return dialog(stage, "ml-keys", stage.text("keys.title"), el("dl", {}, ...rows));
}
