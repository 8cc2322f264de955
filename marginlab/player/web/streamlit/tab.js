// The tab holds the user's work, and the one line to the session. `pages/site/tab.py` is the other end.

/** @import { Keep } from "../core/keep.js" */

/**
 * @typedef {object} Message
 * @property {number} number
 * @property {string} to A component's key.
 * @property {string} event
 * @property {unknown} value
 * @property {boolean} ended Whether it is the last of its gesture.
 */
/** @typedef {{session: string, heard: number, key: string}} Stamp On all that a session sends. */
/** @typedef {{born: string, pieces?: Record<string, string | null>}} Reply */

const PATIENCE_MS = 2000;
const BULKY = 50_000; // characters

const newName = () => Math.random().toString(36).slice(2);

export class Tab {
  /** Called when any of the three states below may have changed. */
  onChange = () => {};
  connected = true;
  /** True until the session has been rebuilt from the tab, and has drawn the page. */
  meeting = false;
  /**
   * Not yet confirmed, oldest first.
   * @type {Message[]}
   */
  unsent = [];
  #keep;
  #pieces;
  #unkept = false;
  /** @type {Set<string>} */
  #files = new Set();
  /** Of the session that holds this tab's work. All that comes from another is ignored. */
  #name = "";
  #born = "";
  /** @type {string | null} */
  #address;
  #count = 0;
  /** The last number that is not being held back, and the last that was posted. */
  #due = 0;
  #posted = 0;
  /** @type {{number: number, since: number} | null} */
  #flying = null;
  /** @type {((name: string, value: unknown) => void) | null} */
  #deliver = null;

  /**
   * @param {Keep} keep
   * @param {string} address The query with which the page was opened.
   */
  constructor(keep, address) {
    this.#keep = keep;
    this.#address = address;
    this.#pieces = keep.read("work");
    if (Object.keys(this.#pieces).length) this.#meet();
  }

  /** @param {(name: string, value: unknown) => void} deliver */
  attach(deliver) {
    const first = !this.#deliver;
    this.#deliver = deliver;
    if (first && (this.meeting || this.#born)) this.#post(); // they may have come first
  }

  /** After a lost connection, the session may be a new one that knows nothing. */
  setConnected(/** @type {boolean} */ connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    if (connected) this.#meet();
    this.onChange();
  }

  #meet() {
    this.#name = newName();
    this.meeting = true;
    this.#post();
  }

  /**
   * Whether what bears this stamp is about the tab's own work.
   * @param {Stamp} stamp
   */
  accepts({ session, heard }) {
    this.#name ||= session; // with nothing kept, the first session will do as it is
    if (session !== this.#name) return false;
    if (this.#flying && heard >= this.#flying.number) {
      const more = this.#due > this.#flying.number;
      this.#flying = null;
      if (more) this.#post();
    }
    return true;
  }

  /**
   * Whether a component has said something that is newer than what it was sent.
   * @param {Stamp} stamp
   */
  awaits({ key, heard }) {
    return this.unsent.some(({ to, number }) => to === key && number > heard);
  }

  /**
   * A message replaces the one before it of the same event, so each must hold a whole state.
   * During a drag one is sent at a time, or each would interrupt the rerun before it.
   * @param {string} to
   * @param {string} event
   * @param {unknown} value
   */
  send(to, event, value, ended = true) {
    this.hold(to, event, value, ended);
    const patient = this.#flying && performance.now() - this.#flying.since < PATIENCE_MS;
    this.#due = this.#count;
    if (ended || !patient) this.flush();
  }

  /**
   * As `send`, but it goes with the next post, or with `flush`. Returns its number.
   * @type {(to: string, event: string, value: unknown, ended?: boolean) => number}
   */
  hold(to, event, value, ended = true) {
    const last = this.unsent.at(-1);
    if (last?.to === to && last.event === event) this.unsent.pop();
    this.unsent.push({ number: ++this.#count, to, event, value, ended });
    this.onChange();
    return this.#count;
  }

  flush() {
    // Until a session has drawn the page, it has nobody to give a message to.
    if (this.#born && !this.meeting && this.#count > this.#posted) this.#post();
  }

  /**
   * The end of a rerun: the work as it now stands, and with it the messages that are part of it.
   * @param {Stamp & Reply} reply
   * @param {string[]} files Those that came with it, and have been saved.
   */
  confirm({ born, heard, pieces }, files) {
    const [unkept, first] = [this.#unkept, this.meeting || !this.#born];
    // Streamlit sends the last post again with every rerun, so a large greeting must not stay.
    const bulky = this.meeting && Object.values(this.#pieces).join("").length > BULKY;
    [this.#born, this.#address, this.meeting] = [born, null, false];
    this.unsent = this.unsent.filter(({ number }) => number > heard);
    if (pieces) {
      const texts = Object.entries(pieces).map(([name, text]) => [
        name,
        text ?? this.#pieces[name],
      ]);
      this.#pieces = Object.fromEntries(texts.filter(([, text]) => text));
      this.#unkept = !this.#keep.write("work", this.#pieces);
    }
    for (const id of files) this.#files.add(id);
    if (bulky || files.length || unkept !== this.#unkept || (first && this.unsent.length)) {
      this.#post();
    }
    this.onChange();
  }

  /** @param {string} id */
  hasFile(id) {
    return this.#files.has(id);
  }

  #post() {
    if (!this.connected) return;
    const messages = this.meeting ? [] : this.unsent;
    const greeting = { born: this.#born, address: this.#address, pieces: this.#pieces };
    this.#flying = messages.length ? { number: this.#count, since: performance.now() } : null;
    if (messages.length) this.#posted = this.#count;
    this.#deliver?.("post", {
      session: this.#name,
      greeting: this.meeting ? greeting : null,
      held: [...Object.keys(this.#pieces), ...this.#files],
      unkept: this.#unkept,
      messages,
    });
  }
}
