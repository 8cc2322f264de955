/** @import { View } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el } from "../core/dom.js";

/**
 * Views in one box.
 * @param {string} className
 * @param {View[]} views
 * @returns {View}
 */
export function group(className, ...views) {
  return {
    element: el("div", className, ...views.map((view) => view.element)),
    paint: () => views.forEach((view) => view.paint()),
  };
}

/**
 * Views that take turns in one place. Only the one that shows is painted.
 * @param {Stage} stage
 * @param {string} name
 * @param {Record<string, View>} views
 * @param {View[]} beside Shown at the end of the row of tabs.
 * @returns {View}
 */
export function tabs(stage, name, views, ...beside) {
  const keys = Object.keys(views);
  const buttons = keys.map((key) => {
    const onclick = () => {
      stage.tabs[name] = key;
      stage.repaint();
    };
    return el("button", { type: "button", "data-tab": key, onclick }, stage.text(`tab.${key}`));
  });
  const bar = el("div", "ml-tab-bar", ...buttons, ...beside.map((view) => view.element));
  const element = el(
    "div",
    `ml-tabs ml-tabs-${name}`,
    bar,
    ...keys.map((key) => views[key].element),
  );
  function paint() {
    const open = stage.tabs[name] in views ? stage.tabs[name] : keys[0];
    if (element.dataset.open !== open) {
      element.dataset.open = open;
      keys.forEach((key, k) => {
        buttons[k].ariaPressed = String(key === open);
        views[key].element.hidden = key !== open;
      });
    }
    for (const view of [views[open], ...beside]) view.paint();
  }
  return { element, paint };
}
