// One run's step, or its result, in one plain sentence.

/** @import { Run } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { count, fill, number, tuple } from "./format.js";
import { Model, bestOf, curveAt, rowsOf, scoresOnArrival } from "./model.js";
import { row } from "./payload.js";
import { written } from "./points.js";

/**
 * @param {Stage} stage
 * @param {Run} run
 * @param {number} t The index of the step.
 */
function verdictOf(stage, run, t) {
  if (run.mistakes[t])
    return stage.text(stage.timeline.phase ? "sentence.wrong" : "sentence.was_wrong");
  if (run.updated[t]) {
    const onTheLine = !run.multiclass && run.sampleScores?.[t] === 0;
    const isFirst =
      onTheLine &&
      !run.updated.subarray(0, t).includes(1) &&
      !run.weights?.subarray(0, run.points.axes.length).some(Boolean);
    return onTheLine
      ? stage.text(isFirst ? "sentence.no_line" : "sentence.tie")
      : run.effects.close;
  }
  const cleared = run.band.positive + run.band.negative > 0 && run.sampleLosses?.[t] === 0;
  return stage.text(cleared ? "sentence.clear" : "sentence.right");
}

/**
 * Whether the sentence itself tells a newcomer that the run is over, in place of the ending.
 * @param {Stage} stage
 */
export function endsPlainly({ plain, run, isOver, awaiting }) {
  // Newer points may undo the verdict, and a stream's old points follow another boundary.
  const isJudged = isOver && !awaiting && !run.stream;
  return plain && isJudged && ["converged", "pass_limit", "not_separable"].includes(run.status);
}

/**
 * Which of the newcomer's sentences, which speak only of what is in the picture, fits a step.
 * @param {Run} run
 * @param {number} t The index of the step.
 * @param {boolean} drifted Whether w changed, which without an update means that it shrank.
 */
function plainCase(run, t, drifted) {
  const hasMargin = run.band.kind === "target" && run.band.drawn;
  if (!run.updated[t]) return hasMargin ? (drifted ? "widens" : "clear") : "right";
  if (!new Model(run, t).hasLine) return "first";
  return run.mistakes[t] ? "wrong" : hasMargin ? "inside" : "close";
}

/**
 * @param {Stage} stage
 * @param {Run} run
 */
export function sentenceOf(stage, run) {
  const step = stage.focusOf(run);
  const phase = ["", "pick", "score", "judge"][stage.timeline.phase];
  const start = run.online ? "start" : run.solver ? "start_batch" : "start_pass";
  if (endsPlainly(stage)) {
    const wrong = Math.round(curveAt(run, "error", run.steps) * run.points.y.length);
    if (run.status === "not_separable") return stage.text("plain.inseparable", { wrong });
    return stage.text(wrong ? "plain.over" : "plain.solved", { wrong });
  }
  if (stage.hasEnded(run)) return run.result;
  if (!step) return stage.text(`sentence.${start}`);
  const rows = rowsOf(run, step);
  const [i, j] = rows;
  if (run.solver) return stage.text(`sentence.pair${phase && `_${phase}`}`, { i: i + 1, j: j + 1 });
  if (run.descends && phase !== "pick" && phase !== "score") {
    const key = phase || (run.updated[step - 1] ? run.descends : "stays");
    return stage.text(`sentence.descent_${key}`, { total: count(run.points.y.length) });
  }
  if (!run.online) {
    const key = `sentence.pass_${phase || (rows.length ? "moves" : "stays")}`;
    return stage.text(key, { wrong: count(rows.length), total: count(run.points.y.length) });
  }

  const [t, { points }, scores] = [step - 1, run, scoresOnArrival(run, step)];
  const values = {
    point: i + 1,
    label: written(points, points.y[i]),
    prediction: points.labels[bestOf(scores)],
    score: run.multiclass ? tuple(scores) : number(scores[0]),
    verdict: verdictOf(stage, run, t),
  };
  const judge = (run.iterates || run.keeps === "mean") && phase !== "pick" ? "_working" : "";
  if (phase) return stage.text(`sentence.${phase}${judge}`, values);
  if (!run.updated[t] && (run.mistakes[t] || run.sampleLosses?.[t])) {
    return stage.text("sentence.unmoved", values);
  }
  if (run.band.kind === "fit" && !run.words) {
    const [label, after] = [points.y[i], new Model(run, step).score(points.X, i)];
    const overshot = (label - scores[0]) * (label - after) < 0 && Math.abs(label - after) > 1e-9;
    if (overshot) return stage.text("sentence.overshot", { ...values, after: number(after) });
  }
  const { weights } = run;
  const drifted = run.words
    ? !!run.words.fade || run.keeps === "mean"
    : weights && String(row(weights, t)) !== String(row(weights, step));
  if (stage.plain && weights && !judge && run.band.kind !== "fit") {
    return stage.text(`plain.${plainCase(run, t, !!drifted)}`, values);
  }
  const kind = run.updated[t] ? "moves" : drifted ? "drifts" : "stays";
  if (run.keeps === "pocket" && kind === "moves") {
    return stage.text(drifted ? "sentence.pocketed" : "sentence.not_pocketed", values);
  }
  const effect = fill(run.effects[kind], values);
  return stage.text(`sentence.whole${judge}`, { ...values, effect });
}
