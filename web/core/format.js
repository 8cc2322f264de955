const GROUPED = new Intl.NumberFormat("en-US");
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LONGEST_WHOLE = 1e7; // from here on, a power of ten is written
const LONGEST_TUPLE = 7;
const ROUNDING = 1e10; // numbers that agree to this many parts differ only by rounding

/** @type {(value: number, digits: number) => number} A number that is written in full keeps its units. */
function rounded(value, digits) {
  const isWhole = Math.abs(value) >= 10 ** digits && Math.abs(value) < LONGEST_WHOLE;
  return isWhole ? Math.round(value) : Number(value.toPrecision(digits));
}

/**
 * Significant digits, so that a small number never reads as 0.00.
 * @param {number} value
 * @param {number} [digits]
 */
export function number(value, digits = 4) {
  if (Number.isNaN(value)) return "–";
  const sign = value < 0 ? "−" : "";
  const size = Math.abs(value);
  if (size === Infinity) return `${sign}∞`;
  if (size === 0 || (size >= 1e-4 && size < LONGEST_WHOLE)) {
    return sign + rounded(size, digits);
  }
  const [mantissa, exponent] = size.toExponential(digits - 1).split("e");
  const raised = exponent.replace("+", "").replace("-", "⁻");
  return `${sign}${Number(mantissa)}×10${raised.replace(/\d/g, (d) => SUPERSCRIPTS[Number(d)])}`;
}

/** @type {(value: number, digits?: number) => boolean} Whether `number` leaves something out. */
export function isRounded(value, digits = 4) {
  return Math.abs(value / (value - rounded(value, digits))) < ROUNDING;
}

/**
 * A number with the digits that tell it from the others, and two of the difference.
 * @param {number} value
 * @param {number[]} others
 */
export function numberAmong(value, others) {
  const digits = others.map((other) => {
    const apart = Math.abs(value / (value - other));
    const alike = apart < ROUNDING && number(value) === number(other);
    return alike ? Math.ceil(Math.log10(apart)) + 2 : 0;
  });
  return number(value, Math.max(4, ...digits));
}

/** @param {number} share */
export function percent(share) {
  return Number.isNaN(share) ? "–" : `${Number((100 * share).toFixed(1))}%`;
}

/** @param {number} value */
export function count(value) {
  return GROUPED.format(value);
}

/**
 * A long list's first items and its last, with a mark for the rest.
 * @type {<Item>(items: Item[], most: number, mark: Item) => Item[]}
 */
export function abridged(items, most, mark) {
  return items.length > most ? [...items.slice(0, most - 2), mark, ...items.slice(-1)] : items;
}

/** @param {number[]} values */
export function tuple(values) {
  const texts = values.map((value) => number(value));
  return `(${abridged(texts, LONGEST_TUPLE, "…").join(", ")})`;
}

/**
 * A value as it is written in a link.
 * @param {string} text
 */
export function linkNumber(text) {
  return text === "inf" ? Infinity : Number(text);
}

/**
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
export function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}
