// The plane: the points, and one or more models over them.

/** @import { Point, Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Group, Shape } from "../picture/shapes.js" */
/** @import { View } from "../picture/view.js" */
import { answerOf, askedAxes, inOwnUnits, nameOfClass } from "../core/asking.js";
import { el, memo, setText } from "../core/dom.js";
import { clamp, number, percent, tuple } from "../core/format.js";
import { sigmoid } from "../core/model.js";
import { part } from "../core/part.js";
import { featuresOf, written } from "../core/points.js";
import { sketchOf } from "../core/sketch.js";
import { Moment } from "../picture/moment.js";
import { axesOf, everything, planeGroups, whyNoLine } from "../picture/plane.js";
import { isMoving, projectionOf } from "../picture/projection.js";
import { caseOf } from "../picture/why/kkt.js";
import { Board } from "./board.js";
import { clickToAdd, pointUnder, pressOnPoint } from "./drawing.js";

export class Plane {
  /**
   * What is drawn now, for the legend.
   * @type {Group[]}
   */
  groups = [];
  /**
   * What its owner draws over it.
   * @type {(view: View) => Shape[]}
   */
  over = () => [];
  /** Why there is no line. Its owner puts it where it covers nothing. */
  note = part("p", "ml-note", () => {
    const { view } = this.board;
    return view ? whyNoLine(this.stage, this.runs(), view) : "";
  });
  #tip = el("div", { class: "ml-tip", hidden: "" });
  /** @type {Point | null} */
  #pointer = null;
  #everything = memo(everything);

  /**
   * @param {Stage} stage
   * @param {() => Run[]} runs With several, only their lines are drawn, each in its own colour.
   */
  constructor(stage, runs = () => stage.runs) {
    this.stage = stage;
    this.runs = runs;
    this.board = new Board(stage, "plane", stage.text("plane"));
    this.element = this.board.element;
    this.element.classList.add("ml-plane");
    this.element.append(this.#tip);
    this.board.onHover = (pixel) => {
      this.#pointer = pixel;
      this.#paintTip();
    };
    this.board.onPress = (pixel, isTouch) =>
      this.#editing ? pressOnPoint(this.board, pixel, isTouch) : null;
    this.board.grips = (pixel) => !!this.#editing && pointUnder(this.board, pixel, true) >= 0;
    this.board.onClick = (pixel) => {
      if (this.#editing) return clickToAdd(this.board, pixel);
      const { view } = this.board;
      if (view && this.#asking)
        return ((stage.point = this.#placeAt(view, pixel)), stage.repaint());
      const i = view && this.#flipping ? this.#pointAt(view, pixel) : -1;
      if (i >= 0) stage.send("flip", { row: i + 1, flipped: !stage.show.flipped?.includes(i + 1) });
    };
  }

  get #editing() {
    return this.stage.show.drawable && sketchOf(this.stage).active;
  }

  get #asking() {
    return this.stage.isOpen("ask") && !this.#editing && !isMoving(this.runs()[0]);
  }

  /**
   * In the data's own units, and no finer than a pixel.
   * @type {(view: View, pixel: Point) => number[]}
   */
  #placeAt(view, pixel) {
    const [run] = this.runs();
    return inOwnUnits(run, view.data(pixel).slice(0, askedAxes(run).length)).map((value, j) => {
      const digits = Math.ceil(Math.log10(view.scale / (run.units?.spread[j] ?? 1)));
      return Number(value.toFixed(clamp(digits, 0, 100)));
    });
  }

  get #places() {
    return projectionOf(this.stage.modelOf(this.runs()[0])).X;
  }

  /** @type {(view: View, pixel: Point) => number} */
  #pointAt(view, pixel) {
    const moment = new Moment(this.stage, this.runs()[0], view);
    const drawn = (/** @type {number} */ value, /** @type {number} */ k) =>
      moment.strength(k >> 1) ? value : NaN;
    return view.pointAt(moment.run.stream ? moment.X.map(drawn) : moment.X, pixel);
  }

  get #flipping() {
    return this.stage.show.editable && this.stage.show.flipped;
  }

  paint() {
    const { stage, board } = this;
    const runs = this.runs();
    const [sketch, { step, steps }] = [sketchOf(stage), stage.timeline];
    const drawing = {
      sketching: !!this.#editing && step === steps,
      draft: sketch.ahead && stage.show.drawable ? sketch.points : null,
    };
    // Small planes have no room to spare for names that say nothing.
    const isSmall =
      stage.low ||
      runs.length < stage.runs.length ||
      (board.hasRoom && Math.min(board.width, board.height) < 17 * stage.font.size);
    const { titles: names, unitless, units } = axesOf(stage, runs[0]);
    // A drawn point takes the picture's own coordinates.
    const isRaw = units && this.#editing;
    const titles = names.map((name) =>
      isRaw && name ? stage.text("view.standardised", { name }) : name,
    );
    const box = this.#everything(stage.show, isMoving(runs[0]) ? step : 0);
    /** @param {View} view */
    const picture = (view) => [
      ...planeGroups(board.composer, stage, runs, view, drawing),
      { key: "over", shapes: this.over(view), clip: view.area },
    ];
    this.groups = board.draw(
      box,
      isSmall && titles[0] === "x₁" ? [] : titles,
      picture,
      unitless,
      isRaw ? null : units,
    );
    this.#paintTip();
  }

  #paintTip() {
    const { stage, board } = this;
    const [{ view }, pointer] = [board, stage.show.layout !== "blank" && this.#pointer];
    const isAsked = view && pointer && this.#asking && view.holds(pointer);
    const i = view && pointer && !isAsked ? this.#pointAt(view, pointer) : -1;
    this.#tip.toggleAttribute("hidden", i < 0 && !isAsked); // setting it again would cost a restyle
    if (!view || !pointer || this.#tip.hidden) return;
    const lines = isAsked ? this.#aboutPlace(this.#placeAt(view, pointer)) : this.#aboutPoint(i);
    setText(this.#tip, lines.filter(Boolean).join("\n"));
    const [x, y] = isAsked ? pointer : view.pixel(this.#places, i);
    const inside = Math.max(0, Math.min(x + 14, board.width - this.#tip.offsetWidth));
    const above = y - this.#tip.offsetHeight - 14;
    Object.assign(this.#tip.style, { left: `${inside}px`, top: `${above < 0 ? y + 16 : above}px` });
  }

  /** @param {number[]} point */
  #aboutPlace(point) {
    const [{ stage }, [run]] = [this, this.runs()];
    const answer = answerOf(stage, stage.modelOf(run), point);
    if (!answer) return [];
    const { scores, chances, predicted } = answer;
    const score = run.multiclass ? tuple(scores) : number(scores[0]);
    return [
      tuple(point),
      stage.text("ask.says", { name: nameOfClass(run, predicted), score }),
      chances.length === 1 && stage.text("hover.probability", { value: percent(chances[0]) }),
    ];
  }

  /** @param {number} i */
  #aboutPoint(i) {
    const [{ stage }, { points, units, lift }] = [this, this.runs()[0]];
    const x = lift ? [...lift.X.subarray(2 * i, 2 * i + 2)] : featuresOf(points, i);
    const models = this.runs().map((run) => stage.modelOf(run));
    const scores = models.map((model) => model.scores(points.X, i));
    const { run, alphas } = models[0];
    const score = scores
      .map((each) => (run.multiclass ? tuple(each) : number(each[0])))
      .join(" / ");
    const alone = models.length === 1 && !run.multiclass;
    const chance = percent(sigmoid(scores[0][0]));
    return [
      stage.text("hover.point", {
        point: i + 1,
        x: tuple(units ? inOwnUnits(run, x) : featuresOf(points, i)),
      }),
      units && stage.text("hover.standardised", { x: tuple(featuresOf(points, i)) }),
      stage.text(stage.plain ? "hover.class" : "hover.label", {
        label: written(points, points.y[i]),
        score,
      }),
      alone && run.loss.shape === "logistic" && stage.text("hover.probability", { value: chance }),
      alone && run.band.kind === "dual" && stage.text("hover.alpha", { value: number(alphas[i]) }),
      alone &&
        run.solver &&
        caseOf(models[0], i).holds &&
        stage.text(`why.kkt.${caseOf(models[0], i).name}`),
      this.#flipping && !this.#editing && stage.text("hover.flip"),
    ];
  }
}
