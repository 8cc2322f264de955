// What opens from the transport: the layers, the link, and the list of keys.

/** @import { View } from "../core/types.js" */
/** @import { Actions } from "../core/actions.js" */
/** @import { Stage } from "../core/stage.js" */
import { KEYS } from "../core/actions.js";
import { el } from "../core/dom.js";
import { iconButton } from "./icons.js";

/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowRight: "→", ArrowLeft: "←", " ": "Space", "Shift+u": "Shift+U", "-": "−" };

/**
 * @param {Stage} stage
 * @returns {View}
 */
export function layersMenu(stage) {
  const boxes = Object.keys(stage.layers).map((name) => {
    const onchange = () => {
      stage.layers[name] = input.checked;
      stage.repaint();
    };
    const input = el("input", { type: "checkbox", name, onchange });
    return { name, input, item: el("label", {}, input, stage.text(`layer.${name}`)) };
  });
  const menu = el("div", { class: "ml-menu", popover: "auto" }, ...boxes.map(({ item }) => item));
  const onclick = () => {
    const { top, right } = button.getBoundingClientRect();
    menu.style.inset = `auto ${innerWidth - right}px ${innerHeight - top + 6}px auto`;
  };
  const attributes = { type: "button", title: stage.text("button.layers_help"), onclick };
  const button = el("button", attributes, stage.text("button.layers"));
  button.popoverTargetElement = menu;
  function paint() {
    /** @type {Record<string, unknown>} */
    const present = {
      fan: stage.runs.some((run) => run.gaussian),
      reference: stage.show.reference,
    };
    for (const { name, input, item } of boxes) {
      input.checked = stage.shows(name);
      item.toggleAttribute("hidden", name in present && !present[name]);
    }
  }
  return { element: el("span", {}, button, menu), paint };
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
    { class: "ml-dialog", closedby: "any", "aria-label": title },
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
