// Looks up the words of a recorded run on texts, at any step. Nothing here learns.

/** @import { Run, RunWords, Texts } from "./types.js" */
import { indexAt } from "./model.js";
import { piecesOf } from "./tokens.js";

const TIE = 1e-12; // as in `learners/geometry.py`

/** @type {WeakMap<Uint8Array, string[]>} */
const decoded = new WeakMap();

/** @type {(bytes: Uint8Array) => string[]} */
export function stringsOf(bytes) {
  const strings = decoded.get(bytes) ?? JSON.parse(new TextDecoder().decode(bytes));
  decoded.set(bytes, strings);
  return strings;
}

/** @type {(texts: Texts, i: number) => Int32Array} */
export const wordsOf = ({ features, starts }, i) => features.subarray(starts[i], starts[i + 1]);

/**
 * For each word, the steps at which a text had it, or only those that were updates.
 * @type {(run: Run, size: number, counts: (t: number) => unknown) => {starts: Int32Array, steps: Int32Array, entries: Int32Array}}
 */
function indexOf(run, size, counts) {
  const [{ training }, starts] = [/** @type {RunWords} */ (run.words), new Int32Array(size + 1)];
  /** @param {(word: number, t: number) => void} visit */
  function each(visit) {
    for (let t = 0; t < run.steps; t++) {
      if (counts(t)) for (const word of wordsOf(training, run.touched[t])) visit(word, t);
    }
  }
  each((word) => starts[word + 1]++);
  for (let word = 0; word < size; word++) starts[word + 1] += starts[word];
  const [steps, entries] = [new Int32Array(starts[size]), new Int32Array(starts[size])];
  const next = starts.slice();
  let entry = 0;
  each((word, t) => {
    steps[next[word]] = t + 1;
    entries[next[word]++] = entry++;
  });
  return { starts, steps, entries };
}

/** Words go by their numbers; steps count from 1, and 0 is the start. */
class Lexicon {
  #record;
  #changes;
  /** @type {ReturnType<typeof indexOf> | undefined} */
  #uses;
  /** Beside each change, how far the sum of the word's weights so far is behind step × weight. */
  #lags;
  #biasTotals;
  #all = { step: -1, weights: new Float64Array() };

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    const record = (this.#record = /** @type {RunWords} */ (run.words));
    this.vocabulary = stringsOf(record.vocabulary);
    this.numbers = new Map(this.vocabulary.map((word, k) => [word, k]));
    const { starts, steps, entries } = (this.#changes = indexOf(
      run,
      this.vocabulary.length,
      (t) => run.updated[t],
    ));
    const averages = run.keeps === "mean";
    this.#lags = new Float64Array(averages ? steps.length : 0);
    for (let word = 0; averages && word < this.vocabulary.length; word++) {
      let [lag, before] = [0, record.start?.[word] ?? 0];
      for (let k = starts[word]; k < starts[word + 1]; before = record.changes[entries[k++]]) {
        this.#lags[k] = lag += (steps[k] - 1) * (record.changes[entries[k]] - before);
      }
    }
    let total = 0;
    this.#biasTotals = record.biases.map((bias, t) => (total += t && bias));
    const sizes = record.changes
      .filter((_, k) => k % (1 + (steps.length >> 12)) === 0)
      .map(Math.abs);
    /** A weight that is large for this run, and is tinted in full. */
    this.strong = sizes.sort()[Math.floor(0.97 * sizes.length)] || 1;
  }

  /**
   * The place of a word's last change up to a step, or −1.
   * @type {(word: number, step: number) => number}
   */
  #latest(word, step) {
    const { starts, steps } = this.#changes;
    let [low, high] = [starts[word], starts[word + 1]];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (steps[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return low > starts[word] ? low - 1 : -1;
  }

  /**
   * The weight that trains. A penalty goes on shrinking it after its last change.
   * @type {(word: number, step: number, k?: number) => number}
   */
  working(word, step, k = this.#latest(word, step)) {
    const [{ changes, start, clock, fade }, { steps, entries }] = [this.#record, this.#changes];
    const weight = k < 0 ? (start?.[word] ?? 0) : changes[entries[k]];
    if (!clock || !weight) return weight;
    const elapsed = clock[step] - clock[k < 0 ? 0 : steps[k]];
    if (fade === "scale") return weight * Math.exp(-elapsed);
    const left = Math.abs(weight) - elapsed;
    return left > TIE * Math.abs(weight) ? Math.sign(weight) * left : 0;
  }

  /**
   * The weight that predicts.
   * @type {(word: number, step: number) => number}
   */
  weight(word, step) {
    const k = this.#latest(word, step);
    const weight = this.working(word, step, k);
    if (this.run.keeps !== "mean" || k < 0) return weight;
    const total = step * weight - this.#lags[k];
    return Math.abs(total) > TIE * Math.abs(this.#lags[k]) ? total / step : 0;
  }

  /** @type {(step: number, working?: boolean) => number} */
  bias(step, working = false) {
    const averages = this.run.keeps === "mean" && step > 0 && !working;
    return averages ? this.#biasTotals[step] / step : this.#record.biases[step];
  }

  /**
   * A Gaussian learner's standard deviation for a weight.
   * @type {(word: number, step: number) => number}
   */
  doubt(word, step) {
    const [k, { variances }] = [this.#latest(word, step), this.#record];
    return k < 0 || !variances ? 1 : Math.sqrt(variances[this.#changes.entries[k]]);
  }

  /**
   * The steps that changed a word.
   * @param {number} word
   */
  movesOf(word) {
    const { starts, steps } = this.#changes;
    return steps.subarray(starts[word], starts[word + 1]);
  }

  /**
   * How many steps up to this one had the word.
   * @type {(word: number, step: number) => number}
   */
  uses(word, step) {
    const { starts, steps } = (this.#uses ??= indexOf(
      this.run,
      this.vocabulary.length,
      () => true,
    ));
    const own = steps.subarray(starts[word], starts[word + 1]);
    return own.length && own[0] <= step ? indexAt(own, step) + 1 : 0;
  }

  /**
   * Of all words. Several parts ask for the same step.
   * @param {number} step
   */
  weightsAt(step) {
    if (this.#all.step !== step) {
      const weights = new Float64Array(this.vocabulary.length);
      for (let word = 0; word < weights.length; word++) weights[word] = this.weight(word, step);
      this.#all = { step, weights };
    }
    return this.#all.weights;
  }

  /** @type {(texts: Texts, i: number, step: number) => number} */
  score({ starts, features, values }, i, step) {
    const weights = this.weightsAt(step);
    let sum = this.bias(step);
    let size = Math.abs(sum);
    for (let k = starts[i]; k < starts[i + 1]; k++) {
      sum += values[k] * weights[features[k]];
      size += Math.abs(values[k] * weights[features[k]]);
    }
    return Math.abs(sum) > TIE * size ? sum : 0;
  }

  /**
   * The words with the largest weights for a class, the largest first.
   * @type {(label: number, step: number, most: number) => number[]}
   */
  strongest(label, step, most) {
    const weights = this.weightsAt(step);
    /** @type {number[]} */
    const best = [];
    for (let word = 0, least = 0; word < weights.length; word++) {
      if (label * weights[word] <= least) continue;
      const place = best.findIndex((other) => label * weights[other] < label * weights[word]);
      best.splice(place < 0 ? best.length : place, 0, word);
      if (best.length > most) best.pop();
      if (best.length === most) least = label * weights[best[most - 1]];
    }
    return best;
  }

  /**
   * Any text, piece by piece, and its score. A word that no step so far has had is not `known`.
   * @type {(text: string, step: number, working?: boolean) => Reading}
   */
  read(text, step, working = false) {
    const pieces = piecesOf(text, this.#record.tokens, this.numbers).map((piece) => {
      const word = this.numbers.get(piece.word ?? " ") ?? -1;
      const weight = word < 0 ? 0 : working ? this.working(word, step) : this.weight(word, step);
      return {
        ...piece,
        number: word,
        weight,
        known: word >= 0 && (!!weight || this.uses(word, step) > 0),
      };
    });
    const bias = this.bias(step, working);
    const [sum, size] = [Number, Math.abs].map((of) =>
      pieces.reduce((total, { weight }) => total + of(weight), of(bias)),
    );
    return { pieces, bias, score: Math.abs(sum) > TIE * size ? sum : 0 };
  }

  /**
   * The label that a score stands for.
   * @param {number} score
   */
  verdict(score) {
    return Math.sign(score) || (this.run.tie === "negative" ? -1 : 1);
  }
}

/**
 * @typedef {object} Reading
 * @property {{shown: string, word?: string, number: number, weight: number, known: boolean}[]} pieces
 * @property {number} bias
 * @property {number} score
 */

/** @type {WeakMap<RunWords, Lexicon>} */
const lexicons = new WeakMap();

/** @param {Run} run */
export function lexiconOf(run) {
  const record = /** @type {RunWords} */ (run.words);
  const lexicon = lexicons.get(record) ?? new Lexicon(run);
  lexicons.set(record, lexicon);
  return lexicon;
}

/** @type {(run: Run, part?: "training" | "heldOut") => Texts | null} */
export const textsOf = (run, part = "training") => run.words?.[part] ?? null;

/**
 * A class by its name, or else by its label.
 * @type {(run: Run, label: number) => string}
 */
export const className = ({ points: { classes, labels } }, label) =>
  classes[+(label > 0)] || labels[+(label > 0)];
