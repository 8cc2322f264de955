// Requests about decks. `marginlab/service/decks.py` is the other end.

import { Refusal, backend } from "../core/backend.js";

/**
 * @param {string} deck
 * @param {"outline" | "scene" | "image" | "document" | "toml" | "html" | "pdf"} wanted
 * @param {Record<string, string>} query
 * @param {object | Blob | string} [sent] The browser's own deck: as a document, or as TOML.
 */
export async function ask(deck, wanted, query, sent) {
  const path = `decks/${encodeURIComponent(deck)}/${wanted}?${new URLSearchParams(query)}`;
  const body = sent instanceof Blob || typeof sent !== "object" ? sent : JSON.stringify(sent);
  const reply = await backend.fetch(path, {
    method: sent === undefined ? "GET" : "POST",
    body,
  });
  if (reply.ok) return reply;
  // The others come from a proxy whose server has gone.
  throw [400, 403, 413, 500].includes(reply.status) ? new Refusal(await reply.text()) : new Error();
}

/** @type {(stage: {text: (key: string) => string}, error: unknown) => string} */
export const reasonOf = (stage, error) =>
  error instanceof Refusal ? error.message : stage.text("lecture.offline");
