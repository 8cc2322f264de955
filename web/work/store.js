// The one store of a user's work, which outlives the tab. `docs/programmer/formats.md` has its format.

import { rootPath } from "../core/pages.js";

/**
 * What is known of a piece without reading it.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} kind
 * @property {string} name Empty until the user or a file has given one.
 * @property {number} number Among those of its kind, for a piece that has no name.
 * @property {number} count Of its points, texts or scenes.
 * @property {string} page Where it opens.
 * @property {string} link The one that it was last used with.
 * @property {number} used When, in milliseconds.
 * @property {string} revision It changes with the content.
 * @property {string} [digest]
 * @property {string} [slot] Of code: the learner or the scene that it belongs to.
 * @property {boolean} [isCopy] Whether it parted from a piece that another tab had changed.
 * @property {{name: string, stamp: string, shared: boolean, revision: string, title?: string}} [file] Of a presenter's deck.
 */
/** @typedef {Record<string, string>} Parts A piece's content. Only a part that changes is written. */

const VERSION = 1;
const [ENTRIES, PARTS] = ["entries", "parts"];

/** Apps that share a site have their own work. */
export const APP_PATH = rootPath();

/** @param {number} bytes */
export const randomName = (bytes = 5) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const partsOf = (/** @type {string} */ id) => IDBKeyRange.bound([id], [id, []]);

class Store extends EventTarget {
  /** @type {Entry[]} The last used comes first. */
  entries = [];
  /**
   * What the browser has refused to store lasts as long as the page.
   * @type {Map<string, {entry: Entry, parts: Parts}>}
   */
  unkept = new Map();
  #name = `marginlab:${APP_PATH}:work`;
  #others = new BroadcastChannel(this.#name);
  #database = this.#open();
  ready = this.#list();

  constructor() {
    super();
    this.#others.onmessage = () => this.#list();
    document.addEventListener("visibilitychange", () => document.hidden || this.#list());
  }

  /** @returns {Promise<IDBDatabase>} */
  async #open() {
    const request = indexedDB.open(this.#name, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(ENTRIES, { keyPath: "id" });
      request.result.createObjectStore(PARTS);
    };
    const database = await done(request);
    // A later release in another tab must not wait for this one to close.
    database.onversionchange = () => {
      database.close();
      this.#database = this.#open();
    };
    return database;
  }

  /**
   * Resolves once all that `work` has asked for is on the disk.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(entries: IDBObjectStore, parts: IDBObjectStore) => Promise<T>} work
   */
  async #transact(mode, work) {
    const transaction = (await this.#database).transaction([ENTRIES, PARTS], mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const result = work(transaction.objectStore(ENTRIES), transaction.objectStore(PARTS));
    result.catch(() => transaction.error || transaction.abort());
    await ended;
    return result;
  }

  async #list() {
    /** @type {Entry[]} */
    const stored = await this.#transact("readonly", (all) => done(all.getAll())).catch(() => []);
    const unkept = [...this.unkept.values()].map(({ entry }) => entry);
    const all = [...unkept, ...stored.filter(({ id }) => !this.unkept.has(id))];
    this.entries = all.sort((a, b) => b.used - a.used);
    this.dispatchEvent(new Event("change"));
  }

  #changed() {
    this.#others.postMessage("");
    return this.#list();
  }

  /** @param {string} id */
  entry(id) {
    return this.entries.find((entry) => entry.id === id);
  }

  /** @param {string} kind */
  ofKind(kind) {
    return this.entries.filter((entry) => entry.kind === kind);
  }

  /**
   * @param {string} id
   * @returns {Promise<{entry: Entry, parts: Parts} | undefined>}
   */
  async read(id) {
    if (this.unkept.has(id)) return this.unkept.get(id);
    return this.#transact("readonly", async (entries, parts) => {
      const asked = [entries.get(id), parts.getAllKeys(partsOf(id)), parts.getAll(partsOf(id))];
      const [entry, keys, texts] = await Promise.all(asked.map(done));
      const named = keys.map((/** @type {string[]} */ [, name], /** @type {number} */ k) => [
        name,
        texts[k],
      ]);
      return entry && { entry, parts: Object.fromEntries(named) };
    }).catch(() => undefined);
  }

  /**
   * If another tab has changed the piece since `base`, that stays, and this becomes a copy.
   * @param {Partial<Entry> & {id: string, kind: string}} about
   * @param {Parts} parts
   * @param {{revision: string, parts: Parts} | "merge"} [base] What this tab last read or wrote.
   * @returns {Promise<Entry>}
   */
  async write(about, parts, base) {
    const number = 1 + Math.max(0, ...this.ofKind(about.kind).map((each) => each.number));
    const blank = { name: "", number, count: 0, page: "", link: "" };
    const fresh = { ...about, used: Date.now(), revision: randomName() };
    /** @type {Entry} */
    let entry = { ...blank, ...this.entry(about.id), ...fresh };
    try {
      await this.#transact("readwrite", async (entries, stored) => {
        /** @type {Entry | undefined} */
        const old = await done(entries.get(about.id));
        const mine = this.unkept.get(about.id)?.entry;
        const isCurrent =
          base === "merge" || [base?.revision, mine?.revision].includes(old?.revision);
        entry = { ...blank, ...old, ...mine, ...fresh };
        if (old && !isCurrent) {
          entry = { ...entry, id: randomName(), number, isCopy: true, file: undefined };
        }
        const before = old && isCurrent && base !== "merge" && !mine ? base?.parts : undefined;
        if (!before && base !== "merge") stored.delete(partsOf(entry.id));
        for (const name in before) if (!(name in parts)) stored.delete([entry.id, name]);
        for (const [name, text] of Object.entries(parts)) {
          if (text !== before?.[name]) stored.put(text, [entry.id, name]);
        }
        entries.put(entry);
      });
      this.unkept.delete(about.id);
    } catch {
      entry = { ...entry, revision: this.entry(entry.id)?.revision ?? entry.revision };
      this.unkept.set(entry.id, { entry, parts });
    }
    await this.#changed();
    return entry;
  }

  /**
   * @param {string} id
   * @param {Partial<Entry>} changes To anything but the content.
   */
  async update(id, changes) {
    Object.assign(this.unkept.get(id)?.entry ?? {}, changes);
    await this.#transact("readwrite", async (entries) => {
      const old = await done(entries.get(id));
      if (old) entries.put({ ...old, ...changes });
    }).catch(() => {});
    await this.#changed();
  }

  /** @param {string[]} ids */
  async remove(ids) {
    for (const id of ids) this.unkept.delete(id);
    await this.#transact("readwrite", async (entries, parts) => {
      for (const id of ids) [entries.delete(id), parts.delete(partsOf(id))];
    }).catch(() => {});
    await this.#changed();
  }
}

/** @type {Store | undefined} */
let store;

/** An offline page never opens it. */
export const workStore = () => (store ??= new Store());
