// One line of running totals: updates against their bound, and nearness to the best line.

/** @import { Stage } from "../core/stage.js" */
import { clamp, count, number, percent } from "../core/format.js";
import { measureName, reading, thinning } from "../core/measures.js";
import { Model, curveAt, tally, workingRun } from "../core/model.js";
import { part } from "../core/part.js";
import { across, dot } from "../picture/directions.js";
import { explained } from "./terms.js";

/**
 * For a newcomer, who has no chart of them.
 * @param {Stage} stage
 */
function errors(stage) {
  const { curves, stream } = stage.run;
  const keys = stream ? ["held_out"] : ["error", "held_out"].filter((key) => curves[key]);
  if (!stage.run.solver) keys.unshift("updates");
  return keys.map(
    (key) => `${measureName(stage, stage.run, key)} ${reading(stage, stage.run, key)}`,
  );
}

/**
 * @param {Stage} stage
 * @param {Model} model
 */
function progress(stage, { run, step }) {
  const updates = count(tally(run.updated, step));
  if (run.bound === null) return [stage.text("fact.updates", { count: updates })];
  const bound = Math.floor(run.bound * (1 + 1e-9));
  return [
    stage.text("fact.bound", { count: updates, bound: bound < 1e9 ? count(bound) : number(bound) }),
  ];
}

/**
 * What a pocket or a vote has kept.
 * @type {(stage: Stage, model: Model) => string[]}
 */
function kept(stage, model) {
  const { run, step, voters } = model;
  if (run.keeps === "pocket") {
    const [pocket, working] = [model, new Model(workingRun(run), step)].map((each) =>
      count(each.wrongRows.length),
    );
    return [stage.text("fact.pocket", { pocket, working })];
  }
  if (run.keeps !== "votes") return [];
  const most = step && Math.max(...voters.map(({ votes }) => votes));
  return [stage.text("fact.voters", { count: count(step && voters.length), most: count(most) })];
}

/**
 * @param {Stage} stage
 * @param {Model} model
 */
function duality(stage, model) {
  const { run, step, alphas } = model;
  const gap = Math.max(0, curveAt(run, "objective", step) - curveAt(run, "dual", step));
  const bound = alphas.filter((alpha) => alpha === run.band.cap).length;
  const free = alphas.filter(Boolean).length - bound;
  return [
    stage.text("fact.duality", { gap: number(gap, 3) }),
    stage.text("fact.support", { free, bound }),
  ];
}

/**
 * @param {Stage} stage
 * @param {Model} model
 */
function againstReference(stage, model) {
  const { reference } = stage.show;
  if (!reference || !model.w || !model.hasLine) return [];
  const [w, u] = [model.w, [...reference.weights]].map((each) => each.slice(0, -1));
  const cosine = clamp(dot(across(w) ?? w, across(u) ?? u), -1, 1);
  const angle = ((Math.acos(cosine) * 180) / Math.PI).toFixed(1);
  if (reference.margin === null) {
    return [stage.text("fact.soft_angle", { angle, cost: number(reference.cost, 3) })];
  }
  const share = model.nearest / Math.hypot(...w) / reference.margin;
  return [
    stage.text("fact.angle", { angle }),
    share > 0 ? stage.text("fact.share", { share: percent(share) }) : stage.text("fact.no_share"),
  ];
}

/**
 * The measure that remedies are judged by, where the chart does not show it.
 * @param {Stage} stage
 */
function judgement(stage) {
  const { run, show } = stage;
  if (!run.curves.balanced) return show.appraisal ?? "";
  return `${measureName(stage, run, "balanced")} ${reading(stage, run, "balanced")}`;
}

/** @param {Stage} stage */
export function facts(stage) {
  const notes = () => [judgement(stage), thinning(stage)];
  // Room is kept for the reference's line from the start, so that nothing jumps.
  const style = () =>
    `min-height: ${[1, ...notes(), stage.show.reference].filter(Boolean).length}lh`;
  function words() {
    const model = new Model(stage.run, stage.stepOf(stage.run));
    const totals = (stage.plain ? errors : stage.run.solver ? duality : progress)(stage, model);
    const lines = [totals, kept(stage, model), againstReference(stage, model)].map((parts) =>
      parts.join(" · "),
    );
    return [notes()[0], ...lines, notes()[1]].filter(Boolean).join("\n");
  }
  return part("p", { class: "ml-facts", style }, explained(stage, words));
}
