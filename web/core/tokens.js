// Cuts a text as `words/tokens.py` does, but keeps every character, so that it can be shown whole.

/** @typedef {{shown: string, word?: string}} Piece One without a word only lies between them. */

const SPACE =
  "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
const [SPACES, IS_SPACE] = [new RegExp(`([^${SPACE}]+)`, "u"), new RegExp(`[${SPACE}]`, "u")];
const WORDS = /([\p{L}\p{N}'’]+)/u;
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]/u;
const UNITS = /[A-Za-z0-9]+|./gsu;
const LONGEST_WORD = 12; // in units

/**
 * Each character stands for the pair that it begins.
 * @param {string} text
 * @returns {Piece[]}
 */
function pairs(text) {
  const letters = [...text].filter((letter) => !IS_SPACE.test(letter));
  return letters.map((shown, k) =>
    k + 1 < letters.length || !k ? { shown, word: shown + (letters[k + 1] ?? "") } : { shown },
  );
}

/**
 * From the left, the longest known word at each place. What lies between them stays together.
 * @type {(word: string, known: Map<string, number>) => Piece[]}
 */
function byKnownWords(word, known) {
  const [units, words] = [word.match(UNITS) ?? [], [""]];
  for (let start = 0, end; start < units.length; start = end) {
    end = Math.min(start + LONGEST_WORD, units.length);
    while (end > start + 1 && !known.has(units.slice(start, end).join(""))) end -= 1;
    const found = units.slice(start, end).join("");
    if (known.has(found)) words.push(found, "");
    else words[words.length - 1] += found;
  }
  return words.filter(Boolean).map((each) => ({ shown: each, word: each }));
}

/**
 * Japanese or Chinese that was typed without spaces is cut by the `known` words.
 * @type {(text: string, tokens: string, known?: Map<string, number>) => Piece[]}
 */
export function piecesOf(text, tokens, known) {
  if (tokens === "characters") return pairs(text);
  const pieces = spaced(text, tokens);
  if (!known || 4 * (text.trim().split(" ").length - 1) > [...text].length) return pieces;
  return pieces.flatMap((piece) =>
    piece.word && !known.has(piece.word) && UNSPACED.test(piece.word)
      ? byKnownWords(piece.word, known)
      : [piece],
  );
}

/** @type {(text: string, tokens: string) => Piece[]} */
function spaced(text, tokens) {
  const pieces = text.split(tokens === "spaces" ? SPACES : WORDS).flatMap((shown, k) => {
    if (k % 2 === 0) return [{ shown }];
    if (tokens === "spaces") return [{ shown, word: shown }];
    // A capital can become two characters, of which the second is no letter.
    const words = shown
      .toLowerCase()
      .replaceAll("’", "'")
      .split(WORDS)
      .filter((_, n) => n % 2);
    return words.map((word) => ({ shown: words.length > 1 ? word : shown, word }));
  });
  return pieces.filter(({ shown }) => shown);
}
