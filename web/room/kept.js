// What a browser keeps of a room, in `localStorage`. `docs/programmer/formats.md` has the formats.

import { rootPath } from "../core/pages.js";

export const VERSION = 1;

/** @typedef {"room" | "closed-rooms" | "seat"} Name */

const keyOf = (/** @type {Name} */ name) => `marginlab:${rootPath()}:${name}`;

/** @type {(name: Name) => any} */
export function kept(name) {
  try {
    const value = JSON.parse(localStorage[keyOf(name)]);
    return value.version === VERSION ? value : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(name: Name, value?: object) => void} */
export function keep(name, value) {
  try {
    if (value) localStorage[keyOf(name)] = JSON.stringify(value);
    else localStorage.removeItem(keyOf(name));
  } catch {
    // Where storage is forbidden or full, it lasts as long as the page.
  }
}
