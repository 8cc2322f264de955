// A run's points in three dimensions, the surface that they lie on, and the plane that cuts it.

/** @import { Model } from "../../core/model.js" */
/** @import { Point, Run } from "../../core/types.js" */
/** @import { Vector } from "../directions.js" */
import { memo } from "../../core/dom.js";
import { clamp } from "../../core/format.js";
import { featuresOf, lifted } from "../../core/points.js";
import { dot } from "../directions.js";
import { Field } from "../regions.js";
import { View, boxAround } from "../view.js";
import { once, sampled } from "./paper.js";

const GRID = { left: 0, top: 0, right: 240, bottom: 240 }; // on which the cut is found

/** @type {(values: number[]) => Point} */
function rangeOf(values) {
  const { x, width } = boxAround([values.flatMap((value) => [value, 0])], 0.12);
  return [x - width / 2, x + width / 2];
}

/**
 * The stretches of a curve whose places pass a test.
 * @type {<Place>(curve: Place[], passes: (place: Place) => boolean) => Place[][]}
 */
export function stretches(curve, passes) {
  /** @type {(typeof curve)[]} */
  const found = [[]];
  for (const place of curve) {
    if (passes(place)) found[found.length - 1].push(place);
    else if (found[found.length - 1].length) found.push([]);
  }
  return found.filter(({ length }) => length > 1);
}

class Raised {
  /** @param {Run} run */
  constructor(run) {
    const { points, lift } = run;
    /** Three features as they are; or the plane, lifted by a map, or to height 1 for the bias. */
    this.kind = lift?.name ?? (points.axes.length === 3 ? "given" : "bias");
    this.isKernel = this.kind === "kernel";
    /** Whether each point rises straight up, so that the floor is the plane. */
    this.isUpright = !["given", "cone", "kernel"].includes(this.kind);
    const X = this.kind === "given" ? null : (lift?.X ?? points.X);
    /** @type {(x: Vector) => Vector} */
    this.raise = (x) => (lift ? lifted(lift, x) : [...x, 1]);
    this.flat = X && Array.from(points.y, (_, i) => [X[2 * i], X[2 * i + 1]]);
    this.places =
      this.flat?.map(this.raise) ?? Array.from(points.y, (_, i) => featuresOf(points, i));

    const box = boxAround([X ?? [], ...(this.kind === "bias" ? [[0, 0]] : [])], 0.14);
    this.plane = View.fitting(GRID, box, 1);
    const surface = X ? this.#grid().map((curve) => curve.map(this.raise)) : [];
    const framed = [...this.places, ...(this.isUpright ? [] : surface.flat())];
    const own = [0, 1, 2].map((c) => rangeOf(framed.map((place) => place[c])));
    const [low, high] = own[2];
    /** @type {Point} */
    const height =
      this.kind === "bias" ? [0, 1.7] : [low - 0.3 * (high - low) * +this.isUpright, high];
    this.ranges = [
      ...(this.isUpright ? [this.plane.across, this.plane.up] : own.slice(0, 2)),
      height,
    ];
    this.mesh = surface.flatMap((curve) => this.#within(curve));
  }

  /** Rings and spokes suit a surface that is round about the origin. */
  #grid() {
    const { across, up } = this.plane;
    if (
      ["bowl", "cone", "kernel"].includes(this.kind) &&
      across[0] * across[1] < 0 &&
      up[0] * up[1] < 0
    ) {
      const far = (this.flat ?? []).reduce((most, x) => Math.max(most, Math.hypot(...x)), 0);
      const turn = (this.isUpright ? 2 : 1) * Math.PI; // the cone takes x and −x to one place
      /** @type {(r: number, angle: number) => Vector} */
      const polar = (r, angle) => [r * Math.cos(angle), r * Math.sin(angle)];
      return [
        ...sampled(far / 6, far, 5, (r) => sampled(0, turn, 48, (angle) => polar(r, angle))),
        ...sampled(turn / 12, turn, 11, (angle) => sampled(0, far, 16, (r) => polar(r, angle))),
      ];
    }
    return [
      ...sampled(...across, 8, (x) => sampled(...up, 24, (y) => [x, y])),
      ...sampled(...up, 8, (y) => sampled(...across, 24, (x) => [x, y])),
    ];
  }

  /** @param {Vector[]} curve */
  #within(curve) {
    return stretches(curve, (place) =>
      this.ranges.every(
        ([low, high], c) => Math.abs(2 * place[c] - low - high) <= 1.001 * (high - low),
      ),
    );
  }

  /**
   * Where point i is when it has risen by some share. It starts on the floor, in its place in the plane.
   * @type {(i: number, share: number) => Vector}
   */
  rising(i, share) {
    const { flat, places, ranges, plane } = this;
    if (share === 1) return places[i];
    const onFloor = [plane.across, plane.up].map(([low, high], c) =>
      flat
        ? ranges[c][0] + ((flat[i][c] - low) / (high - low)) * (ranges[c][1] - ranges[c][0])
        : places[i][c],
    );
    return [...onFloor, ranges[2][0]].map((from, c) => from + share * (places[i][c] - from));
  }

  /**
   * The flat boundary up here, with its offset last.
   * @param {Model} model
   */
  weights({ w, alphas, bias, run }) {
    if (!this.isKernel) return this.kind === "bias" ? [...(w ?? []), 0] : (w ?? []);
    const pulled = (/** @type {number} */ c) =>
      alphas.reduce((sum, alpha, i) => sum + alpha * run.points.y[i] * this.places[i][c], 0);
    return [pulled(0), pulled(1), pulled(2), bias];
  }

  /** Where that boundary meets the surface; and below it on the floor, its curve and the +1 side. */
  cut = memo((/** @type {number[]} */ ...w) => {
    const { plane, raise, ranges } = this;
    const { fill } = new Field(plane, 4)
      .sample((x1, x2) => dot(raise([x1, x2]), w) + w[3])
      .above(0);
    const outlines = fill.map((path) =>
      Array.from(
        { length: path.length / 2 },
        (_, k) => /** @type {Point} */ ([path[2 * k], path[2 * k + 1]]),
      ),
    );
    const curves = outlines
      .flatMap((outline) => stretches(outline, (pixel) => plane.holds(pixel)))
      .map((curve) => curve.map((pixel) => plane.data(pixel)));
    const onFloor = (/** @type {Vector} */ x) => [
      ...x.map((value, c) => clamp(value, ...ranges[c])),
      ranges[2][0],
    ];
    return {
      above: curves.flatMap((curve) => this.#within(curve.map(raise))),
      below: curves.map((curve) => curve.map(onFloor)),
      positive: outlines.map((outline) => outline.map((pixel) => onFloor(plane.data(pixel)))),
    };
  });
}

export const raisedOf = once((/** @type {Run} */ run) => new Raised(run));
