// Python in a worker: starting it, asking it one thing at a time, and stopping it.

/** @import { Files } from "./files.js" */
/** @import { Site } from "./main.js" */
import { onLeaving } from "../core/keep.js";
import { rootPath } from "../core/pages.js";
import { Incomplete } from "./files.js";
import { scriptAddress } from "./gzip.js";

/** @typedef {{status: number, body: Uint8Array<ArrayBuffer>}} Answer */

const LACKING = 428; // as in `browser.py`
const PATIENCE_MS = 5000; // for work that has been given up, and does not stop by itself
const RISKY_MS = 15000; // after a start, while the browser is still optimising the engine
const STARTING = `marginlab:${rootPath()}:starting`;

/** Python will not run in this tab. The message is the key of the words that say why. */
export class Unavailable extends Error {}

/**
 * Python has crashed whole tabs on iOS. The browser then reloads, and must not crash again.
 * @param {boolean} isStarting
 * @returns {boolean} Whether it was.
 */
function noteStarting(isStarting) {
  try {
    const was = STARTING in sessionStorage;
    if (isStarting) sessionStorage.setItem(STARTING, "1");
    else sessionStorage.removeItem(STARTING);
    return was;
  } catch {
    return false;
  }
}

/** @type {<T>(promise: Promise<T>, signal?: AbortSignal | null) => Promise<T>} */
const unlessAborted = (promise, signal) =>
  new Promise((resolve, reject) => {
    promise.then(resolve, reject);
    if (signal?.aborted) reject(signal.reason);
    signal?.addEventListener("abort", () => reject(signal.reason));
  });

export class Python extends EventTarget {
  /** @type {"off" | "starting" | "ready" | "unavailable"} */
  state = "off";
  /** The key of the words for why it is unavailable. */
  reason = "";
  /** @type {object} How far the present request has come. */
  #wait = {};
  /** @type {Promise<Worker> | undefined} */
  #started;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Ends the worker, and whatever waits for it. */
  #stop = () => {};
  #site;
  #files;

  /**
   * @param {Site} site
   * @param {Files} files
   */
  constructor(site, files) {
    super();
    this.#site = site;
    this.#files = files;
    if (noteStarting(false)) [this.state, this.reason] = ["unavailable", "crashed"];
    onLeaving(() => noteStarting(false));
    // A page that is kept for Back would otherwise keep its Python too, beside the next page's.
    addEventListener("pagehide", () => this.#stop());
  }

  get progress() {
    if (this.state !== "starting") return this.#wait;
    const [names, { loaded }] = [Object.values(this.#site.python), this.#files];
    const sum = (/** @type {Record<string, number>} */ sizes) =>
      names.reduce((total, name) => total + (sizes[name] ?? 0), 0);
    return { starting: [sum(loaded), sum(this.#site.sizes)] };
  }

  /** @param {Python["state"]} state */
  #become(state) {
    this.state = state;
    if (state === "ready") setTimeout(noteStarting, RISKY_MS, false);
    else noteStarting(state === "starting" && !document.hidden);
    this.dispatchEvent(new Event("change"));
  }

  /** After a lost connection, it can be called again. */
  async start() {
    if (this.reason) throw new Unavailable(this.reason);
    return (this.#started ??= this.#boot().catch((error) => {
      this.#started = undefined;
      if (error instanceof Unavailable) this.reason = error.message;
      if (error instanceof Incomplete) this.reason = "incomplete";
      this.#become(this.reason ? "unavailable" : "off");
      throw this.reason ? new Unavailable(this.reason) : error;
    }));
  }

  /** Each file goes to the worker as it comes, so that it starts while the rest are on their way. */
  async #boot() {
    if (typeof WebAssembly !== "object") throw new Unavailable("no_python");
    this.#become("starting");
    const { worker: script, ...others } = this.#site.python;
    const address = await scriptAddress(await this.#files.blob(script));
    const worker = await (async () => new Worker(address, { type: "module" }))().catch(() => {
      throw new Unavailable("no_python");
    });
    await new Promise((resolve, reject) => {
      this.#stop = () => (worker.terminate(), reject(new Error()));
      worker.onerror = () => reject(new Unavailable("no_python"));
      worker.onmessage = ({ data }) =>
        data.failure ? reject(new Unavailable("no_python", { cause: data.failure })) : resolve(0);
      for (const [role, name] of Object.entries(others))
        this.#files.blob(name).then((blob) => worker.postMessage({ role, blob }), reject);
    }).catch((error) => {
      worker.terminate();
      if (error.cause) console.warn(error.cause);
      throw error;
    });
    this.#stop = () => {
      worker.terminate();
      worker.dispatchEvent(new Event("stop"));
      this.#started = undefined;
      this.#become("off");
    };
    this.#become("ready");
    return worker;
  }

  /** @type {(address: string, options?: RequestInit) => Promise<Answer>} */
  async request(address, { body, signal } = {}) {
    const bytes = await new Response(body).arrayBuffer();
    const turn = this.#queue.then(async () => {
      for (let given; ; ) {
        const worker = await this.start();
        signal?.throwIfAborted();
        const answer = await this.#exchange(worker, { address, bytes, given }, signal);
        if (answer.status !== LACKING) return answer;
        const name = new TextDecoder().decode(answer.body);
        const blob = await unlessAborted(this.#files.blob(name), signal);
        given = { name, blob, isPack: this.#site.rare.includes(name) };
      }
    });
    this.#queue = turn.catch(() => {});
    return unlessAborted(turn, signal);
  }

  /**
   * A busy worker hears no message, and shared memory needs headers that a plain host lacks. So
   * it looks now and then whether `wanted` can still be read.
   * @type {(worker: Worker, request: object, signal?: AbortSignal | null) => Promise<Answer>}
   */
  async #exchange(worker, request, signal) {
    const [wanted, ended] = [URL.createObjectURL(new Blob(["1"])), new AbortController()];
    let timer = 0;
    try {
      return await new Promise((resolve) => {
        const restart = () => this.#stop();
        const fail = () => resolve({ status: 500, body: new Uint8Array() });
        worker.addEventListener("stop", fail, { signal: ended.signal });
        const giveUp = () => {
          URL.revokeObjectURL(wanted);
          timer = setTimeout(restart, PATIENCE_MS);
        };
        signal?.addEventListener("abort", giveUp, { signal: ended.signal });
        worker.onerror = restart;
        worker.onmessage = ({ data }) => {
          if (data.wait) this.#wait = JSON.parse(data.wait);
          else if (!data.failure) resolve(data);
          else (console.error(data.failure), restart());
        };
        worker.postMessage({ ...request, wanted });
      });
    } finally {
      ended.abort();
      clearTimeout(timer);
      URL.revokeObjectURL(wanted);
      this.#wait = {};
    }
  }
}
