// The evaluation: both classes along the score, the threshold, and all that follows from it.

/** @import { Ranking } from "../core/evaluation.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Point } from "../core/types.js" */
/** @import { Area, Group, Shape } from "./shapes.js" */
/** @import { WhyDrawing } from "./why/index.js" */
import { memo } from "../core/dom.js";
import { countedIn, leastPositive, rankingOf } from "../core/evaluation.js";
import { clamp, count, number, percent } from "../core/format.js";
import { className } from "../core/lexicon.js";
import { sigmoid } from "../core/model.js";
import { SMALL, axes, axisTitles, ticks } from "./axes.js";
import { ems, fill, label, line, markers, rectangle, shortened } from "./shapes.js";
import { View, roundUp } from "./view.js";

const BINS = 48;
const IMBALANCED = 0.7; // the larger class's share
const ROOMY = 29; // ems, for the matrix and both curves in a row
const ENDS = [0, 1].map((at) => ({ at, text: String(at) }));

/** @type {(area: Area, em: number) => Record<"scores" | "matrix" | "roc" | "curve", Area>} */
function cellsOf({ left, top, right, bottom }, em) {
  /** @type {(from: number, to: number, upper: number, lower: number) => Area} */
  const cell = (from, to, upper, lower) => ({
    ...{ left: left + from * (right - left), right: left + to * (right - left) },
    ...{ top: top + upper * (bottom - top), bottom: top + lower * (bottom - top) },
  });
  if (right - left >= ROOMY * em) {
    const [matrix, roc, curve] = [0, 1, 2].map((k) => cell(k / 3, (k + 1) / 3, 0.5, 1));
    return { scores: cell(0, 1, 0, 0.49), matrix, roc, curve };
  }
  const [roc, curve] = [cell(0, 0.5, 0.62, 1), cell(0.5, 1, 0.62, 1)];
  return { scores: cell(0, 1, 0, 0.35), matrix: cell(0.15, 0.85, 0.36, 0.61), roc, curve };
}

/**
 * The score axis. It ends on round numbers, so that it seldom moves from step to step.
 * @type {(ranking: Ranking, area: Area, em: number) => View}
 */
export function scoreView({ classes }, area, em) {
  const ends = classes.flatMap((scores) => (scores.length ? [scores[0], scores.at(-1) ?? 0] : []));
  const [low, high] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const unit = roundUp((high - low) / 10 || 1);
  /** @type {Point} */
  const range = [unit * Math.floor(low / unit - 0.2), unit * Math.ceil(high / unit + 0.2)];
  const { left, top, right, bottom } = cellsOf(area, em).scores;
  const inner = {
    left: left + 2,
    top: top + 1.3 * em,
    right: right - 2,
    bottom: bottom - 2.3 * em,
  };
  return new View(inner, range, [-1, 1], em);
}

/**
 * Each class has its own scale, or a small one could not be seen.
 * @type {(stage: Stage, ranking: Ranking, view: View) => Shape[]}
 */
function histograms(stage, { classes }, view) {
  const [{ across, area, em }, size] = [view, view.em * SMALL];
  const width = (across[1] - across[0]) / BINS;
  const numbers = ticks(across, roundUp((3.5 * em) / view.scale)).filter(
    ({ at }) => view.x(at) > area.left + em,
  );
  const sides = classes.flatMap((scores, k) => {
    const [counts, side] = [new Array(BINS).fill(0), k ? 1 : -1];
    for (const score of scores) counts[Math.floor((score - across[0]) / width)] += 1;
    const [tallest, colour] = [Math.max(1, ...counts), k ? "positive" : "negative"];
    const bars = counts.map((found, bin) => {
      const [left, right] = [bin, bin + 0.88].map((at) => view.x(across[0] + at * width));
      const height = found && Math.max(0.04, (0.92 * found) / tallest);
      return rectangle({ left, right, top: view.y(0), bottom: view.y(side * height) });
    });
    const name = `${shortened(className(stage.run, side), view.width / 4, size)} (n = ${count(scores.length)})`;
    /** @type {Point} */
    const corner = k ? [area.left + 5, area.top + size] : [area.right - 5, area.bottom - size];
    const style = { colour, size, bold: true, halo: true };
    return [fill(bars, { colour }), label(name, corner, { ...style, align: k ? "left" : "right" })];
  });
  const title = axisTitles(view, stage.text("evaluation.score"), "", 0);
  return [...axes(view, numbers, [], 0), ...title, ...sides];
}

/** @type {(area: Area, em: number) => View} */
const curveView = ({ left, top, right, bottom }, em) =>
  new View(
    {
      left: left + 2.2 * em,
      top: top + 1.4 * em,
      right: right - 5,
      bottom: Math.min(bottom - 1.5 * em, top + right - left),
    },
    [0, 1],
    [0, 1],
    em,
  );

/** @type {(view: View, places: number[][], ...names: string[]) => Shape[]} */
function curve(view, places, title, across, up) {
  const [{ left, top, right, bottom }, size] = [view.area, SMALL * view.em];
  const [style, middle] = [{ colour: "muted", size }, (left + right) / 2];
  const path = places
    .filter((place) => place.every(Number.isFinite))
    .flatMap((at) => view.pixel(at));
  return [
    ...axes(view, ENDS, ENDS, 2 * view.em),
    label(title, [middle, top - 0.8 * size], { colour: "ink", size, bold: true, room: view.width }),
    label(across, [middle, bottom + 4], { ...style, baseline: "top", room: view.width - 2 * size }),
    label(up, [left - size, (top + bottom) / 2], { ...style, upright: true }),
    line(path.length ? [path] : [], { colour: "accent", width: view.em / 7, jagged: true }),
  ];
}

/** What the threshold does not move. */
const backdropOf = memo(
  /** @type {(stage: Stage, ranking: Ranking, em: number, ...edges: number[]) => {view: View, curves: View[], shapes: Shape[]}} */
  (stage, ranking, em, left, top, right, bottom) => {
    const area = { left, top, right, bottom };
    const [view, cells] = [scoreView(ranking, area, em), cellsOf(area, em)];
    const curves = [cells.roc, cells.curve].map((cell) => curveView(cell, em));
    const [name, found, sure, alarms] = ["curve", "found", "sure", "alarms"].map((key) =>
      stage.text(`evaluation.${key}`),
    );
    const roc = stage.text("evaluation.roc", { value: number(ranking.auc) });
    // A precision holds back to the recall before it, as in the average precision.
    const stairs = ranking.precisionRecall.flatMap(([recall, precision], k, all) => [
      [all[k - 1]?.[0] ?? 0, precision],
      [recall, precision],
    ]);
    const chance = [0, 1].flatMap((at) => curves[0].pixel([at, at]));
    const shapes = [
      ...histograms(stage, ranking, view),
      line([chance], { colour: "muted", dash: [3, 4] }),
      ...curve(curves[0], ranking.roc, roc, alarms, found),
      ...curve(curves[1], stairs, name, found, sure),
    ];
    return { view, curves, shapes };
  },
);

/** @type {(stage: Stage, view: View) => Shape[]} */
function threshold(stage, view) {
  const [{ cutoff, run }, { left, top, right, bottom }] = [stage, view.area];
  const [x, size] = [clamp(view.x(cutoff), left, right), 0.92 * view.em];
  const key = run.loss.shape === "logistic" ? "evaluation.at_probability" : "evaluation.at";
  const text = stage.text(key, { value: number(cutoff, 3), chance: number(sigmoid(cutoff), 2) });
  const half = (ems(text) * size) / 2;
  return [
    fill([rectangle({ left, top, right: x, bottom })], { colour: "negative", opacity: 0.08 }),
    fill([rectangle({ left: x, top, right, bottom })], { colour: "positive", opacity: 0.08 }),
    line([[x, top, x, bottom]], { colour: "ink", width: view.em / 6 }),
    markers("diamond", [x, view.y(0)], view.em / 2.2, { colour: "ink", rim: true }),
    label(text, [clamp(x, left + half, right - half), top - 0.7 * size], { colour: "ink", size }),
  ];
}

/** @type {(stage: Stage, confusion: number[], area: Area, em: number) => Shape[]} */
function matrix(stage, confusion, area, em) {
  const size = SMALL * em;
  const [left, top] = [area.left + 2.5 * size, area.top + 2.8 * size];
  const width = (area.right - left - 6) / 2;
  const height = Math.min(width, (area.bottom - top - 4) / 2);
  const cells = confusion.flatMap((found, k) => {
    const [row, column] = [k >> 1, k % 2];
    const [x, y] = [left + column * width, top + row * height];
    const share = found / (confusion[2 * row] + confusion[2 * row + 1] || 1);
    const box = rectangle({ left: x, top: y, right: x + width - 2, bottom: y + height - 2 });
    const colour = row === column ? "update" : "alert";
    const style = { colour: "ink", size: 1.15 * em, bold: true, room: width - 6 };
    return [
      fill([box], { colour, opacity: 0.04 + 0.3 * Math.sqrt(share) }),
      label(count(found), [x + width / 2 - 1, y + height / 2], style),
    ];
  });
  const names = [0, 1].flatMap((k) => {
    const [name, style] = [className(stage.run, k), { colour: k ? "positive" : "negative", size }];
    const [across, down] = [width, height].map((room) => shortened(name, 1.45 * room, size));
    return [
      label(across, [left + (k + 0.5) * width, top - 0.7 * size], { ...style, room: width - 2 }),
      label(down, [left - 0.7 * size, top + (k + 0.5) * height], {
        ...style,
        upright: true,
        room: height - 2,
      }),
    ];
  });
  const style = { colour: "ink", size, bold: true };
  return [
    ...cells,
    ...names,
    label(stage.text("evaluation.said"), [left + width, top - 1.9 * size], style),
    label(stage.text("evaluation.truly"), [left - 1.9 * size, top + height], {
      ...style,
      upright: true,
    }),
  ];
}

/** @type {(stage: Stage, ranking: Ranking, measures: ReturnType<Ranking["at"]>) => WhyDrawing["words"]} */
function inWords(stage, { classes, total }, { accuracy, precision, recall, alarms, f1 }) {
  const names = [-1, 1].map((side) => className(stage.run, side));
  const [negative, positive] = names;
  const larger = +(classes[1].length > classes[0].length);
  const share = classes[larger].length / total;
  const lacks = { no_prediction: precision, no_positive: recall, no_negative: alarms };
  const always = { name: names[larger], other: names[1 - larger], accuracy: percent(share) };
  return [
    stage.text("evaluation.measures", {
      ...{ accuracy: percent(accuracy), precision: percent(precision) },
      ...{ recall: percent(recall), f1: number(f1, 3) },
    }),
    stage.text(`evaluation.on_${countedIn(stage)}`, { count: count(total) }),
    share >= IMBALANCED && share < 1 && stage.text("evaluation.always", always),
    ...Object.entries(lacks).map(
      ([key, value]) =>
        Number.isNaN(value) && stage.text(`evaluation.${key}`, { negative, positive }),
    ),
  ];
}

/** @type {(stage: Stage, area: Area, em: number) => WhyDrawing} */
export function drawEvaluation(stage, area, em) {
  const ranking = rankingOf(stage);
  if (!ranking.isFinite) return { groups: [], words: [stage.text("evaluation.no_scores")] };
  const { left, top, right, bottom } = area;
  const { view, curves, shapes } = backdropOf(stage, ranking, em, left, top, right, bottom);
  const measures = ranking.at(leastPositive(stage.run, stage.cutoff));
  const { alarms, recall, precision, confusion } = measures;
  const places = [curves[0].pixel([alarms, recall]), curves[1].pixel([recall, precision])];
  const dots = places.filter((place) => place.every(Number.isFinite)).flat();
  const moving = [
    ...threshold(stage, view),
    ...matrix(stage, confusion, cellsOf(area, em).matrix, em),
    markers("circle", dots, em / 3.2, { colour: "ink", rim: true }),
  ];
  /** @type {Group[]} */
  const groups = [
    { key: "evaluated", shapes, still: true },
    { key: "threshold", shapes: moving },
  ];
  return { groups, words: inWords(stage, ranking, measures) };
}
