// A step's arithmetic: the recorded numbers put into the learner's own template.

/** @import { Run, Workings } from "./types.js" */
import { abridged, isRounded, number, numberAmong, tuple } from "./format.js";
import { Model } from "./model.js";
import { row } from "./payload.js";
import { written } from "./points.js";
import { PHASES } from "./timeline.js";

/** @typedef {string | string[][]} Term Symbols; or the rows of a number, a vector or a matrix. */
/** @typedef {{terms: Term[], sign: "" | "=" | "≈", result: boolean}} Side The sign stands before it. */

const PLACEHOLDER = /\{(\w+)(?:\[(\d+)\])?\}/g;
const LABELS = ["y", "y_i", "y_j", "prediction", "output", "classes"];
const TALLEST_VECTOR = 3; // a longer one is written along the line
const [MOST_ROWS, MOST_COLUMNS] = [5, 5];
const MOST_ALPHAS = 20;
const MATRIX_DIGITS = 3;
const LOWERED = "₀₁₂₃₄₅₆₇₈₉";

/**
 * The phase in which each topic is revealed; the rest wait for the update.
 * @type {Record<string, number>}
 */
const PHASE_OF = {
  ...{ sample: 1, pair: 1, score: 2, wanted_bias: 2 },
  ...{ prediction: 3, variance: 3, target: 3, loss: 3, distance: 3 },
  ...{ residual: 3, probability: 3, wrong: 3 },
};

/**
 * @param {Workings} workings
 * @param {number} t
 * @param {string} name
 * @param {string} [index]
 */
function valueOf({ values, constants }, t, name, index) {
  const numbers = name in values ? row(values[name], t) : row(constants[name], 0);
  return index ? [numbers[Number(index)]] : numbers;
}

/**
 * The single numbers of a line. Its own 1 counts, as in 1 − m.
 * @param {Workings} workings
 * @param {number} t
 * @param {string} text
 */
function scalarsIn(workings, t, text) {
  const scalars = [...text.matchAll(PLACEHOLDER)]
    .map(([, name, index]) => valueOf(workings, t, name, index))
    .filter((numbers) => numbers.length === 1);
  return [...scalars.flat(), ...(text.includes("1 − {") ? [1] : [])];
}

/** @type {(workings: Workings, t: number, piece: string) => boolean} */
function hasRounded(workings, t, piece) {
  return [...piece.matchAll(PLACEHOLDER)].some(([, name, index]) => {
    const digits = workings.values[name]?.shape[2] ? MATRIX_DIGITS : undefined;
    return valueOf(workings, t, name, index).some((value) => isRounded(value, digits));
  });
}

/**
 * A vector, or a matrix with rows of this width.
 * @type {(run: Run, numbers: number[], width?: number) => string[][]}
 */
function arrayOf({ multiclass }, numbers, width) {
  // A score for each class leaves no height for columns.
  if (!width && (multiclass || numbers.length > TALLEST_VECTOR)) return [[tuple(numbers)]];
  if (!width) return numbers.map((value) => [number(value)]);
  const rows = Array.from({ length: numbers.length / width }, (_, r) => {
    const cells = numbers
      .slice(r * width, (r + 1) * width)
      .map((value) => number(value, MATRIX_DIGITS));
    return abridged(cells, MOST_COLUMNS, "…");
  });
  return abridged(rows, MOST_ROWS, new Array(rows[0].length).fill("⋮"));
}

/**
 * @param {Workings} workings
 * @param {number} t
 * @param {string} piece The text between two equals signs.
 * @param {number[]} neighbours The other numbers of its line.
 * @param {Run} run
 */
function typeset(workings, t, piece, neighbours, run) {
  /** @type {Term[]} */
  const terms = [];
  let done = 0;
  // Between decimals a dot is too easily taken for a decimal point.
  if (piece.includes("{")) piece = piece.replaceAll("·", "\u2009×\u2009");
  for (const { 0: whole, 1: name, 2: index, index: at } of piece.matchAll(PLACEHOLDER)) {
    const before = piece.slice(0, at);
    terms.push(piece.slice(done, at));
    done = at + whole.length;
    const numbers = valueOf(workings, t, name, index);
    if (numbers.length > 1) {
      terms.push(arrayOf(run, numbers, workings.values[name]?.shape[2]));
      continue;
    }
    const [value] = numbers;
    const text = LABELS.includes(name)
      ? written(run.points, value)
      : numberAmong(value, neighbours);
    const operand = /[×−+/]\s?$/.test(before) || /^([²⁴]|\s×)/.test(piece.slice(done));
    terms.push([[operand && /[−+×]/.test(text) ? `(${text})` : text]]);
  }
  return [...terms, piece.slice(done)];
}

/**
 * A solver's result, as rows of arithmetic: each α that is not 0, and the w and b that they make.
 * @type {(run: Run) => ReturnType<typeof workedRows>}
 */
export function solvedRows(run) {
  const { alphas, w, bias } = new Model(run, run.steps);
  /** @type {(name: string, numbers: number[], end?: string) => Side[]} */
  const equation = (name, numbers, end = ",") => [
    { terms: [name], sign: "", result: false },
    {
      terms: [arrayOf(run, numbers), end],
      sign: numbers.some((each) => isRounded(each)) ? "≈" : "=",
      result: true,
    },
  ];
  const lowered = (/** @type {number} */ n) => String(n).replace(/\d/g, (d) => LOWERED[Number(d)]);
  const used = [...alphas.keys()]
    .filter((i) => alphas[i])
    .map((i, k, { length }) =>
      equation(`α${lowered(i + 1)}`, [alphas[i]], k + 1 < length ? "," : ""),
    );
  /** @type {Side[]} */
  const more = [{ terms: ["…"], sign: "", result: false }];
  const sum = w ? equation("w = Σ αᵢ·yᵢ·xᵢ", w.slice(0, -1)) : [];
  return [
    { topic: "coefficient", phase: PHASES, sides: abridged(used, MOST_ALPHAS, more).flat() },
    { topic: "weights", phase: PHASES, sides: [...sum, ...equation("b", [bias], "")] },
  ];
}

/**
 * The rows of step t, from 0, as far as a phase reveals them.
 * @param {Run} run
 * @param {number} t
 * @returns {{topic: string, phase: number, sides: Side[]}[]}
 */
export function workedRows(run, t, phase = PHASES) {
  const { workings, updated } = run;
  if (!workings) return [];
  const skipped = updated[t] ? "stays" : "moves";
  /** @param {string} text */
  const ran = (text) =>
    [...text.matchAll(PLACEHOLDER)].every(
      ([, name]) => !valueOf(workings, t, name).some(Number.isNaN),
    );
  const rows = workings.lines
    .filter(({ text, when }) => when !== skipped && ran(text))
    .map(({ topic, text }) => {
      const neighbours = scalarsIn(workings, t, text);
      const sides = text.split(/(?<=,) {3}/).flatMap((clause) => {
        const pieces = clause.split(" = ");
        const rounded = pieces.map((piece) => hasRounded(workings, t, piece));
        // Where max gives 0, the rounding of its other number is of no account.
        const isRough = (/** @type {number} */ k) =>
          rounded[k] || (rounded[k - 1] && !pieces[k - 1].startsWith("max("));
        return pieces.map(
          (piece, k) =>
            /** @type {Side} */ ({
              terms: typeset(workings, t, piece, neighbours, run),
              sign: !k ? "" : isRough(k) ? "≈" : "=",
              result: k > 0 && k === pieces.length - 1,
            }),
        );
      });
      return { topic, phase: PHASE_OF[topic] ?? PHASES, sides };
    });
  return rows.filter((each) => each.phase <= phase);
}
