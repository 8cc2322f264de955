// Finds the glossary's terms and symbols in text. The entries are `[player.term]` in the catalogue.

/** @import { Show } from "./types.js" */

/** @typedef {{text: string, key?: string, says?: string}} Piece Plain text has no `says`. */

/** @type {Map<string, Glossary>} */
const known = new Map();
/** @type {WeakMap<Show, Glossary>} */
const ofShow = new WeakMap();

/**
 * Words are matched whole, in the plural too, and with a capital; `#` stands for a number.
 * @param {string} word
 */
function patternOf(word) {
  const plain = word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace("#", "\\d+");
  const [first, isWord] = [word[0], /^[a-z]{3}/.test(word)];
  const body = isWord ? `[${first}${first.toUpperCase()}]${plain.slice(1)}s?` : plain;
  const before = /[a-z]/i.test(first) ? "(?<![A-Za-z'])" : "";
  // A lone letter that a hyphen follows, as in "e-mail", begins another word.
  const afterLetter = word.length > 1 ? "(?![A-Za-z])" : "(?!-?[A-Za-z])";
  const after = /\d$/.test(word) ? "(?!\\.?\\d)" : /[a-z]$/i.test(word) ? afterLetter : "";
  return before + body + after;
}

/** @type {(runs: Show["runs"]) => string[]} */
const classesOf = ([run]) => (run?.points.labels.length > 2 ? run.points.labels : []);

class Glossary {
  /** @param {Show} show */
  constructor({ text, runs }) {
    /** @type {Map<string, {key: string, says: string}>} */
    const byWord = new Map();
    for (const [name, words] of Object.entries(text)) {
      const key = name.match(/^term\.(\w+)\.words$/)?.[1];
      if (!key) continue;
      for (const word of words.split("|"))
        byWord.set(word, { key, says: text[`term.${key}.says`] });
    }
    // A letter means what it does to the learners on screen.
    for (const symbol of runs.flatMap((run) => Object.keys(run.symbols ?? {}))) {
      const meanings = new Set(runs.flatMap((run) => run.symbols[symbol] ?? []));
      byWord.set(symbol, { key: symbol, says: [...meanings].join(" ") });
    }
    this.classes = classesOf(runs);
    const words = [...byWord.keys()].sort((a, b) => b.length - a.length);
    this.entries = words.map((word) => byWord.get(word));
    this.pattern = new RegExp(words.map((word) => `(${patternOf(word)})`).join("|"), "g");
  }

  /**
   * @param {string} text
   * @param {boolean} [isFormula] Outside one, "a" is only an article, and "C" may be a class.
   * @returns {Piece[]}
   */
  split(text, isFormula = false) {
    const pieces = [];
    let done = 0;
    for (const match of text.matchAll(this.pattern)) {
      if (!isFormula && (match[0] === "a" || this.classes.includes(match[0]))) continue;
      const entry = this.entries[match.slice(1).findIndex(Boolean)];
      pieces.push({ text: text.slice(done, match.index) }, { text: match[0], ...entry });
      done = match.index + match[0].length;
    }
    return [...pieces, { text: text.slice(done) }].filter((piece) => piece.text);
  }
}

/**
 * Shows of the same learners share one, as its pattern is slow to compile during a drag.
 * @param {Show} show
 */
export function glossaryOf(show) {
  let glossary = ofShow.get(show);
  if (!glossary) {
    const symbols = new Set(show.runs.map((run) => JSON.stringify(run.symbols)));
    const name = String([show.language, ...symbols, classesOf(show.runs)]);
    known.set(name, (glossary = known.get(name) ?? new Glossary(show)));
    ofShow.set(show, glossary);
  }
  return glossary;
}
