// Losses against the signed score, with the run's points on them and the pull of the sample.

/** @import { Stage } from "../../core/stage.js" */
/** @import { Point, Run } from "../../core/types.js" */
/** @import { Area } from "../shapes.js" */
/** @import { WhyDrawing, WhyPicture } from "./index.js" */
import { clamp, count } from "../../core/format.js";
import { Model, rowsOf, signedOnArrival } from "../../core/model.js";
import { nameOf } from "../../core/names.js";
import { focusOn, pointShapes } from "../marks.js";
import { arrow, line, markers } from "../shapes.js";
import { Paper, once, sampled, shareOf, short } from "./paper.js";

/**
 * `pull` is minus the slope; at a corner, the left side's if that is where the learner moves.
 * @typedef {{of: (m: number) => number, pull: (m: number) => number, corner: number}} Loss
 * @typedef {Loss & {name: string, colour: string, share: number}} Curve
 */

/**
 * As in `learners/losses.py`, each for the score that is asked for.
 * @type {Record<string, (target: number) => Loss>}
 */
const SHAPES = {
  step: () => ({ of: (m) => +(m < 0), pull: () => 0, corner: 0 }),
  hinge: (t) => ({ of: (m) => Math.max(0, t - m), pull: (m) => +(m < t || (!m && !t)), corner: t }),
  logistic: () => ({
    of: (m) => Math.max(0, -m) + Math.log1p(Math.exp(-Math.abs(m))),
    pull: (m) => 1 / (1 + Math.exp(m)),
    corner: 0,
  }),
  squared: (t) => ({ of: (m) => (t - m) ** 2 / 2, pull: (m) => t - m, corner: t }),
};
/** @type {[string, string, number, string][]} */
const FIVE = [
  ["zero_one", "step", 0, "muted"],
  ["perceptron", "hinge", 0, "run3"],
  ["hinge", "hinge", 1, "accent"],
  ["logistic", "logistic", 0, "class4"],
  ["squared", "squared", 1, "class3"],
];

/** @type {(run: Run) => Point} */
const rangeOf = once((run) => {
  const last = new Model(run, run.steps).signedScores;
  const arrivals = run.online ? run.updated.keys() : [];
  let [low, high] = [0, last.reduce((most, m) => Math.max(most, m), 0)];
  for (const t of arrivals) low = Math.min(low, signedOnArrival(run, t + 1));
  return [clamp(low - 0.3, -4, -2), clamp(high + 0.3, 3, 6)];
});

/**
 * @param {Stage} stage
 * @param {Area} area
 * @param {number} em
 * @param {Curve[]} curves
 * @param {Curve} own The one that carries the points.
 * @returns {WhyDrawing}
 */
function lossPicture(stage, area, em, curves, own) {
  const { run } = stage;
  const range = rangeOf(run);
  const top = 1.3 - range[0];
  const titles = [stage.text("why.signed_score"), stage.text("curve.loss")];
  const paper = Paper.chart(area, em, [range, [-0.07 * top, top]], titles);
  const { view } = paper;
  /** @type {(curve: Loss, m: number) => Point} */
  const on = ({ of }, m) => view.pixel([m, Math.min(of(m), 2 * top)]);
  const shown = curves.filter(({ share }) => share);
  for (const curve of shown) {
    const { colour, corner, share, name } = curve;
    const ms = [...sampled(range[0], range[1], 80, Number), corner - 1e-9, corner];
    const drawn = ms
      .sort((a, b) => a - b)
      .filter((m) => m <= range[0] + share * (range[1] - range[0]) + 1e-9);
    const places = drawn.map((m) => on(curve, m));
    paper.add(line([places.flat()], { colour, width: em / (curve === own ? 5 : 9) }));
    const spots = places.filter((at, k) => k % 3 === 2 && view.holds(at));
    if (share === 1) paper.name(name, colour, spots, 5);
  }

  const [{ y }, { signedScores }] = [run.points, stage.modelOf(run)];
  const inView = [...y.keys()].filter((i) => view.holds(on(own, signedScores[i])));
  const X = inView.flatMap((i) => [signedScores[i], own.of(signedScores[i])]);
  const radius = clamp(60 / Math.sqrt(y.length), 2, em / 3.5);
  if (own.share === 1) paper.add(...pointShapes(view, { X, y: inView.map((i) => y[i]) }, radius));
  const beyond = y.length - inView.length;
  const note = [
    stage.text("why.slopes.points", { name: own.name }),
    beyond ? stage.text("why.slopes.beyond", { count: count(beyond) }) : "",
  ];

  for (const i of run.online && stage.timeline.phase === 1 ? rowsOf(run, stage.focusOf(run)) : []) {
    paper.add(...focusOn(on(own, signedScores[i]), y[i], radius, "ink"));
  }
  const focus = run.online && stage.timeline.phase !== 1 ? stage.focusOf(run) : 0; // once it is scored
  if (!focus) return { groups: paper.groups, words: [own.share === 1 && note.join(" ")] };
  const m = signedOnArrival(run, focus);
  const upright = [view.x(m), view.area.top, view.x(m), view.area.bottom];
  paper.add(line([upright], { colour: "ink", width: 1.2, dash: [3, 4] }));
  const whole = shown.filter(({ share }) => share === 1);
  for (const curve of whole.filter((each) => view.holds(on(each, m)))) {
    const [at, { colour }] = [on(curve, m), curve];
    paper.add(
      ...arrow(at, [view.x(m + curve.pull(m)), at[1]], { colour, width: em / 5 }),
      markers("circle", at, em / 3, { colour, rim: true }),
    );
  }
  const point = rowsOf(run, focus)[0] + 1;
  const high = /** @type {Point} */ ([view.x(m), view.area.top + 1.4 * em]);
  paper.name(stage.text("label.sample", { point }), "ink", [high], 5);
  return {
    groups: paper.groups,
    words: [
      stage.text("why.slopes.pulls", { point, m: short(m) }),
      whole.map(({ name, pull }) => `${name}: ${short(pull(m))}`).join("  ·  "),
      own.share === 1 && note.join(" "),
    ],
  };
}

/**
 * The five best known.
 * @type {WhyPicture}
 */
export const slopes = {
  suits: (run) => run.keeps !== "votes",
  parts: () => FIVE.length,
  scenes: ["stand-ins", "pull"],
  draw(stage, area, em) {
    const curves = FIVE.map(([key, shape, target, colour], k) => ({
      ...SHAPES[shape](target),
      ...{ name: stage.text(`why.slopes.${key}`), colour, share: shareOf(stage, k + 1) },
    }));
    const { loss, band } = stage.run;
    const alike = FIVE.map(([, shape]) => shape).indexOf(loss.shape);
    const own = loss.shape === "hinge" && band.positive ? 2 : alike;
    // While a deck builds the picture, the points wait on the newest curve.
    const newest = Math.floor(clamp(stage.why.built, 1, FIVE.length)) - 1;
    return lossPicture(stage, area, em, curves, curves[Math.min(own, newest)]);
  },
};

/**
 * Those of the runs on screen.
 * @type {WhyPicture}
 */
export const losses = {
  suits: () => false,
  parts: () => 1,
  scenes: [],
  draw(stage, area, em) {
    const curves = stage.runs.map((run, k) => ({
      ...SHAPES[run.loss.shape](run.band.positive),
      ...{ name: nameOf(stage, run), colour: `run${k}`, share: 1 },
    }));
    return { groups: lossPicture(stage, area, em, curves, curves[0]).groups, words: [] };
  },
};
