import { el } from "./dom.js";

const KEEP_FILE_MS = 60_000;

/**
 * Hands a file to the browser's downloads.
 * @param {string} name
 * @param {BlobPart} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, k) => text.charCodeAt(k));
}
