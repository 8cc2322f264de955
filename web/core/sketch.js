// The points while they are drawn by hand: the edits, their history, and the trip to the server.

/** @import { Box, Point, Points } from "./types.js" */
/** @import { Stage } from "./stage.js" */

import { classOf } from "./points.js";

const MOST_UNDOS = 100;

/** @type {WeakMap<Stage, Sketch>} */
const sketches = new WeakMap();

/**
 * One for each player, so that the history outlives a change of layout.
 * @param {Stage} stage
 */
export function sketchOf(stage) {
  const sketch = sketches.get(stage) ?? new Sketch(stage);
  sketches.set(stage, sketch);
  return sketch;
}

/**
 * @param {Points} a
 * @param {Points} b
 */
function same(a, b) {
  const equal = (/** @type {"X" | "y"} */ name) => a[name].every((v, k) => v === b[name][k]);
  return a.y.length === b.y.length && equal("X") && equal("y");
}

/**
 * Classes that have no name go by their numbers, once there are more than two.
 * @param {string[]} classes
 */
function withNewClass(classes) {
  const names = classes.map((name, k) => name || String(k));
  let number = names.length;
  while (names.includes(String(number))) number += 1;
  return [...names, String(number)];
}

export class Sketch {
  active = false;
  /** @type {number | "flip" | "erase"} A number adds points of that class. */
  tool = 1;
  snap = false;
  /** @type {Points[]} */
  past = [];
  /** @type {Points[]} */
  future = [];
  /** Whether `points` holds edits that the run on screen has not been trained on. */
  ahead = false;
  #dragging = false;
  #own = false;
  /**
   * The view that is held still for drawing.
   * @type {Box | undefined}
   */
  #camera;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.points = stage.run.points;
    /** @type {Points | null} */
    this.shown = null;
  }

  /** Takes up the points of the run on screen, unless newer ones are still on their way. */
  follow() {
    const { run, show, cameras, awaiting } = this.stage;
    if (this.ahead) this.#camera = cameras.plane ??= this.#camera;
    if (run.points === this.shown) return;
    this.shown = run.points;
    if (this.ahead && (awaiting || this.#dragging)) return;
    if (!this.ahead && !same(run.points, this.points)) {
      // Changed by other means. A cloud can be had again, but the user's own work cannot.
      if (this.#own) this.#remember();
      if (!this.points.y.length) this.active = false;
      if (this.#camera) this.#camera = cameras.plane = undefined;
    }
    this.active ||= !run.points.y.length;
    this.#own = !!show.own;
    this.points = run.points;
    this.ahead = false;
  }

  /**
   * @param {Point} place
   * @param {number} k Its class, which may be the next new one.
   */
  add(place, k) {
    const { X, y, classes, labels } = this.points;
    const names = k < classes.length ? classes : withNewClass(classes);
    const isMany = names.length > 2;
    const all = Float64Array.from([...y, k], (label) => (isMany ? classOf(label) : label || -1));
    const named = { classes: names, labels: isMany ? names : labels };
    this.#edit(Float64Array.from([...X, ...place]), all, named);
  }

  /** @param {number} i */
  flip(i) {
    const { X, y, classes } = this.points;
    const next = classes.length > 2 ? (y[i] + 1) % classes.length : -y[i];
    this.#edit(
      X,
      y.map((label, k) => (k === i ? next : label)),
    );
  }

  /** @param {number} i */
  erase(i) {
    const { X, y } = this.points;
    this.#edit(
      X.filter((_, k) => k >> 1 !== i),
      y.filter((_, k) => k !== i),
    );
  }

  clear() {
    this.#remember();
    const none = new Float64Array();
    const names = { axes: ["x₁", "x₂"], classes: ["", ""], labels: ["−1", "+1"] };
    this.#send({ X: none, y: none, heldOut: null, ...names });
  }

  /**
   * A whole drag is one step of the history.
   * @param {number} i
   * @param {Point} place
   * @param {boolean} ended
   */
  move(i, place, ended) {
    const X = this.points.X.slice();
    const still = X[2 * i] === place[0] && X[2 * i + 1] === place[1];
    if (still && !(ended && this.#dragging)) return;
    if (!this.#dragging) this.#remember();
    this.#dragging = !ended;
    X.set(place, 2 * i);
    this.#send({ ...this.points, X }, ended);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {Points[]} from
   * @param {Points[]} to
   */
  #travel(from, to) {
    const points = !this.#dragging && from.pop();
    if (!points) return;
    to.push(this.points);
    this.#send(points);
  }

  #remember() {
    this.past = [...this.past.slice(1 - MOST_UNDOS), this.points];
    this.future = [];
  }

  /**
   * @param {Float64Array} X
   * @param {Float64Array} y
   * @param {Partial<Points>} [names]
   */
  #edit(X, y, names) {
    this.#remember();
    this.#send({ ...this.points, X, y, ...names });
  }

  /**
   * Each message is a whole state, since one that waits is replaced by the next.
   * @param {Points} points
   */
  #send(points, ended = true) {
    const { stage } = this;
    this.points = points;
    this.ahead = true;
    this.#camera = stage.cameras.plane;
    const names = [...points.axes, ...points.classes];
    stage.send("edit", { X: [...points.X], y: [...points.y], names }, ended);
    stage.repaint();
  }
}
