// What a browser tab keeps across a reload. Each tab has its own, so two never overwrite each other.

const NOTES = "notes";
const NOTES_VERSION = 1;

export class Keep {
  #prefix;

  /** @param {string} owner Tells apart the apps and exported pages that share a site. */
  constructor(owner) {
    this.#prefix = `marginlab:${owner}:`;
  }

  /**
   * The texts of one kind, by name. None where the browser forbids storage.
   * @param {string} kind
   * @returns {Record<string, string>}
   */
  read(kind) {
    const prefix = `${this.#prefix}${kind}:`;
    try {
      const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(prefix));
      return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), sessionStorage[key]]));
    } catch {
      return {};
    }
  }

  /**
   * Replaces all the texts of one kind, as many as there is room for. Returns whether all fitted.
   * @param {string} kind
   * @param {Record<string, string>} texts
   */
  write(kind, texts) {
    const [prefix, old] = [`${this.#prefix}${kind}:`, this.read(kind)];
    const changed = Object.keys(texts).filter((name) => texts[name] !== old[name]);
    const gone = Object.keys(old).filter((name) => texts[name] !== old[name]);
    for (const name of gone) sessionStorage.removeItem(prefix + name);
    return changed.map((name) => stored(prefix + name, texts[name])).every(Boolean);
  }

  /**
   * What only the browser knows, such as the place in a lecture. Whoever uses a note checks it.
   * @returns {Record<string, any>}
   */
  get notes() {
    try {
      const notes = JSON.parse(this.read(NOTES).all);
      return notes.version === NOTES_VERSION ? notes : {};
    } catch {
      return {};
    }
  }

  set notes(notes) {
    this.write(NOTES, { all: JSON.stringify({ ...notes, version: NOTES_VERSION }) });
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
function stored(key, text) {
  try {
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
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
