// Weight space: the path of (w₁, w₂) over the loss, in the slice at the present bias.

/** @import { Palette, Point, Run, Table } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Projection } from "../draw/axes.js" */
/** @import { Pen } from "../draw/canvas.js" */
import { el, memo, setText } from "../core/dom.js";
import { number } from "../core/format.js";
import { Model, rowsOf } from "../core/model.js";
import { faint } from "../core/theme.js";
import { boxAround } from "../draw/axes.js";
import { Board } from "../draw/board.js";
import { arrow, caption, circle, fillPath, polyline, stroke } from "../draw/canvas.js";
import { Grid, halfPlane } from "../draw/regions.js";

const MOST_POINTS = 300;
const MOST_SEGMENTS = 300;
const CONTOURS = 10;

/** @param {Run} run */
function everything({ weights, factors, gaussian }) {
  const path = weights?.filter((_, k) => k % 3 < 2) ?? new Float64Array();
  if (!gaussian || !factors) return boxAround([path, [0, 0]]);
  // Room for each ellipse: row k of a step's factor gives the spread of w's k-th entry.
  const spreads = path.map((_, k) => {
    const at = 9 * (k >> 1) + 3 * (k % 2);
    return Math.hypot(factors[at], factors[at + 1], factors[at + 2]);
  });
  return boxAround([-1.7, 1.7].map((side) => path.map((w, k) => w + side * spreads[k])));
}

/**
 * The objective of `learners/losses.py` over the slice, cut at levels that crowd near its floor.
 * @param {Run} run
 * @param {number} step
 * @param {Projection} view
 */
function contoursOf(run, step, view) {
  const model = new Model(run, step);
  const { points, loss } = run;
  const b = model.w?.[2] ?? 0;
  const size = Math.min(points.y.length, MOST_POINTS);
  const rows = Array.from({ length: size }, (_, k) => Math.floor((k * points.y.length) / size));
  const [pull1, pull2, wanted] = [0, 1, 2].map((part) =>
    Float64Array.from(rows, (i) => {
      const [x1, x2, y] = [points.X[2 * i], points.X[2 * i + 1], points.y[i]];
      return [y * x1, y * x2, model.target(x1, x2, y) - y * b][part];
    }),
  );
  const smooth = loss.shape === "logistic";
  const grid = new Grid(view, Math.max(view.width, view.height) / (smooth ? 30 : 50)).sample(
    (w1, w2) => {
      let sum = 0;
      for (let k = 0; k < size; k++) {
        const short = wanted[k] - w1 * pull1[k] - w2 * pull2[k];
        if (short > 0) sum += short;
        if (smooth) sum += Math.log1p(Math.exp(-Math.abs(short)));
      }
      return (
        sum / size + loss.l1 * (Math.abs(w1) + Math.abs(w2)) + (loss.l2 * (w1 * w1 + w2 * w2)) / 2
      );
    },
  );
  const [low, high] = [Math.min(...grid.values), Math.max(...grid.values)];
  const levels = Array.from({ length: CONTOURS }, (_, k) => ((k + 0.5) / CONTOURS) ** 2.5);
  return high > low ? levels.map((share) => grid.above(low + (high - low) * share)) : [];
}

/**
 * The last steps exactly, and the earlier ones thinned.
 * @param {Projection} view
 * @param {Table} weights
 * @param {number} step
 */
function pathTo(view, weights, step) {
  const recent = step - MOST_SEGMENTS;
  const stride = Math.ceil(recent / MOST_SEGMENTS);
  /** @type {Point[]} */
  const corners = [];
  for (let t = 0; t <= step; t += t < recent ? stride : 1) {
    corners.push(view.pixel([weights[3 * t], weights[3 * t + 1]]));
  }
  return corners;
}

/**
 * The belief about (w₁, w₂) at two standard deviations.
 * @param {Projection} view
 * @param {number[]} w
 * @param {number[]} L
 */
function ellipseOf(view, w, L) {
  const dot = (/** @type {number} */ p, /** @type {number} */ q) =>
    L[p] * L[q] + L[p + 1] * L[q + 1] + L[p + 2] * L[q + 2];
  const [across, up, shared] = [dot(0, 0), dot(3, 3), dot(0, 3)];
  const [mean, lean] = [(across + up) / 2, Math.hypot((across - up) / 2, shared)];
  const [long, short] = [lean, -lean].map((d) => 2 * view.scale * Math.sqrt(Math.max(0, mean + d)));
  const path = new Path2D();
  path.ellipse(
    ...view.pixel(w),
    long,
    short,
    -Math.atan2(2 * shared, across - up) / 2,
    0,
    2 * Math.PI,
  );
  return path;
}

export class WeightSpace {
  #caption = el("p", "ml-facts");
  #everything = memo(everything);
  #contours = memo(contoursOf);

  /**
   * @param {Stage} stage
   * @param {() => Run} [runOf]
   */
  constructor(stage, runOf = () => stage.run) {
    this.stage = stage;
    this.runOf = runOf;
    this.board = new Board(stage, "weights", stage.text("tab.weights"));
    this.element = el("div", "ml-weights", this.board.element, this.#caption);
  }

  paint() {
    const { stage } = this;
    const { palette } = stage;
    const run = this.runOf();
    const model = stage.modelOf(run);
    const { w, step, factor } = model;
    this.board.element.hidden = !w;
    if (!stage.hurried) setText(this.#caption, this.#describe(run, step));
    const begun = this.board.begin(this.#everything(run), ["w₁", "w₂"]);
    if (!begun || !w || !run.weights) return;
    const { pen, view } = begun;

    for (const { fill, edge } of this.#contours(run, step, view)) {
      fillPath(pen, fill, faint(palette.accent, 0.015));
      stroke(pen, edge, faint(palette.accent, 0.4), 1);
    }
    this.#paintSample(pen, palette, view, run);
    if (run.gaussian && factor) {
      const ellipse = ellipseOf(view, w, factor);
      fillPath(pen, ellipse, faint(palette.positive, 0.15));
      stroke(pen, ellipse, palette.positive, 2);
    }
    const corners = pathTo(view, run.weights, step);
    const here = view.pixel(w);
    stroke(pen, polyline([...corners.slice(0, -1), here]), palette.muted, 1.5);
    if (!stage.timeline.phase && run.updated[step - 1]) {
      arrow(pen, corners[corners.length - 2], here, palette.update, stage.font.size / 5);
    }
    fillPath(pen, circle(here, stage.font.size / 4), palette.ink);
    caption(
      pen,
      stage,
      "w",
      [here[0] + stage.font.size * 0.8, here[1] - stage.font.size * 0.8],
      palette.ink,
    );
  }

  /**
   * The weights that give the sample in focus the score that is asked of it.
   * @param {Pen} pen
   * @param {Palette} palette
   * @param {Projection} view
   * @param {Run} run
   */
  #paintSample(pen, palette, view, run) {
    const focus = this.stage.focusOf(run);
    if (!focus || !run.online) return;
    const [i] = rowsOf(run, focus);
    const [x1, x2, y] = [run.points.X[2 * i], run.points.X[2 * i + 1], run.points.y[i]];
    const now = new Model(run, this.stage.stepOf(run));
    // A Gaussian learner meets the target of its new belief; ALMA aims at the one before the step.
    const target = (run.gaussian ? now : new Model(run, focus - 1)).target(x1, x2, y);
    const { fill, edge } = halfPlane(view, [y * x1, y * x2, y * (now.w?.[2] ?? 0)], target);
    fillPath(pen, fill, faint(palette.update, 0.16));
    stroke(pen, edge, palette.update, 2);
  }

  /**
   * @param {Run} run
   * @param {number} step
   */
  #describe({ weights, bias, gaussian, points, online }, step) {
    const { stage } = this;
    if (!weights) return stage.text("weights.none");
    return [
      bias && stage.text("weights.slice", { b: number(weights[3 * step + 2]) }),
      stage.text("weights.contours"),
      online && stage.text("weights.sample"),
      gaussian && stage.text("weights.ellipse"),
      points.y.length > MOST_POINTS && stage.text("weights.sampled", { count: MOST_POINTS }),
    ]
      .filter(Boolean)
      .join(" ");
  }
}
