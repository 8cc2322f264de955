// The widest street, from the nearest points of the classes' hulls (Bennett and Bredensteiner, 2000).

/** @import { Stage } from "../../core/stage.js" */
/** @import { Point, Run } from "../../core/types.js" */
/** @import { WhyDrawing, WhyPicture } from "./index.js" */
import { percent } from "../../core/format.js";
import { Model } from "../../core/model.js";
import { pointShapes } from "../marks.js";
import { halfPlane } from "../regions.js";
import { fill, line, markers, reversed } from "../shapes.js";
import { boxAround } from "../view.js";
import { Paper, along, between, noPicture, once, shareOf, short } from "./paper.js";

const SIDES = /** @type {const} */ ([
  [1, "positive"],
  [-1, "negative"],
]);
const TOUCHING = 1e-4; // of the picture's size

/**
 * The corners of all weighted means of these points in which none weighs more than `most`.
 * @param {Point[]} points
 * @param {number} most With 1, this is the convex hull.
 * @param {number} tolerance A corner that stands out by less is left out.
 */
export function hullOf(points, most, tolerance) {
  /** @type {(dx: number, dy: number) => Point} */
  function farthest(dx, dy) {
    const ranked = [...points].sort((p, q) => (q[0] - p[0]) * dx + (q[1] - p[1]) * dy);
    const shares = ranked.slice(0, Math.ceil(1 / most)).map((_, k) => Math.min(most, 1 - k * most));
    const mean = (/** @type {number} */ c) =>
      shares.reduce((sum, s, k) => sum + s * ranked[k][c], 0);
    return [mean(0), mean(1)];
  }
  /** @type {(p: Point, q: Point) => Point[]} */
  function upTo(p, q) {
    const [dx, dy] = [q[1] - p[1], p[0] - q[0]];
    const next = farthest(dx, dy);
    const standsOut =
      (next[0] - p[0]) * dx + (next[1] - p[1]) * dy > tolerance * Math.hypot(dx, dy);
    return standsOut ? [...upTo(p, next), ...upTo(next, q)] : [p];
  }
  if (!points.length) return [];
  const first = [0, 1, 2, 3].map((k) => farthest(Math.cos(1 + k * 1.57), Math.sin(1 + k * 1.57)));
  return first.flatMap((p, k) => upTo(p, first[(k + 1) % 4]));
}

/**
 * The mean of each class under the weights α, and their total in either class.
 * @param {Model} model
 */
function meansOf({ alphas, run }) {
  const { X, y } = run.points;
  const total = alphas.reduce((sum, alpha) => sum + alpha, 0) / 2;
  /** @type {(label: number, c: number) => number} */
  const mean = (label, c) =>
    alphas.reduce((sum, alpha, i) => sum + (y[i] === label ? alpha * X[2 * i + c] : 0), 0) / total;
  const ends = SIDES.map(([label]) => /** @type {Point} */ ([mean(label, 0), mean(label, 1)]));
  return { total, ends, distance: Math.hypot(ends[0][0] - ends[1][0], ends[0][1] - ends[1][1]) };
}

/** @param {Run} run */
const isDual = (run) => run.solver && !!run.weights;

const outlinesOf = once((/** @type {Run} */ run) => {
  const { X, y } = run.points;
  const box = boxAround([X]);
  const size = Math.max(box.width, box.height);
  const isSolved = isDual(run) && run.status === "optimal";
  const last = isSolved && new Model(run, run.steps);
  const most = last ? Math.min(1, (run.band.cap ?? Infinity) / meansOf(last).total) : 1;
  const classes = SIDES.map(([label]) =>
    [...y.keys()]
      .filter((i) => y[i] === label)
      .map((i) => /** @type {Point} */ ([X[2 * i], X[2 * i + 1]])),
  );
  const whole = classes.map((points) => hullOf(points, 1, 1e-9 * size));
  const reduced = most < 1 ? classes.map((points) => hullOf(points, most, 1e-4 * size)) : whole;
  return { size, most, whole, reduced, isSolved };
});

/** @type {(stage: Stage, model: Model, isOver: boolean) => WhyDrawing["words"]} */
function inWords(stage, model, isOver) {
  const { run } = model;
  const [{ most, size }, { distance, total }] = [outlinesOf(run), meansOf(model)];
  const [w1, w2] = model.w ?? [];
  const values = {
    ...{ most: percent(most), distance: short(distance), half: short(distance / 2) },
    ...{ margin: short(1 / Math.hypot(w1, w2)), total: short(total) },
  };
  const say = (/** @type {string} */ key) => stage.text(`why.hulls.${key}`, values);
  if (run.status === "no_hard_margin") return [say("overlap")];
  const first = say(most < 1 ? "reduced" : "whole");
  if (!isDual(run) || stage.why.built < 2) return [stage.why.built > 0 && first];
  if (!isOver) return [first, say(total ? "means" : "start")];
  if (distance < TOUCHING * size) return [first, say("touch")];
  const isSoft = model.alphas.some((alpha) => alpha === run.band.cap);
  return [first, say("nearest"), stage.why.built >= 3 && say(isSoft ? "across" : "bisects")];
}

/** @type {WhyPicture} */
export const hulls = {
  suits: (run) => isDual(run) && run.points.axes.length === 2,
  parts: () => 3,
  scenes: ["hulls", "reduced"],
  draw(stage, area, em) {
    const { run, show } = stage;
    if (run.points.axes.length !== 2 || (run.kernel && !run.weights)) {
      return noPicture(stage, "needs_line");
    }
    const [model, { whole, reduced, most, size, isSolved }] = [stage.modelOf(run), outlinesOf(run)];
    const box = boxAround((show.sweep ? show.runs : [run]).map(({ points }) => points.X));
    const paper = Paper.even(area, em, box, run.points.axes);
    const { view } = paper;
    const closed = (/** @type {Point[]} */ corners) =>
      corners.length ? [[...corners, corners[0]].flatMap((corner) => view.pixel(corner))] : [];
    const { total, ends, distance } = meansOf(model);
    const [isOver, hasEnds] = [isSolved && model.step === run.steps, isDual(run) && total > 0];
    const hasStreet = hasEnds && distance >= TOUCHING * size && run.status !== "no_hard_margin";

    if (model.w && hasStreet && shareOf(stage, 3)) {
      const w = model.w;
      const [lower, middle, upper] = [-1, 0, 1].map((m) =>
        halfPlane(view, w, m * shareOf(stage, 3)),
      );
      paper.add(
        fill([...lower.fill, ...upper.fill.map(reversed)], { colour: "accent", opacity: 0.11 }),
        line([...lower.edge, ...upper.edge], { colour: "accent", width: 1.6, dash: [7, 6] }),
        line(middle.edge, { colour: "ink", width: em / 5 }),
      );
    }
    for (const [k, [, colour]] of shareOf(stage, 1) ? SIDES.entries() : []) {
      const opacity = shareOf(stage, 1);
      paper.add(
        line(most < 1 ? closed(whole[k]) : [], { colour, width: 1.2, dash: [3, 5], opacity }),
        fill(closed(reduced[k]), { colour, opacity: 0.22 * opacity }),
        line(closed(reduced[k]), { colour, width: 2, opacity }),
      );
    }
    paper.add(...pointShapes(view, run.points, Math.min(em / 4, 45 / run.points.y.length ** 0.5)));
    if (hasEnds && shareOf(stage, 2) && run.status !== "no_hard_margin") {
      const [from, to] = ends.map((end) => view.pixel(end));
      paper.add(
        line([[...from, ...between(from, to, shareOf(stage, 2))]], {
          colour: "alert",
          width: em / 5,
        }),
        markers("circle", [...from, ...to], em / 3, { colour: "alert", rim: true }),
      );
      paper.name("p₊", "alert", [from], em / 2);
      paper.name("p₋", "alert", [to], em / 2);
      if (hasStreet) paper.name(short(distance), "alert", along(from, to));
    }
    return { groups: paper.groups, words: inWords(stage, model, isOver) };
  },
};
