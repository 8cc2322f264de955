// Parts of the screen that keep themselves true to the stage.

import { el, memo, setAttribute, setText } from "./dom.js";

/**
 * It reads what it needs from the stage each time that it paints. In most frames of a fast
 * playback it is `hurried`, and text, which nobody could read, may stay as it is.
 * @typedef {{element: HTMLElement, paint: (hurried: boolean) => unknown}} Part
 */
/** @typedef {Part | Node | string | (() => string) | null | undefined | false} Child */

/**
 * As `el`, but an attribute or a child that is a function is asked again at each paint, and a
 * child that is a part is painted, unless this one is hidden.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string | Record<string, any>} attributes
 * @param {Child[]} children
 * @returns {Part}
 */
export function part(tag, attributes, ...children) {
  const all = Object.entries(typeof attributes === "string" ? { class: attributes } : attributes);
  const live = all.filter(([name, value]) => typeof value === "function" && !name.startsWith("on"));
  const element = el(tag, Object.fromEntries(all.filter((entry) => !live.includes(entry))));
  // From the start, as the parts before it measure their room when they first paint.
  if (live.some(([name, read]) => name === "hidden" && read())) element.hidden = true;
  /** @type {Part["paint"][]} */
  const inside = [];
  for (const child of children) {
    if (typeof child === "function") {
      const text = element.appendChild(new Text());
      inside.push((hurried) => hurried || setText(text, child()));
    } else if (child instanceof Object && "paint" in child) {
      element.append(child.element);
      inside.push((hurried) => child.paint(hurried));
    } else if (child) element.append(child);
  }
  /** @param {boolean} hurried */
  function paint(hurried) {
    for (const [name, read] of live) {
      const value = name.startsWith("aria-") ? String(read()) : (read() ?? false);
      if (value === false) element.removeAttribute(name);
      else setAttribute(element, name, value);
    }
    if (!element.hidden) for (const each of inside) each(hurried);
  }
  return { element, paint };
}

/** @type {(attributes: string | Record<string, any>, ...children: Child[]) => Part} */
export const group = (attributes, ...children) => part("div", attributes, ...children);

/**
 * A box whose parts are made again whenever what they depend on changes.
 * @type {(className: string, causes: () => unknown[], make: () => (Part | false)[], tag?: "div" | "nav") => Part}
 */
export function changing(className, causes, make, tag = "div") {
  const element = el(tag, className);
  const partsOf = memo((/** @type {unknown[]} */ ..._causes) => {
    const parts = make().filter((each) => !!each);
    element.replaceChildren(...parts.map((each) => each.element));
    return parts;
  });
  return { element, paint: (hurried) => partsOf(...causes()).map((each) => each.paint(hurried)) };
}
