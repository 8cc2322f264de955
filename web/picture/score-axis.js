// The training texts along the score axis: those of +1 above it, and those of −1 below.

/** @import { Stage } from "../core/stage.js" */
/** @import { Run, Texts } from "../core/types.js" */
/** @import { Area } from "./shapes.js" */
import { clamp } from "../core/format.js";
import { className, lexiconOf, textsOf } from "../core/lexicon.js";
import { rowsOf } from "../core/model.js";
import { SMALL, axes, ticks } from "./axes.js";
import { focusOn, pointShapes } from "./marks.js";
import { fill, label, line, markers, rectangle, shortened } from "./shapes.js";
import { View, roundUp } from "./view.js";

export const MOST_TEXTS = 400;
const GOLDEN = 0.618034; // spreads the texts evenly up a lane

/** @type {WeakMap<Run, {rows: number[], reach: number}>} */
const frames = new WeakMap();

/**
 * The texts that are drawn, and a range that holds nearly all of them at the end and on the way.
 * @param {Run} run
 */
function frameOf(run) {
  const known = frames.get(run);
  if (known) return known;
  const [texts, n] = [/** @type {Texts} */ (textsOf(run)), run.points.y.length];
  const length = Math.min(n, MOST_TEXTS);
  const rows = Array.from({ length }, (_, k) => Math.floor((k * n) / length));
  const reaches = [0.1, 0.5, 1].map((share) => {
    const step = Math.ceil(share * run.steps);
    const sizes = Float64Array.from(rows, (i) => Math.abs(lexiconOf(run).score(texts, i, step)));
    return sizes.sort()[Math.floor(0.98 * length)];
  });
  const frame = { rows, reach: 1.12 * (Math.max(...reaches, 1.5 * run.band.positive) || 1) };
  frames.set(run, frame);
  return frame;
}

/**
 * The margin is drawn where the learner asks one score of every text.
 * @param {Run} run
 */
export const hasMargin = ({ band }) => band.kind === "target" && band.drawn;

/** @type {(stage: Stage, run: Run, area: Area, em: number) => {shapes: import("./shapes.js").Shape[], view: View, X: number[], rows: number[], inside: number}} */
export function scoreAxis(stage, run, area, em) {
  const [lexicon, texts] = [lexiconOf(run), /** @type {Texts} */ (textsOf(run))];
  const [{ rows, reach }, step, { y }] = [frameOf(run), stage.stepOf(run), run.points];
  const view = new View({ ...area, bottom: area.bottom - 1.2 * em }, [-reach, reach], [-1, 1], em);
  const scores = rows.map((i) => lexicon.score(texts, i, step));
  /** @type {(i: number, score: number) => number[]} */
  const place = (i, score) => [
    clamp(score, -0.985 * reach, 0.985 * reach),
    y[i] * (0.18 + 0.62 * ((i * GOLDEN) % 1)),
  ];
  const X = rows.flatMap((i, k) => place(i, scores[k]));
  const { left, top, right, bottom } = view.area;
  /** @type {(from: number, to: number) => number[][]} */
  const between = (from, to) => [rectangle({ left: view.x(from), right: view.x(to), top, bottom })];
  const upright = (/** @type {number} */ score) => [view.x(score), top, view.x(score), bottom];
  const edges = hasMargin(run) ? [-run.band.negative, run.band.positive] : [];
  const isInside = (/** @type {number} */ k) =>
    edges.length > 0 && scores[k] > edges[0] * (1 - 1e-9) && scores[k] < edges[1] * (1 - 1e-9);
  const inside = [...rows.keys()].filter(isInside);
  const radius = clamp(40 / Math.sqrt(rows.length), 2, em / 3.2);
  const names = [1, -1].map((side) =>
    label(
      shortened(className(run, side), view.width / 4, em * SMALL),
      [side > 0 ? right - 5 : left + 5, view.y(-0.72 * side)],
      {
        ...{ colour: side > 0 ? "positive" : "negative", size: em * SMALL, bold: true, halo: true },
        align: side > 0 ? "right" : "left",
      },
    ),
  );
  const focus = rowsOf(run, stage.focusOf(run)).flatMap((i) =>
    focusOn(view.pixel(place(i, lexicon.score(texts, i, step))), y[i], 0, stage.verdictOf(run)),
  );
  // A number at the very edge would be cut, and could lose its minus sign.
  const numbers = ticks(view.across, roundUp((3.5 * em) / view.scale)).filter(
    ({ at }) => Math.abs(at) < reach - em / view.scale,
  );
  const shapes = [
    fill(between(-reach, 0), { colour: "negative", opacity: 0.125 }),
    fill(between(0, reach), { colour: "positive", opacity: 0.12 }),
    ...axes(view, numbers, [], 0),
    fill(edges.length ? between(edges[0], edges[1]) : [], { colour: "paper", opacity: 0.68 }),
    line(edges.map(upright), { colour: "accent", width: 1.4, dash: [6, 6] }),
    markers("circle", step ? inside.flatMap((k) => view.pixel(X, k)) : [], 1.8 * radius, {
      colour: "accent",
      width: 1,
    }),
    ...pointShapes(view, { X, y: rows.map((i) => y[i]) }, radius),
    line([upright(0)], { colour: "ink", width: em / 6 }),
    ...names,
    ...focus,
  ];
  return { shapes, view, X, rows, inside: inside.length };
}
