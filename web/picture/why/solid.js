// A box in three dimensions, as seen from one side: its floor, its axes, and planes through it.

/** @import { Point } from "../../core/types.js" */
/** @import { Vector } from "../directions.js" */
/** @import { Area, Shape } from "../shapes.js" */
import { clamp } from "../../core/format.js";
import { SMALL, ticks } from "../axes.js";
import { across, dot } from "../directions.js";
import { fill, label, line } from "../shapes.js";
import { roundUp } from "../view.js";

const WIDE = 2 * Math.SQRT2; // the floor is 2 by 2 on screen, whatever the features' units
const CORNERS = [0, 1, 3, 2, 4, 5, 7, 6].map((k) => [k & 1, (k >> 1) & 1, k >> 2]);
const EDGES = [0, 1, 2, 3].flatMap((k) => [
  [k, (k + 1) % 4],
  [k + 4, ((k + 1) % 4) + 4],
  [k, k + 4],
]);

/** Parallel rays keep planes flat and parallel, so a margin's walls stay true. */
export class Solid {
  /**
   * @param {Area} area
   * @param {number} em
   * @param {Point[]} ranges Of each axis.
   * @param {number[]} turn Around and above, in degrees.
   */
  constructor(area, em, ranges, turn) {
    this.em = em;
    this.ranges = ranges;
    const [[cos, sin], [level, steep]] = turn.map((degrees) =>
      [Math.cos, Math.sin].map((wave) => wave((degrees * Math.PI) / 180)),
    );
    const [width, height] = [area.right - area.left - 3 * em, area.bottom - area.top - 2.2 * em];
    const sizes = [2, 2, clamp((WIDE * height) / width - 1, 1.2, 2.1)]; // as tall as there is room
    // Its size stays as it spins, but from above it takes only the room that the floor needs.
    const deep = WIDE + (2 * (Math.abs(cos) + Math.abs(sin)) - WIDE) * steep ** 2;
    const scale = Math.max(
      1,
      Math.min(width / deep, height / (deep * steep + sizes[2] * level)) * (1 - 0.1 * steep ** 2),
    );
    const perUnit = (/** @type {number[]} */ row) =>
      row.map((value, c) => (scale * value * sizes[c]) / (ranges[c][1] - ranges[c][0]));
    this.right = perUnit([cos, -sin, 0]);
    this.down = perUnit([-sin * steep, -cos * steep, -level]);
    this.towards = perUnit([-sin * level, -cos * level, steep]).map((value) => value / scale);
    /** The direction of the eye, in the features' units. */
    this.eye = [-sin * level, -cos * level, steep].map(
      (value, c) => (value * (ranges[c][1] - ranges[c][0])) / sizes[c],
    );
    this.middle = ranges.map(([low, high]) => (low + high) / 2);
    this.origin = [
      (area.left + area.right) / 2 + 0.9 * em,
      (area.top + area.bottom) / 2 - 0.3 * em,
    ];
    this.corners = CORNERS.map((corner) => corner.map((side, c) => ranges[c][side]));
    this.isFromAbove = level < 0.25;
  }

  /**
   * @param {Vector} place
   * @returns {Point}
   */
  pixel(place) {
    const { middle, right, down, origin } = this;
    const [x, y, z] = [place[0] - middle[0], place[1] - middle[1], place[2] - middle[2]];
    return [
      origin[0] + right[0] * x + right[1] * y,
      origin[1] + down[0] * x + down[1] * y + down[2] * z,
    ];
  }

  /** @param {Vector[]} places */
  path(places) {
    /** @type {number[]} */
    const path = [];
    for (const place of places) path.push(...this.pixel(place));
    return path;
  }

  /**
   * From about −1.6 at the back to 1.6 at the front.
   * @param {Vector} place
   */
  nearness(place) {
    return dot(this.towards, place) - dot(this.towards, this.middle);
  }

  /**
   * The corners, in turn, of the part of the plane w·p + b = level that is in the box.
   * @param {Vector} w With b last.
   * @param {number} level
   */
  plane(w, level) {
    const values = this.corners.map((corner) => dot(corner, w) + w[3] - level);
    const cuts = EDGES.filter(([p, q]) => values[p] >= 0 !== values[q] >= 0).map(([p, q]) => {
      const share = values[p] / (values[p] - values[q]);
      return this.corners[p].map((value, c) => value + share * (this.corners[q][c] - value));
    });
    const centre = [0, 1, 2].map((c) => cuts.reduce((sum, cut) => sum + cut[c], 0) / cuts.length);
    const spans = this.ranges.map(([low, high]) => high - low);
    const spokes = cuts.map((cut) => cut.map((value, c) => (value - centre[c]) / spans[c]));
    const first = spokes.map((spoke) => across(spoke)).find(Boolean);
    const second = first && spokes.map((spoke) => across(spoke, [first])).find(Boolean);
    if (!first || !second) return [];
    const angles = spokes.map((spoke) => Math.atan2(dot(spoke, second), dot(spoke, first)));
    return [...cuts.keys()].sort((p, q) => angles[p] - angles[q]).map((k) => cuts[k]);
  }

  /** The ticks of one axis. @param {number} c */
  #ticks(c) {
    const [low, high] = this.ranges[c];
    return ticks([low, high], roundUp((high - low) / 5.5));
  }

  /** @returns {Shape[]} */
  floor() {
    const [[left, right], [front, back], [z]] = this.ranges;
    const outline = this.path([0, 1, 2, 3, 0].map((k) => this.corners[k]));
    const grid = [
      ...this.#ticks(0).map(({ at }) => [front, back].map((y) => [at, y, z])),
      ...this.#ticks(1).map(({ at }) => [left, right].map((x) => [x, at, z])),
    ];
    return [
      fill([outline], { colour: "panel" }),
      line([...grid.map((ends) => this.path(ends))], { colour: "grid" }),
      line([outline], { colour: "muted", opacity: 0.6 }),
    ];
  }

  /**
   * Numbers and names along the floor's two nearer edges, and up its leftmost corner.
   * @param {string[]} titles Without a third, there is no upright axis.
   */
  axes(titles) {
    const { em, ranges, middle, towards } = this;
    const [small, z] = [{ colour: "muted", size: SMALL * em }, ranges[2][0]];
    const onFloor = [0, 1].flatMap((c) => {
      const side = Math.abs(towards[1 - c]) > 1e-9 ? +(towards[1 - c] > 0) : 0;
      const edge = ranges[1 - c][side];
      /** @type {(at: number, other?: number) => Point} */
      const pixel = (at, other = edge) => this.pixel(c ? [other, at, z] : [at, other, z]);
      const [from, to] = ranges[c].map((at) => pixel(at));
      const [length, inner] = [
        Math.hypot(to[0] - from[0], to[1] - from[1]),
        pixel(middle[c], middle[1 - c]),
      ];
      if (length < 5 * em) return [];
      const normal = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
      const outward = Math.sign(dot(normal, [from[0] - inner[0], from[1] - inner[1] + 1e-3])) || 1;
      /** @type {(at: number, far: number) => Point} */
      const beside = (at, far) => {
        const [x, y] = pixel(at);
        return [x + outward * far * em * normal[0], y + outward * far * em * normal[1]];
      };
      const style = { colour: "ink", size: 0.92 * em, room: length };
      return [
        ...this.#ticks(c).map(({ at, text }) => label(text, beside(at, 0.8), small)),
        label(titles[c], beside(middle[c], 1.9), style),
      ];
    });
    if (!titles[2] || this.isFromAbove) return onFloor;
    const [[x, y]] = this.corners.slice(0, 4).sort((p, q) => this.pixel(p)[0] - this.pixel(q)[0]);
    const [foot, top] = ranges[2].map((at) => this.pixel([x, y, at]));
    const heights = this.#ticks(2).filter(
      ({ at }) => foot[1] - this.pixel([x, y, at])[1] > 0.5 * em,
    );
    return [
      ...onFloor,
      line([[...foot, ...top]], { colour: "muted" }),
      ...heights.map(({ at, text }) =>
        label(text, [foot[0] - 5, this.pixel([x, y, at])[1]], { ...small, align: "right" }),
      ),
      label(titles[2], [top[0] - em, top[1] - 0.8 * em], {
        colour: "ink",
        size: 0.92 * em,
        align: "left",
        halo: true,
      }),
    ];
  }
}
