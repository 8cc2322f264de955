// The pieces of work that this tab has in hand, one of each kind, and the files of its dialog.

/** @import { Piece } from "../core/types.js" */
import { randomName, workStore } from "./store.js";

/**
 * @typedef {object} Held
 * @property {string} name For the server. Nobody else can work it out, and it changes with each edit.
 * @property {string | Blob} [content] It is read from the store when the server first asks for it.
 * @property {string} [id] An empty piece has none, and is not stored.
 * @property {string} [revision]
 * @property {string} [link]
 * @property {boolean} [isNew] Whether the server is sure to want it, and has not had it yet.
 * @property {Promise<unknown>} [written]
 */

/** An address names one of these. */
const CHOSEN = ["points", "homework", "texts"];
/** Of these there is only one, which all tabs add to. */
const SHARED = ["practice", "output"];
const EMPTY = "new-";

const secretName = () => randomName(16);

export class Hand {
  #store = workStore();
  /** @type {Map<string, Held>} */
  #held = new Map();
  /** Whether the address names a piece of another browser, which none of ours must stand in for. */
  #isAway = false;

  /** @param {Record<string, string>} ids By kind, from before a reload. */
  constructor(ids) {
    for (const kind of CHOSEN) if (typeof ids[kind] === "string") this.take(kind, ids[kind]);
  }

  get ids() {
    return Object.fromEntries(CHOSEN.map((kind) => [kind, this.idOf(kind)]).filter(([, id]) => id));
  }

  /** @param {string} kind */
  idOf(kind) {
    const held = this.#held.get(kind);
    return held ? (held.id ?? EMPTY + kind) : "";
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  take(kind, id) {
    const name = secretName();
    this.#held.set(kind, id.startsWith(EMPTY) ? { name, content: "" } : { name, id });
    this.#isAway = false;
  }

  /**
   * At each new address, the tab catches up with the store.
   * @param {string | null} id The piece that the address names.
   */
  async open(id) {
    await Promise.all([this.#store.ready, ...[...this.#held.values()].map((each) => each.written)]);
    const kind = id?.startsWith(EMPTY) ? id.slice(EMPTY.length) : this.#store.entry(id ?? "")?.kind;
    if (id && kind && CHOSEN.includes(kind) && this.idOf(kind) !== id) this.take(kind, id);
    for (const each of CHOSEN) this.#catchUp(each);
    this.#isAway = !!id && !kind;
  }

  /** @param {string} kind */
  #catchUp(kind) {
    const held = this.#held.get(kind);
    if (held && (!held.id || held.written)) return;
    const entry =
      (CHOSEN.includes(kind) && this.#store.entry(held?.id ?? "")) || this.#store.ofKind(kind)[0];
    if (!entry) this.#held.delete(kind);
    else if (entry.id !== held?.id || (held.revision && held.revision !== entry.revision)) {
      this.#held.set(kind, { name: secretName(), id: entry.id });
    }
  }

  get #offered() {
    for (const kind of SHARED) this.#catchUp(kind);
    return [...this.#held].filter(([slot]) => !(this.#isAway && CHOSEN.includes(slot)));
  }

  /** The name of what is in each slot. */
  get names() {
    return Object.fromEntries(this.#offered.map(([slot, { name }]) => [slot, name]));
  }

  /** It changes whenever other points or texts are taken in hand. */
  get signature() {
    return String(CHOSEN.map((kind) => this.#held.get(kind)?.name));
  }

  /** The link that each piece was last used with, for Python to remember. */
  get links() {
    const links = this.#offered.map(([kind, { id, link }]) => [
      `piece.${kind}`,
      link ?? this.#store.entry(id ?? "")?.link,
    ]);
    return Object.fromEntries(links.filter(([, link]) => link));
  }

  /** Sending these at once spares a round trip. */
  get unsent() {
    const fresh = this.#offered.filter(([, held]) => held.isNew);
    for (const [, held] of fresh) held.isNew = false;
    return Object.fromEntries(fresh.map(([, { name, content }]) => [name, content ?? ""]));
  }

  /** @param {string} slot */
  async contentOf(slot) {
    const held = /** @type {Held} */ (this.#held.get(slot) ?? {});
    if (held.content === undefined) {
      const found = await this.#store.read(held.id ?? "");
      Object.assign(held, { content: found?.parts.main ?? "", revision: found?.entry.revision });
    }
    return held.content ?? "";
  }

  /**
   * @param {string} control
   * @param {Blob[]} files In place of those that it had.
   */
  holdFiles(control, files) {
    for (const slot of this.#held.keys())
      if (slot.startsWith(`${control}.`)) this.#held.delete(slot);
    files.forEach((content, k) => this.hold(`${control}.${k}`, content));
  }

  /** @type {(slot: string, content: string | Blob) => void} */
  hold(slot, content) {
    this.#held.set(slot, { name: secretName(), content, isNew: true });
  }

  /**
   * Stores what an answer has made. Equal contents are stored once.
   * @param {Piece} piece
   * @param {string} page
   * @param {string} link
   */
  keep({ kind, content, digest, count, isNew, name, ...own }, page, link) {
    const [store, old] = [this.#store, this.#held.get(kind)];
    const isAdded = isNew || !old?.id || (this.#isAway && CHOSEN.includes(kind));
    this.#isAway = false;
    /** @type {Held} */
    const held = { name: secretName(), content, isNew: true, link: own.link ?? link };
    this.#held.set(kind, held);
    if (!count) {
      if (!isAdded && SHARED.includes(kind)) store.remove([old.id ?? ""]);
      return;
    }
    const twin = isAdded && store.ofKind(kind).find((entry) => entry.digest === digest);
    held.id = twin ? twin.id : isAdded ? randomName() : old.id;
    const about = {
      kind,
      digest,
      count,
      page: own.page ?? page,
      link: held.link,
      ...(name && !(twin && twin.name) && { name }),
    };
    const write = async () => {
      await old?.written; // which may have become a copy
      const base = twin || (isAdded ? undefined : old);
      const id = base?.id ?? held.id ?? "";
      const entry = await store.write(
        { ...about, id },
        { main: content },
        base && { revision: base.revision ?? "", parts: {} },
      );
      Object.assign(held, { id: entry.id, revision: entry.revision, written: undefined });
    };
    return (held.written = write());
  }

  /**
   * Notes that a piece is on screen with this link.
   * @type {(kind: string, page: string, link: string) => void}
   */
  use(kind, page, link) {
    if (this.#isAway || !this.#held.has(kind)) this.take(kind, EMPTY + kind);
    const held = /** @type {Held} */ (this.#held.get(kind));
    if (held.link === link && this.#store.entry(held.id ?? "")?.page === page) return;
    held.link = link;
    if (held.id && !held.written) this.#store.update(held.id, { page, link, used: Date.now() });
  }
}
