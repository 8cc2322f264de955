// What a model makes of any point, which is given in the data's own units.

/** @import { Model } from "./model.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Run } from "./types.js" */
import { leastPositive } from "./evaluation.js";
import { abridged, number, numberAmong, tuple } from "./format.js";
import { bestOf, sigmoid } from "./model.js";
import { lifted } from "./points.js";

const MOST_TERMS = 7;

/** @param {Run} run */
const liftOf = ({ lift, points }) => (points.axes.length > 2 ? lift : null);

/**
 * The features that a point is asked in. A lifted one is asked where it stands on the plane.
 * @param {Run} run
 */
export const askedAxes = (run) => (liftOf(run) ?? run.points).axes;

/** @type {(run: Run, x: number[]) => number[]} */
export const inOwnUnits = ({ units }, x) =>
  units ? x.map((value, j) => units.mean[j] + units.spread[j] * value) : x;

/**
 * Null unless it has one number for each feature.
 * @type {(stage: Stage, model: Model, point: number[]) => {plain: number[], x: number[], scores: number[], chances: number[], predicted: number} | null}
 */
export function answerOf(stage, model, point) {
  const { run } = model;
  const [{ units }, lift] = [run, liftOf(run)];
  if (point.length !== askedAxes(run).length) return null;
  const plain = units ? point.map((value, j) => (value - units.mean[j]) / units.spread[j]) : point;
  const x = lift ? lifted(lift, plain) : plain;
  const scores = model.scores(x);
  const powers = scores.map((score) => Math.exp(score - Math.max(...scores)));
  const total = powers.reduce((sum, each) => sum + each);
  const chances = run.multiclass ? powers.map((each) => each / total) : [sigmoid(scores[0])];
  const predicted = run.multiclass
    ? bestOf(scores)
    : +(scores[0] >= leastPositive(run, stage.cutoff));
  return { plain, x, scores, chances: run.loss.shape === "logistic" ? chances : [], predicted };
}

/** @type {(run: Run, k: number) => string} */
export function nameOfClass({ points: { classes, labels } }, k) {
  return classes[k] && classes[k] !== labels[k] ? `${classes[k]} (${labels[k]})` : labels[k];
}

/** @type {(model: Model, x: number[]) => string} */
function sumOf({ run, w }, x) {
  if (run.multiclass) return "s = W·x + b";
  if (!w) return run.kernel ? "Σ αᵢ·yᵢ·K(xᵢ, x) + b" : "Σ c·sign(w·x + b) / Σ c";
  const factor = (/** @type {number} */ value) =>
    value < 0 ? `(${number(value)})` : number(value);
  const terms = [...x.map((value, j) => `${factor(w[j])}·${factor(value)}`), factor(w[x.length])];
  return `w·x + b = ${abridged(terms, MOST_TERMS, "…").join(" + ")}`;
}

/**
 * The name and the arithmetic of each line, for the point that the stage holds.
 * @type {(stage: Stage, model: Model) => string[][]}
 */
export function askedRows(stage, model) {
  const [{ run }, { point, cutoff }] = [model, stage];
  const answer = answerOf(stage, model, point);
  if (!answer) return [];
  const { plain, x, scores, chances, predicted } = answer;
  if (!scores.every(Number.isFinite))
    return [[stage.text("topic.score"), stage.text("ask.too_large")]];
  const score = run.multiclass ? tuple(scores) : number(scores[0]);
  const chance = run.multiclass
    ? `P = softmax(s) = ${tuple(chances)}`
    : `P(${run.points.labels[1]}) = 1/(1 + exp(${number(-scores[0])})) = ${numberAmong(chances[0], [1])}`;
  const side = scores[0] === cutoff ? "=" : predicted ? ">" : "<";
  const reason = run.multiclass ? "argmax s" : `${score} ${side} ${number(cutoff)}`;
  const rows = {
    "ask.point": tuple(point),
    "ask.standardised": run.units && tuple(plain),
    "ask.features": x !== plain && `x = ${tuple(x)}`,
    "topic.score": `${sumOf(model, x)} = ${score}`,
    "topic.probability": chances.length > 0 && chance,
    "ask.verdict": `${reason} → ${nameOfClass(run, predicted)}`,
  };
  return Object.entries(rows).flatMap(([key, text]) => (text ? [[stage.text(key), text]] : []));
}

/**
 * As people type them: (45, 85), 45 85, or with decimal commas, 4,5; 8,5.
 * @param {string} typed
 */
export function numbersIn(typed) {
  const text = typed.normalize("NFKC").replace(/[−–]/g, "-");
  const plain = /[;\t]/.test(text) ? text.replace(/(\d),(\d)/g, "$1.$2") : text;
  const found = (plain.match(/[^\s,;、()[\]]+/g) ?? []).map(Number);
  return found.every((value) => Math.abs(value) <= 1e30) ? found : [];
}
