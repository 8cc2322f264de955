// Undoes `pooling.py`, which says what the pool and the codes are.

import { unpack } from "./payload.js";

const [SAME, NEXT, AT] = [0, 1, 2];

/**
 * As `unpack`, for a show that may have been pooled.
 * @param {Uint8Array} bytes
 */
export function unpackPooled(bytes) {
  const sent = unpack(bytes);
  return sent.pool ? unpack(restored(sent)) : sent;
}

/**
 * The bytes that were packed. Each float64 is moved as two words, so no bit of it can change.
 * @param {{pool: Uint8Array, codes: Uint8Array, tables: number[][], rest: Uint8Array}} sent
 */
export function restored(sent) {
  const [pool, codes] = [wordsOf(sent.pool, 8), wordsOf(sent.codes, 4)];
  for (let k = 2; k < pool.length; k++) pool[k] ^= pool[k - 2];
  const bytes = new Uint8Array(sent.rest.length + 8 * codes.length);
  let [cell, done] = [0, 0];
  for (const [start, rows, width] of sent.tables) {
    bytes.set(sent.rest.subarray(done - 8 * cell, start - 8 * cell), done);
    const table = new Uint32Array(bytes.buffer, start, 2 * rows * width);
    for (let column = 0; column < width; column++) {
      for (let k = 2 * column, place = 0, furthest = 0; k < table.length; k += 2 * width) {
        const code = codes[cell] >>> 1;
        if (code !== SAME) place = code === NEXT ? furthest + 1 : code - AT;
        if (place > furthest) furthest = place;
        table[k] = pool[2 * place];
        table[k + 1] = pool[2 * place + 1] | (codes[cell++] << 31);
      }
    }
    done = start + table.byteLength;
  }
  bytes.set(sent.rest.subarray(done - 8 * cell), done);
  return bytes;
}

/**
 * @param {Uint8Array} planes Every number's first byte, then every second, and so on.
 * @param {number} size The bytes in a number.
 */
function wordsOf(planes, size) {
  const bytes = new Uint8Array(planes.length);
  for (let plane = 0, from = 0; plane < size; plane++) {
    for (let k = plane; k < bytes.length; k += size) bytes[k] = planes[from++];
  }
  return new Uint32Array(bytes.buffer);
}
