// A passive-aggressive step as a projection: a ball around w grows until it meets the half-space.

/** @import { Stage } from "../../core/stage.js" */
/** @import { Point, Run } from "../../core/types.js" */
/** @import { Vector } from "../directions.js" */
/** @import { WhyPicture } from "./index.js" */
import { percent, tuple } from "../../core/format.js";
import { Model, rowsOf } from "../../core/model.js";
import { nameOf } from "../../core/names.js";
import { featuresOf } from "../../core/points.js";
import { across, dot } from "../directions.js";
import { halfPlane } from "../regions.js";
import { arrow, fill, line, markers } from "../shapes.js";
import { boxAround } from "../view.js";
import { Paper, along, between, noPicture, sampled, shareOf, short } from "./paper.js";

/**
 * One step, in a plane of weight space that holds all of it. Two weights are that plane; among
 * more it is a slice through w, in which lengths and angles are still true.
 */
class Step {
  /**
   * @param {Run} run
   * @param {number} step
   */
  constructor(run, step) {
    const [before, { points }] = [new Model(run, step - 1), run];
    const [i] = rowsOf(run, step);
    const size = before.d + +run.learnsBias;
    this.point = i + 1;
    this.pull = [...featuresOf(points, i), 1].slice(0, size).map((x) => x * points.y[i]);
    this.w = before.rows[0].slice(0, size);
    this.next = new Model(run, step).rows[0].slice(0, size);
    this.m = points.y[i] * before.score(points.X, i);
    this.loss = run.updated[step - 1] ? 1 - this.m : 0;

    // With Σ = LLᵀ, L takes a circle to the ellipse. Without a belief it changes nothing.
    const units = this.w.map((_, j) => this.w.map((_, k) => +(j === k)));
    const L = units.map(
      (unit, j) => before.factor?.slice(j * (before.d + 1)).slice(0, size) ?? unit,
    );
    const z = units.map((_, k) =>
      dot(
        this.pull,
        L.map((each) => each[k]),
      ),
    );
    this.variance = dot(z, z);
    const first = across(z) ?? units[0];
    const second = units.map((unit) => across(unit, [first])).find(Boolean) ?? first;
    const radii = [first, second].map((unit) => L.map((each) => dot(each, unit)));

    this.isSlice = size > 2;
    const one = across(radii[0]) ?? units[0];
    const span = [one, across(radii[1], [one]) ?? one];
    const [c, s] = across(span.map((unit) => dot(unit, this.pull))) ?? [1, 0];
    /** @type {(p: number, q: number) => Vector} */
    const mixed = (p, q) => span[0].map((value, j) => p * value + q * span[1][j]);
    this.basis = this.isSlice ? [mixed(c, s), mixed(-s, c)] : units;
    this.radii = radii.map((radius) => this.flat(radius));
    this.centre = this.isSlice ? /** @type {Point} */ ([0, 0]) : this.flat(this.w);
    /** Of the ball that touches, in the learner's own measure. */
    this.reach = this.loss / Math.sqrt(this.variance);
  }

  /**
   * @param {Vector} v
   * @returns {Point}
   */
  flat(v) {
    return [dot(this.basis[0], v), dot(this.basis[1], v)];
  }

  /** @param {Vector} w */
  place(w) {
    return this.flat(this.isSlice ? w.map((value, j) => value - this.w[j]) : w);
  }

  /**
   * The ball's outline, from the place that is nearest to the half-space.
   * @param {number} reach
   * @returns {Point[]}
   */
  ball(reach) {
    const { centre, radii } = this;
    /** @type {(angle: number, c: number) => number} */
    const at = (angle, c) =>
      centre[c] + reach * (Math.cos(angle) * radii[0][c] + Math.sin(angle) * radii[1][c]);
    return sampled(0, 2 * Math.PI, 120, (angle) => [at(angle, 0), at(angle, 1)]);
  }

  /** The signed score of the sample, as weights over the picture. */
  get score() {
    const slope = this.flat(this.pull);
    return [...slope, this.m - dot(slope, this.centre)];
  }

  /** The nearest place, by ordinary distance, where the signed score is 1. */
  get foot() {
    const [{ centre, m }, slope] = [this, this.flat(this.pull)];
    return centre.map((value, c) => value + ((1 - m) * slope[c]) / dot(slope, slope));
  }
}

/** @type {(stage: Stage, run: Run, step: Step) => string} */
function stepInWords(stage, run, { loss, variance, pull, next, w }) {
  const { rule = "", size, setting = 0 } = run.projecting ?? {};
  const change = next.map((value, j) => value - w[j]);
  const [gained, length] = [dot(change, pull), Math.sqrt(variance)];
  const key = size === "capped" && setting * variance >= loss ? "uncapped" : rule;
  return stage.text(`why.projection.${key}`, {
    ...{ next: tuple(next.map((value) => Number(value.toPrecision(3)))) },
    ...{ share: percent(gained / loss), left: short(loss - gained), cap: short(setting * length) },
  });
}

/** @type {(stage: Stage, paper: Paper, run: Run, step: Step, share: number) => void} */
function addMove(stage, paper, run, step, share) {
  const { view } = paper;
  const { size, setting = 0 } = run.projecting ?? {};
  const isAlone = stage.runs.length === 1;
  const colour = isAlone ? "ink" : `run${stage.runs.indexOf(run)}`;
  const [from, touch] = [step.centre, step.ball(step.reach)[0]].map((at) => view.pixel(at));
  const to = between(from, view.pixel(step.place(step.next)), share);
  if (size === "capped") {
    const cap = step.ball(setting * Math.sqrt(step.variance)).map((at) => view.pixel(at));
    const ink = { colour: isAlone ? "alert" : colour, width: view.em / 8, opacity: share };
    paper.add(line([cap.flat()], ink));
    const spots = [60, 45, 75, 30, 90].map((k) => cap[k]);
    paper.name(stage.text("why.projection.cap"), ink.colour, spots);
  }
  if (share === 1 && (size === "damped" || run.gaussian)) {
    const left = isAlone ? "alert" : colour;
    paper.add(line([[...to, ...touch]], { colour: left, width: view.em / 6, dash: [1, 6] }));
    paper.name(stage.text("why.projection.left"), left, along(to, touch));
  }
  if (share === 1 && run.gaussian) {
    const foot = view.pixel(step.foot);
    paper.add(line([[...from, ...foot]], { colour: "muted", width: 1.5, dash: [5, 5] }));
    paper.name(stage.text("why.projection.shortest"), "muted", [foot]);
  }
  paper.add(
    ...arrow(from, to, { colour: "ink", width: view.em / (isAlone ? 5 : 12) }),
    markers("circle", to, view.em / 3.5, { colour, rim: true }),
  );
  if (share === 1) paper.name(isAlone ? "w′" : nameOf(stage, run), colour, [to], view.em / 2);
}

/** @type {WhyPicture} */
export const projection = {
  suits: (run) => run.projecting,
  parts: () => 3,
  scenes: ["circle", "cap", "ellipse"],
  draw(stage, area, em) {
    const { run, timeline } = stage;
    if (!run.projecting) return noPicture(stage, "projection.other_rule");
    if (run.points.axes.length + +run.learnsBias < 2 || (run.gaussian && !run.factors)) {
      return noPicture(stage, "projection.no_plane");
    }
    const focus = stage.workedStepOf(run);
    const step = new Step(run, focus || 1);
    if (!step.variance) return noPicture(stage, "projection.no_pull");
    const allowed = focus && !timeline.phase ? 3 : timeline.phase === 3 ? 2 : 1;
    const glide = timeline.from < timeline.step ? timeline.progress : 1;
    const [grown, moved] = [2, 3].map((k) =>
      k <= allowed ? Math.min(glide, shareOf(stage, k)) : 0,
    );

    const [touching, { foot, centre, loss }] = [step.ball(step.reach), step];
    const titles = step.isSlice
      ? ["across", "up"].map((axis) => stage.text(`why.projection.${axis}`))
      : ["w₁", run.points.axes.length > 1 ? "w₂" : "b"];
    const beyond = between(centre, foot, 1.5);
    const paper = Paper.even(area, em, boxAround([...touching, foot, beyond], 0.15), titles);
    const { view } = paper;
    const pixels = (/** @type {Point[]} */ places) => [places.flatMap((at) => view.pixel(at))];
    const { fill: enough, edge } = halfPlane(view, step.score, 1);
    paper.add(
      fill(enough, { colour: "update", opacity: 0.16 * shareOf(stage, 1) }),
      line(edge, { colour: "update", width: 2, opacity: shareOf(stage, 1) }),
    );
    if (loss && grown) {
      const outline = pixels(step.ball(grown * step.reach));
      paper.add(
        fill(outline, { colour: "accent", opacity: 0.1 }),
        line(outline, { colour: "accent", width: em / 8 }),
        markers("circle", grown === 1 ? view.pixel(touching[0]) : [], em / 2, {
          colour: "accent",
          width: 2,
        }),
      );
    }
    // Other runs join in where they face the very same problem.
    const moves = (loss && moved ? stage.runs : [])
      .filter((each) => each.projecting && focus <= each.steps && (!each.gaussian || each.factors))
      .map((each) => /** @type {[Run, Step]} */ ([each, new Step(each, focus)]))
      .filter(
        ([, { w, pull, radii }]) =>
          String([w, pull, radii]) === String([step.w, step.pull, step.radii]),
      );
    paper.name("w", "ink", [view.pixel(centre)], em / 2);
    for (const [each, own] of moves) addMove(stage, paper, each, own, moved);
    paper.add(markers("circle", view.pixel(centre), em / 3.5, { colour: "ink" }));
    const inside = edge.flatMap((ends) => along(ends, [ends[2], ends[3]]).slice(3));
    const normal = across(step.score.slice(0, 2)) ?? [0, 0];
    const shifted = inside.map(
      ([x, y]) => /** @type {Point} */ ([x + 3 * em * normal[0], y - 3 * em * normal[1]]),
    );
    if (shareOf(stage, 1)) paper.name("m ≥ 1", "update", shifted, 0);

    const values = {
      ...{ point: step.point, m: short(step.m), loss: short(loss), reach: short(step.reach) },
      ...{ length: short(Math.sqrt(step.variance)), count: step.w.length },
      w: tuple(step.w.map((value) => Number(value.toPrecision(3)))),
    };
    const say = (/** @type {string} */ key) => stage.text(`why.projection.${key}`, values);
    return {
      groups: paper.groups,
      words: [
        moves.length < 2 && say("demand"),
        grown > 0 && moves.length < 2 && say(!loss ? "stays" : run.gaussian ? "ellipse" : "circle"),
        ...moves.map(([each, own]) => stepInWords(stage, each, own)),
        step.isSlice && say("slice"),
      ],
    };
  },
};
