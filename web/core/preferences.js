// What a reader has opened or switched on. Unlike their work, it outlives the tab.

import { like } from "./keep.js";

const KEY = "marginlab:preferences";
const VERSION = 1;
export const PREFERENCE_EVENT = "marginlab-preference";

/** @returns {Record<string, unknown>} */
function stored() {
  try {
    const all = JSON.parse(localStorage[KEY]);
    return all.version === VERSION ? all : {};
  } catch {
    return {};
  }
}

const chosen = stored();

/** @type {<T>(name: string, otherwise: T) => T} */
export const preferred = (name, otherwise) => like(chosen[name], otherwise);

/** @type {(name: string, value: string | boolean) => void} */
export function prefer(name, value) {
  chosen[name] = value;
  dispatchEvent(new Event(PREFERENCE_EVENT));
  try {
    localStorage[KEY] = JSON.stringify({ ...stored(), [name]: value, version: VERSION });
  } catch {
    // Where storage is forbidden, the choice lasts as long as the page.
  }
}
