// Reads the wire format of `packing.py`.

const ARRAYS = { f8: Float64Array, f4: Float32Array, i4: Int32Array, u1: Uint8Array };

/**
 * @param {Uint8Array} bytes
 * @returns {any}
 */
export function unpack(bytes) {
  const buffer = new Uint8Array(bytes).buffer; // a copy, so that the arrays are aligned
  const start = 4 + new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, start - 4));
  /** @type {Record<string, object>} */
  const arrays = {};
  return JSON.parse(header, (_, value) => {
    if (!value?.$) return value;
    const [type, offset, length] = /** @type {[keyof ARRAYS, number, number]} */ (value.$);
    // Runs on the same points get the very same array, so a part can tell that they have not moved.
    const key = JSON.stringify(value);
    arrays[key] ??= Object.assign(new ARRAYS[type](buffer, start + offset, length), {
      shape: value.shape,
    });
    return arrays[key];
  });
}

/**
 * @param {import("./types.js").Table} table
 * @param {number} index
 */
export function row(table, index) {
  const width = table.length / table.shape[0];
  return Array.from(table.subarray(index * width, (index + 1) * width));
}
