// The plane: the points, and one or more models over them.

/** @import { Palette, Points, Run, Show } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Projection } from "../draw/axes.js" */
/** @import { Pen } from "../draw/canvas.js" */
import { el, memo, setText } from "../core/dom.js";
import { label, number, percent } from "../core/format.js";
import { Model, rowsOf, workingWeights } from "../core/model.js";
import { sketchOf } from "../core/sketch.js";
import { faint } from "../core/theme.js";
import { boxAround } from "../draw/axes.js";
import { Board } from "../draw/board.js";
import { caption, circle, freshPen, polyline, stroke } from "../draw/canvas.js";
import { Levels } from "../draw/levels.js";
import * as marks from "../draw/marks.js";
import { halfPlane } from "../draw/regions.js";
import { drawBand, drawFan, drawRegions } from "../draw/surfaces.js";
import { drawVectors, longestWeights } from "../draw/vectors.js";
import { clickToAdd, pressOnPoint } from "./drawing.js";
import { sweptStep } from "./sweep.js";

/** @param {Show} show */
function everything({ runs, layout }) {
  // The first lines of an exercise pass near the origin, wherever its points are.
  const origin = layout === "steps" || runs.some((run) => run.bias === false) ? [[0, 0]] : [];
  return boxAround([...runs.map((run) => run.points.X), ...origin]);
}

export class Plane {
  #note = el("p", "ml-note");
  #tip = el("div", { class: "ml-tip", hidden: "" });
  #everything = memo(everything);
  #longest = memo(longestWeights);
  #pointLayer = el("canvas");
  #sweepLayer = el("canvas");

  /**
   * @param {Stage} stage
   * @param {() => Run[]} runs With several, only their lines are drawn, each in its own colour.
   */
  constructor(stage, runs) {
    this.stage = stage;
    this.runs = runs;
    this.board = new Board(stage, "plane", stage.text("plane"));
    this.element = this.board.element;
    this.element.classList.add("ml-plane");
    this.element.append(this.#note, this.#tip);
    this.board.onPress = (pixel, event) =>
      this.#editing ? pressOnPoint(this.board, pixel, event) : null;
    this.board.onClick = (pixel) => {
      if (this.#editing) return clickToAdd(this.board, pixel);
      const { view } = this.board;
      const i = view && this.#flipping ? marks.pointAt(view, runs()[0].points, pixel) : -1;
      if (i >= 0) stage.send("flip", { row: i + 1, flipped: !stage.show.flipped?.includes(i + 1) });
    };
  }

  get #editing() {
    return this.stage.show.editable && sketchOf(this.stage).active;
  }

  get #flipping() {
    return this.stage.show.editable && this.stage.show.flipped;
  }

  get #sketching() {
    return this.#editing && this.stage.timeline.step === this.stage.timeline.steps;
  }

  /** Points to draw in place of the run's, while newer ones are on their way to be trained on. */
  get #draft() {
    const sketch = sketchOf(this.stage);
    return sketch.ahead ? sketch.points : null;
  }

  paint() {
    const { stage } = this;
    const runs = this.runs();
    const { points } = runs[0];
    // Small planes have no room to spare for names that say nothing.
    const titles = runs.length < stage.runs.length && points.axes[0] === "x₁" ? [] : points.axes;
    const begun = this.board.begin(this.#everything(stage.show), titles);
    if (!begun) return;
    const { pen, view } = begun;
    const radius = marks.pointRadius(view, points.y.length);
    const { X, y } = this.#draft ?? points;
    const pointLayer = this.#drawPoints(X, y, view, stage.palette);
    if (stage.show.layout === "blank") return this.board.paste(pointLayer, pen);
    const levels = runs.map((run) => new Levels(stage.modelOf(run), view));
    const alone = runs.length === 1 ? levels[0] : null;
    /** @param {Run} run */
    const colourOf = (run) =>
      stage.runs.length > 1 ? stage.palette[`run${stage.runs.indexOf(run)}`] : stage.palette.ink;

    if (alone) this.#paintBeneath(pen, alone, radius);
    this.board.paste(pointLayer, pen);
    for (const each of levels) this.#paintLines(pen, each, colourOf(each.model.run), !alone);
    for (const row of stage.show.flipped ?? []) {
      stroke(
        pen,
        circle(view.pixel(points.X, row - 1), 3 * radius),
        stage.palette.alert,
        2,
        [3, 4],
      );
    }
    // While drawing, the last step's sample and arrows would only be in the way.
    if (alone && stage.runs.length === 1 && !this.#sketching) {
      const { model } = alone;
      drawVectors(pen, stage, view, model, this.#beforeUpdate(model.run), this.#longest(model.run));
    }
    if (stage.shows("sample") && !this.#sketching)
      this.#paintSample(pen, view, levels[0].model, radius, !!alone);

    setText(this.#note, alone ? this.#whyNoLine(alone) : "");
    this.#paintTip(
      view,
      points,
      levels.map(({ model }) => model),
    );
  }

  /** @param {Levels} levels */
  #whyNoLine({ model, view }) {
    if (!model.w) return "";
    if (!model.hasLine) return this.stage.text("note.no_line", { label: label(model.w[2]) });
    const corners = view.across.flatMap((x1) => view.up.map((x2) => label(model.score(x1, x2))));
    const oneSided = corners.every((side) => side === corners[0]);
    return oneSided ? this.stage.text("note.out_of_view", { label: corners[0] }) : "";
  }

  /** @type {(X: Points["X"], y: Points["y"], view: Projection, palette: Palette) => HTMLCanvasElement} */
  #drawPoints = memo((X, y, view, palette) => {
    const pen = freshPen(this.#pointLayer, this.board.width, this.board.height);
    marks.drawPoints(pen, palette, view, { X, y }, marks.pointRadius(view, y.length));
    return this.#pointLayer;
  });

  /**
   * Every stop's boundary. It is kept between frames, as a drag of the slider leaves it alone.
   * @type {(runs: Run[], step: number, view: Projection, palette: Palette) => HTMLCanvasElement}
   */
  #drawSweep = memo((runs, step, view, palette) => {
    const pen = freshPen(this.#sweepLayer, this.board.width, this.board.height);
    for (const run of runs) {
      const { positive } = new Levels(new Model(run, Math.min(step, run.steps)), view);
      stroke(pen, positive.edge, faint(palette.ink, 0.16), 1);
    }
    return this.#sweepLayer;
  });

  /**
   * The model before the step on screen, if that step was an update.
   * @param {Run} run
   */
  #beforeUpdate(run) {
    const step = this.stage.focusOf(run);
    const shown = step > 0 && !this.stage.timeline.phase && run.updated[step - 1];
    return shown ? new Model(run, step - 1) : null;
  }

  /**
   * @param {Pen} pen
   * @param {Levels} levels
   * @param {number} radius
   */
  #paintBeneath(pen, levels, radius) {
    const { stage } = this;
    const { palette, show, timeline } = stage;
    const { model, view } = levels;
    if (stage.shows("regions")) drawRegions(pen, palette, levels);
    if (stage.shows("band") && model.hasLine) drawBand(pen, levels, palette.accent, true);
    if (stage.shows("fan") && model.run.gaussian) drawFan(pen, palette, levels);
    // Thirty curved boundaries take too long to draw in every frame of a playback.
    if (show.sweep && (model.w || !timeline.playing)) {
      this.board.paste(this.#drawSweep(show.runs, sweptStep(stage), view, palette), pen);
    }
    if (stage.shows("slack") && model.hasLine) marks.drawSlack(pen, palette, view, model);
    // The optimum itself can be w = 0, with support vectors that cancel.
    if (stage.shows("rings") && (model.hasLine || model.step))
      marks.drawRings(pen, palette, view, model, radius);
  }

  /**
   * @param {Pen} pen
   * @param {Levels} levels
   * @param {string} colour
   * @param {boolean} overlaid
   */
  #paintLines(pen, levels, colour, overlaid) {
    const { stage } = this;
    const { model, view, positive } = levels;
    const { original } = model.run;
    const { reference } = stage.show;
    const width = stage.font.size / 5;
    if (reference && stage.shows("reference")) {
      stroke(
        pen,
        halfPlane(view, reference.weights).edge,
        stage.palette.alert,
        width * 0.7,
        [1, 6],
      );
    }
    const ghost = original ? stage.modelOf(original) : !overlaid && this.#beforeUpdate(model.run);
    if (ghost && stage.shows("ghost")) {
      stroke(pen, new Levels(ghost, view).positive.edge, faint(colour, 0.33), width * 0.8);
    }
    const working = workingWeights(model.run, stage.focusOf(model.run));
    if (working && stage.shows("sample") && !this.#sketching) {
      stroke(pen, halfPlane(view, working).edge, colour, width * 0.6, [11, 7]);
    }
    if (stage.shows("boundary")) stroke(pen, positive.edge, colour, width);
  }

  /**
   * @param {Pen} pen
   * @param {Projection} view
   * @param {Model} model
   * @param {number} radius
   * @param {boolean} judged Whether to colour the sample by this model's verdict.
   */
  #paintSample(pen, view, model, radius, judged) {
    const { stage } = this;
    const { palette, timeline } = stage;
    const run = judged ? model.run : (this.runs().find((each) => !each.finished) ?? model.run);
    const { X, y } = run.points;
    const step = stage.focusOf(run);
    const rows = rowsOf(run, step);
    const undecided = !judged || !run.online || timeline.phase === 1 || timeline.phase === 2;
    const verdict = run.mistakes[step - 1] ? palette.alert : palette.update;
    const w = workingWeights(run, step) ?? model.w;
    if (rows.length === 2) {
      stroke(pen, polyline(rows.map((i) => view.pixel(X, i))), palette.ink, 1.5, [2, 5]);
    } else if (rows.length && timeline.phase >= 2 && w && (w[0] || w[1])) {
      const [w1, w2, b] = w;
      const [x1, x2] = X.subarray(2 * rows[0]);
      const away = (w1 * x1 + w2 * x2 + b) / (w1 * w1 + w2 * w2);
      const foot = view.pixel([x1 - away * w1, x2 - away * w2]);
      stroke(pen, polyline([view.pixel(X, rows[0]), foot]), palette.ink, 2, [2, 5]);
    }
    rows.forEach((i, k) => {
      const [across, down] = view.pixel(X, i);
      marks.drawFocus(
        pen,
        palette,
        [across, down],
        y[i],
        radius,
        undecided ? palette.ink : verdict,
      );
      const name = rows.length === 2 ? "ij"[k] : "x";
      const away = Math.max(radius, 5) * 2.2 + 0.6 * stage.font.size;
      if (stage.runs.length === 1)
        caption(pen, stage, name, [across + away, down - away], palette.ink);
    });
  }

  /**
   * @param {Projection} view
   * @param {Points} points
   * @param {Model[]} models
   */
  #paintTip(view, points, models) {
    const { stage, board } = this;
    const i = board.pointer ? marks.pointAt(view, points, board.pointer) : -1;
    this.#tip.hidden = i < 0;
    if (i < 0) return;
    const [x1, x2] = points.X.subarray(2 * i);
    const scores = models.map((model) => model.score(x1, x2));
    const { run, alphas } = models[0];
    const lines = [
      stage.text("hover.point", { point: i + 1, x1: number(x1), x2: number(x2) }),
      stage.text("hover.label", {
        label: label(points.y[i]),
        score: scores.map((score) => number(score)).join(" / "),
      }),
    ];
    if (models.length === 1 && run.loss.shape === "logistic") {
      lines.push(
        stage.text("hover.probability", { value: percent(1 / (1 + Math.exp(-scores[0]))) }),
      );
    }
    if (models.length === 1 && run.band.kind === "dual") {
      lines.push(stage.text("hover.alpha", { value: number(alphas[i]) }));
    }
    if (this.#flipping && !this.#editing) lines.push(stage.text("hover.flip"));
    setText(this.#tip, lines.join("\n"));
    const [x, y] = view.pixel(points.X, i);
    const inside = Math.max(0, Math.min(x + 14, board.width - this.#tip.offsetWidth));
    const above = y - this.#tip.offsetHeight - 14;
    Object.assign(this.#tip.style, { left: `${inside}px`, top: `${above < 0 ? y + 16 : above}px` });
  }
}
