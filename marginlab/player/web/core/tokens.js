// Cuts a text as `words/tokens.py` does, but keeps every character, so that it can be shown whole.

/** @typedef {{shown: string, word?: string}} Piece One without a word only lies between them. */

const SPACE =
  "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
const [SPACES, IS_SPACE] = [new RegExp(`([^${SPACE}]+)`, "u"), new RegExp(`[${SPACE}]`, "u")];
const WORDS = /([\p{L}\p{N}'’]+)/u;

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

/** @type {(text: string, tokens: string) => Piece[]} */
export function piecesOf(text, tokens) {
  if (tokens === "characters") return pairs(text);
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
