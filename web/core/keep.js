// What one tab notes down for itself, so that a reload finds it where it was. None of it is work.

const VERSION = 2;

export class TabNotes {
  #key;

  /** @param {string} owner Tells apart the apps and exported pages that share a site. */
  constructor(owner) {
    this.#key = `marginlab:${owner}:notes:all`;
  }

  /**
   * Whoever uses a note checks it.
   * @returns {Record<string, any>}
   */
  read() {
    try {
      const notes = JSON.parse(sessionStorage[this.#key]);
      return notes.version <= VERSION ? notes : {};
    } catch {
      return {};
    }
  }

  /** @param {Record<string, unknown>} notes */
  write(notes) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify({ ...notes, version: VERSION }));
    } catch {
      // Where storage is forbidden, a reload starts from the address alone.
    }
  }
}

/**
 * A phone may drop a hidden tab without a further word, so hiding counts as leaving.
 * @param {() => void} save
 */
export function onLeaving(save) {
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
}

/**
 * A stored value if it is of the same type as the one that it would replace; otherwise that one.
 * @template T
 * @param {unknown} value
 * @param {T} present
 * @returns {T}
 */
export function like(value, present) {
  return value !== null && typeof value === typeof present ? /** @type {T} */ (value) : present;
}
