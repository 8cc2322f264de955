// Python over HTTP. `pages/site/answer_route.py` is the other end, and describes the body.

/** @import { Hand } from "../work/hand.js" */
import { unpack } from "../core/payload.js";
import { Refusal } from "../deck/server.js";
import { randomName } from "../work/store.js";

/** @typedef {{steps: number[] | null, runs: number[]}} Wait `steps` is null in the queue. */
/** @typedef {Pick<Hand, "names" | "unsent" | "contentOf">} OwnData */

const PROGRESS_MS = 1000;

/** The server has too much to do, and is worth another try. */
export class Busy extends Error {}

const at = (/** @type {string} */ path) => new URL(path, location.href);

/** @type {(message: object, contents: Record<string, string | Blob>) => BodyInit} */
function bodyOf(message, contents) {
  const blobs = Object.entries(contents).map(([name, each]) => ({ name, blob: new Blob([each]) }));
  const sent = Object.fromEntries(blobs.map(({ name, blob }) => [name, blob.size]));
  const json = new TextEncoder().encode(JSON.stringify({ ...message, sent }));
  const head = new Uint8Array(4 + json.length);
  new DataView(head.buffer).setUint32(0, json.length, true);
  head.set(json, 4);
  // A blob takes a trip through the browser's main process, which a drag would feel.
  return blobs.length ? new Blob([head, ...blobs.map(({ blob }) => blob)]) : head;
}

/**
 * Own data goes along only when the server turns out to need it, and to lack it.
 * @param {{language: string} & Record<string, unknown>} message
 * @param {OwnData} own
 * @param {AbortSignal} signal
 * @param {(progress?: Wait) => void} [report] Called each second of a long wait.
 */
export async function ask(message, own, signal, report) {
  const [names, contents, ticket] = [own.names, own.unsent, randomName(12)];
  const watch = setInterval(async () => {
    const told = await fetch(at(`progress/${ticket}`), { signal })
      .then(
        (r) => r.json(),
        () => {},
      )
      .catch(() => {});
    if (isWaiting) report?.(told);
  }, PROGRESS_MS);
  let isWaiting = true;
  try {
    for (;;) {
      const body = bodyOf({ ...message, own: names }, contents);
      const address = at(`answer?lang=${message.language}&ticket=${ticket}`);
      const response = await fetch(address, { method: "POST", body, signal });
      if (response.status === 503) throw new Busy();
      // Any other failure comes from a proxy whose server has gone.
      if ([400, 413, 500].includes(response.status)) {
        const isWords =
          response.status < 500 && response.headers.get("Content-Type")?.startsWith("text/plain");
        throw new Refusal(isWords ? await response.text() : "");
      }
      if (!response.ok) throw new Error(response.statusText);
      const reply = unpack(new Uint8Array(await response.arrayBuffer()));
      if (!("missing" in reply)) return reply;
      contents[names[reply.missing]] = await own.contentOf(reply.missing);
    }
  } finally {
    isWaiting = false;
    clearInterval(watch);
  }
}

/** @param {"thumbnails"} name */
export const fetched = async (name) =>
  unpack(new Uint8Array(await (await fetch(at(name))).arrayBuffer()));
