// What a personal code locks and proves, as in `codes.py`.
// SHA-256 is written out here, because a page served over plain HTTP has no `crypto.subtle`.

/** @typedef {ArrayLike<number> & Iterable<number>} Bytes */

const NONCE = 16; // bytes
const PRIMES = Array.from({ length: 310 }, (_, k) => k + 2).filter((n, k, all) =>
  all.slice(0, k).every((smaller) => n % smaller),
);
const fractionOf = (/** @type {number} */ root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fractionOf(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionOf(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotated = (word, bits) => (word >>> bits) | (word << (32 - bits));
const bytesOfWord = (/** @type {number} */ word) => [24, 16, 8, 0].map((k) => (word >>> k) & 255);
const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
const hex = (/** @type {number[]} */ bytes) =>
  bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * As FIPS 180-4 defines it, with that standard's names.
 * @param {number[]} message
 */
function sha256(message) {
  const padded = new Uint8Array(64 * Math.ceil((message.length + 9) / 64));
  padded.set([...message, 0x80]);
  padded.set(bytesOfWord(8 * message.length), padded.length - 4);
  const words = new DataView(padded.buffer);
  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const w = Array.from({ length: 16 }, (_, t) => words.getInt32(block + 4 * t));
    for (let t = 16; t < 64; t++) {
      const s0 = rotated(w[t - 15], 7) ^ rotated(w[t - 15], 18) ^ (w[t - 15] >>> 3);
      const s1 = rotated(w[t - 2], 17) ^ rotated(w[t - 2], 19) ^ (w[t - 2] >>> 10);
      w[t] = (w[t - 16] + s0 + w[t - 7] + s1) | 0;
    }
    let [a, b, c, d, e, f, g, h] = state;
    for (let t = 0; t < 64; t++) {
      const [choice, majority] = [(e & f) ^ (~e & g), (a & b) ^ (a & c) ^ (b & c)];
      const t1 = h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + choice + ROUNDS[t] + w[t];
      const t2 = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + majority;
      [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
    }
    const worked = [a, b, c, d, e, f, g, h];
    state = state.map((word, k) => (word + worked[k]) | 0);
  }
  return state.flatMap(bytesOfWord);
}

/**
 * HMAC, for a key of at most 64 bytes.
 * @param {string} code
 * @param {string} purpose
 * @param {Bytes} content
 */
function keyed(code, purpose, content = []) {
  const key = utf8(code);
  const padded = (/** @type {number} */ pad) => Array.from({ length: 64 }, (_, k) => key[k] ^ pad);
  return sha256([
    ...padded(0x5c),
    ...sha256([...padded(0x36), ...utf8(`${purpose}\n`), ...content]),
  ]);
}

/** @type {(code: string, nonce: Bytes, content: Uint8Array) => Uint8Array} */
function masked(code, nonce, content) {
  const stream = Array.from({ length: Math.ceil(content.length / 32) }, (_, k) =>
    keyed(code, "stream", [...nonce, ...bytesOfWord(k + 1)]),
  ).flat();
  return content.map((byte, k) => byte ^ stream[k]);
}

/**
 * Letter case, width and hyphens make no difference, nor does O for 0, or I or L for 1.
 * @param {string} typed
 */
export function codeIn(typed) {
  const letters = typed.normalize("NFKC").toUpperCase().replace(/O/g, "0").replace(/[IL]/g, "1");
  return (letters.replace(/[^0-9A-Z]/g, "").match(/.{1,4}/g) ?? []).join("-");
}

export const labelFor = (/** @type {string} */ code) => hex(keyed(code, "label").slice(0, 16));

/** @type {(code: string, value: unknown) => string} */
export function locked(code, value) {
  const content = utf8(JSON.stringify(value));
  const nonce = keyed(code, "nonce", content).slice(0, NONCE);
  return btoa(String.fromCharCode(...nonce, ...masked(code, nonce, content)));
}

/** @type {(code: string, text: string) => any} */
export function unlocked(code, text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return JSON.parse(
    new TextDecoder().decode(masked(code, bytes.slice(0, NONCE), bytes.slice(NONCE))),
  );
}

/** @type {(code: string, file: Record<string, unknown>) => string} */
export function proofOf(code, { id, sheet, saved, answers }) {
  return hex(keyed(code, "proof", utf8(JSON.stringify([id, sheet, saved, answers]))));
}
