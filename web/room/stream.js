// A room's events, over a connection that mends itself. `pages/site/room_routes.py` sends them.

const RETRY_MS = 700;
const SILENCE_MS = 35_000; // The server speaks every 15 seconds.

export class Stream {
  /** Whether the last thing heard was news of the room. */
  isUp = false;
  /** Whether it connects again each time that its tab comes back into view. */
  wakes = true;
  /** @type {EventSource | undefined} */
  #source;
  #timer = 0;
  #stopped = new AbortController();
  #address;
  #heard;

  /**
   * @param {string} path
   * @param {(news: any) => void} heard A lost connection is told as a refusal.
   */
  constructor(path, heard) {
    this.#address = new URL(path, document.baseURI);
    this.#heard = heard;
    // A phone that has slept cannot tell whether its connection still works.
    const [wake, { signal }] = [() => document.hidden || this.connect(), this.#stopped];
    document.addEventListener("visibilitychange", () => this.wakes && wake(), { signal });
    addEventListener("online", wake, { signal });
  }

  connect() {
    this.#source?.close();
    if (this.#stopped.signal.aborted) return;
    this.#connectIn(SILENCE_MS);
    this.#source = new EventSource(this.#address);
    this.#source.onmessage = ({ data }) => this.#take(JSON.parse(data));
    this.#source.onerror = () => this.#take({ refusal: "offline" });
  }

  stop() {
    this.#stopped.abort();
    this.#source?.close();
    clearTimeout(this.#timer);
  }

  /** @param {number} delay */
  #connectIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.connect(), delay);
  }

  /** @param {any} news */
  #take(news) {
    this.isUp = !news.refusal;
    if (news.refusal) this.#source?.close();
    // A hall that lost its server together does not come back together.
    this.#connectIn(news.refusal ? RETRY_MS * (1 + 2 * Math.random()) : SILENCE_MS);
    if (news.isOver) this.stop();
    this.#heard(news);
  }
}
