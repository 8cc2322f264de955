// Python for code that nobody has vouched for. It runs in a worker, inside a frame that has no
// origin and may load nothing. So it cannot reach the network, the stored work or any key.

import { backend } from "../core/backend.js";
import { el } from "../core/dom.js";
import { unpack } from "../core/payload.js";
import { gunzipped } from "../site/gzip.js";

const ROLES = ["loader", "glue", "engine", "lock", "library", "packages", "marginlab"];
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:";
// The frame only passes messages on. A worker has no window that it could send elsewhere.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, data, ports: [port] }) => {
    if (source !== parent) return;
    const worker = new Worker("data:text/javascript," + encodeURIComponent(data), { type: "module" });
    worker.onmessage = (event) => port.postMessage(event.data);
    worker.onerror = () => port.postMessage({ failure: "worker" });
    port.onmessage = (event) => event.data ? worker.postMessage(event.data) : worker.terminate();
  };
<\u002fscript>`;

/** The message is the key of the words that say why. */
export class Stopped extends Error {}

export class Sandbox {
  /** @type {Promise<MessagePort> | undefined} */
  #started;
  #end = () => {};

  /** After it has been stopped, this starts a new one. */
  start() {
    return (this.#started ??= this.#boot().catch(() => {
      this.stop();
      throw new Stopped("no_python");
    }));
  }

  stop() {
    this.#end();
    this.#started = undefined;
  }

  async #boot() {
    const [script, ...blobs] = await Promise.all(["worker", ...ROLES].map(backend.runtime));
    const frame = el("iframe", { sandbox: "allow-scripts", srcdoc: FRAME, hidden: "" });
    const { port1: port, port2 } = new MessageChannel();
    this.#end = () => (port.postMessage(null), setTimeout(() => frame.remove(), 100));
    await new Promise((resolve) => ((frame.onload = resolve), document.body.append(frame)));
    frame.contentWindow?.postMessage(await gunzipped(script).text(), "*", [port2]);
    const contents = await Promise.all(blobs.map((blob) => blob.arrayBuffer()));
    [...ROLES, "course"].forEach((role, k) => port.postMessage({ role, blob: contents[k] }));
    await new Promise((resolve, reject) => {
      port.onmessage = ({ data }) => (data.failure ? reject(data.failure) : resolve(0));
    });
    return port;
  }

  /**
   * Nothing in the reply can be trusted. Python is ended if it gives no sign of life for so long.
   * @type {(address: string, body: BodyInit, patience: number) => Promise<any>}
   */
  async ask(address, body, patience) {
    const [port, bytes] = [await this.start(), await new Response(body).arrayBuffer()];
    let timer = 0;
    const answered = new Promise((resolve, reject) => {
      const wait = () => (timer = setTimeout(() => reject(new Stopped("stuck")), patience));
      port.onmessage = ({ data }) => {
        clearTimeout(timer);
        if (data?.wait) wait();
        else if (data?.status === 200) resolve(data.body);
        else reject(new Stopped("crashed", { cause: data?.failure }));
      };
      port.postMessage({ address, bytes, wanted: "" });
      wait();
    });
    return answered.then(unpack).catch((error) => {
      this.stop();
      throw error instanceof Stopped ? error : new Stopped("crashed");
    });
  }
}
