// How a component talks to its Streamlit session.

const PATIENCE_MS = 2000;

/**
 * Sends one message at a time, and of those that pile up meanwhile only the newest.
 * Otherwise each would interrupt the rerun before it, and no picture would ever arrive.
 */
export class Outbox {
  /** @type {(name: string, value: unknown) => void} */
  deliver = () => {};
  /** @type {{id: string, since: number} | null} */
  #flying = null;
  /** @type {object | null} */
  #waiting = null;

  get idle() {
    return !this.#flying;
  }

  /**
   * @param {object} message
   * @param {boolean} ended The last message of a gesture never waits.
   */
  send(message, ended) {
    const now = performance.now();
    this.#waiting = message;
    if (!ended && this.#flying && now - this.#flying.since < PATIENCE_MS) return;
    this.#flying = { id: Math.random().toString(36).slice(2), since: now };
    this.#waiting = null;
    this.deliver("message", { ...message, ended, id: this.#flying.id });
  }

  /** @param {string | null} id */
  acknowledge(id) {
    if (id !== this.#flying?.id) return;
    this.#flying = null;
    if (this.#waiting) this.send(this.#waiting, false);
  }
}
