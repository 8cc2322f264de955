// Requests for an answer. `marginlab/service/messages.py` describes the body.

/** @import { Hand } from "../work/hand.js" */
import { Refusal, backend } from "../core/backend.js";
import { unpack } from "../core/payload.js";
import { randomName } from "../work/store.js";

/**
 * @typedef {object} Wait
 * @property {number[] | null} [steps] Null in the queue.
 * @property {number[]} [runs]
 * @property {number[]} [starting] While Python is on its way to the browser: bytes, and their total.
 */
/** @typedef {Pick<Hand, "names" | "unsent" | "contentOf">} OwnData */

const PROGRESS_MS = 1000;

/** The server has too much to do, and is worth another try. */
export class Busy extends Error {}

/** @type {(message: object, contents: Record<string, string | Blob>) => BodyInit} */
export function bodyOf(message, contents) {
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
 * Own data goes along only when Python turns out to need it, and to lack it.
 * @param {{language: string} & Record<string, unknown>} message
 * @param {OwnData} own
 * @param {AbortSignal} signal
 * @param {(progress?: Wait) => void} [report] Called each second of a long wait.
 */
export async function ask(message, own, signal, report) {
  const [names, contents, ticket] = [own.names, own.unsent, randomName(12)];
  const watch = setInterval(async () => {
    const told = await backend
      .fetch(`progress/${ticket}`, { signal })
      .then(
        (r) => r.json(),
        () => {},
      )
      .catch(() => {});
    if (isWaiting) report?.(told);
  }, PROGRESS_MS);
  let isWaiting = true;
  try {
    const recorded = await backend.recorded(message, Object.keys(names));
    if (recorded) return recorded;
    for (;;) {
      const body = bodyOf({ ...message, own: names }, contents);
      const path = `answer?lang=${message.language}&ticket=${ticket}`;
      const response = await backend.fetch(path, { method: "POST", body, signal });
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
  unpack(new Uint8Array(await (await backend.fetch(name)).arrayBuffer()));
