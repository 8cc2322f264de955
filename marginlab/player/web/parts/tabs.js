/** @import { Part } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el } from "../core/dom.js";

/**
 * Parts in one box.
 * @param {string} className
 * @param {Part[]} parts
 * @returns {Part}
 */
export function group(className, ...parts) {
  return {
    element: el("div", className, ...parts.map((part) => part.element)),
    paint: () => parts.forEach((part) => part.paint()),
  };
}

/**
 * Parts that take turns in one place. Only the one that shows is painted.
 * @param {Stage} stage
 * @param {string} name
 * @param {Record<string, Part>} parts
 * @param {Part[]} beside Shown at the end of the row of tabs.
 * @returns {Part}
 */
export function tabs(stage, name, parts, ...beside) {
  const keys = Object.keys(parts);
  const buttons = keys.map((key) => {
    const onclick = () => {
      stage.tabs[name] = key;
      stage.repaint();
    };
    return el("button", { type: "button", "data-tab": key, onclick }, stage.text(`tab.${key}`));
  });
  const bar = el("div", "ml-tab-bar", ...buttons, ...beside.map((part) => part.element));
  const element = el(
    "div",
    `ml-tabs ml-tabs-${name}`,
    bar,
    ...keys.map((key) => parts[key].element),
  );
  function paint() {
    const open = stage.tabs[name] in parts ? stage.tabs[name] : keys[0];
    if (element.dataset.open !== open) {
      element.dataset.open = open;
      keys.forEach((key, k) => {
        buttons[k].ariaPressed = String(key === open);
        parts[key].element.hidden = key !== open;
      });
    }
    for (const part of [parts[open], ...beside]) part.paint();
  }
  return { element, paint };
}
