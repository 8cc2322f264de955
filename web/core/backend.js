// The one way to Python. The app reaches it over HTTP, and a static site puts its worker here.

/** @import { Reply } from "./types.js" */

/** What Python would not do, in the reader's language. A lost connection throws another error. */
export class Refusal extends Error {}

export const backend = {
  /** @type {(path: string, options?: RequestInit) => Promise<Response>} */
  fetch: (path, options) => fetch(new URL(path, document.baseURI), options),
  /** @type {(role: string) => Promise<Blob>} The editor, or a part of the sandbox's Python, gzipped. */
  async runtime(role) {
    const reply = await backend.fetch(`runtime/${role}`);
    if (!reply.ok) throw new Refusal(await reply.text());
    return reply.blob();
  },
  /**
   * An answer that needs no request, if there is one.
   * @type {(message: any, slots: string[]) => Promise<Reply | undefined>}
   */
  recorded: async () => undefined,
};
