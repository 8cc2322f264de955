// Finds room for a name beside the mark that it names.

/** @import { Point } from "../core/types.js" */
/** @import { Group, Path, Shape } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { ems } from "./shapes.js";

/**
 * A name may stand `gap` pixels from `at`, in the direction of `angle`. Its `marks` are drawn with it.
 * @typedef {{at: Point, angle: number, gap: number, marks?: (ink: {colour: string}) => Shape[]}} Spot
 */

const STRIDE = 9; // pixels between the samples of a line
const STROKE = 1; // the radius of each of those samples
const ENOUGH = 2.5; // pixels of air

/**
 * Places along paths, with the direction of the path there; only those in view.
 * @type {(paths: Path[], view: View) => {at: Point, angle: number}[]}
 */
export function samplesOf(paths, view) {
  const samples = [];
  for (const path of paths) {
    for (let k = 0; k + 3 < path.length; k += 2) {
      const [dx, dy] = [path[k + 2] - path[k], path[k + 3] - path[k + 1]];
      const count = Math.min(400, Math.ceil(Math.hypot(dx, dy) / STRIDE));
      for (let n = 0; n < count; n++) {
        /** @type {Point} */
        const at = [path[k] + (dx * n) / count, path[k + 1] + (dy * n) / count];
        if (view.holds(at)) samples.push({ at, angle: Math.atan2(dy, dx) });
      }
    }
  }
  return samples;
}

/**
 * Inside each corner, clockwise from the top left.
 * @type {(view: View, gap: number) => Spot[]}
 */
export function cornersOf({ area: { left, top, right, bottom } }, gap) {
  /** @type {Point[]} */
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return corners.map((at, k) => ({ at, angle: ((k + 0.5) * Math.PI) / 2, gap }));
}

/** What is on a picture so far, as discs. */
export class Room {
  /** @type {number[][]} */
  #taken = [];

  /**
   * @param {View} view
   * @param {Pick<Group, "shapes">[]} [drawn]
   */
  constructor(view, drawn = []) {
    this.view = view;
    for (const { shapes } of drawn) shapes.forEach((shape) => this.take(shape));
  }

  /** @param {Shape} shape Tints and the faintest lines are no obstacle. */
  take(shape) {
    const taken = this.#taken;
    if (shape.kind === "markers") {
      const { at, radius } = shape;
      for (let k = 0; k < at.length; k += 2) taken.push([at[k], at[k + 1], 1.2 * radius]);
    } else if (shape.kind === "label") {
      const width = ems(shape.text) * shape.size;
      const left = shape.at[0] - (shape.align === "left" ? 0 : width / 2);
      for (let x = 0; x <= width; x += STRIDE) taken.push([left + x, shape.at[1], shape.size]);
    } else if ((shape.opacity ?? 1) > 0.3 && shape.colour !== "paper") {
      for (const { at } of samplesOf(shape.paths, this.view)) taken.push([...at, STROKE]);
    }
  }

  /**
   * Whether another point or name lies across the gap, and would seem to be the one that is named.
   * @param {Spot} spot
   */
  #isBlocked({ at: [x, y], angle, gap }) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return this.#taken.some(([u, v, radius]) => {
      const [along, aside] = [(u - x) * cos + (v - y) * sin, (v - y) * cos - (u - x) * sin];
      return radius > STROKE && along > radius && along < gap && Math.abs(aside) < radius;
    });
  }

  /**
   * The middle of a text at the first spot with air around it, or else at the airiest in view.
   * @param {string} text
   * @param {number} size
   * @param {Spot[]} spots
   */
  find(text, size, spots) {
    const snug = /^[ -~]*$/.test(text) ? 0.88 : 1; // `ems` overestimates Latin letters
    const [across, up] = [(snug * ems(text) * size) / 2, 0.55 * size];
    let best;
    for (const spot of spots) {
      const [cos, sin] = [Math.cos(spot.angle), Math.sin(spot.angle)];
      // Its nearest corner, or the middle of its nearest side, touches the end of the gap.
      const [dx, dy] = [cos, sin].map((share) => (Math.abs(share) < 0.1 ? 0 : Math.sign(share)));
      /** @type {Point} */
      const at = [spot.at[0] + spot.gap * cos + dx * across, spot.at[1] + spot.gap * sin + dy * up];
      const [x, y] = at;
      if (![-1, 1].every((k) => this.view.holds([x + k * (across + 3), y + k * (up + 3)])))
        continue;
      let air = Infinity;
      for (const [u, v, radius] of this.#taken) {
        const [p, q] = [Math.max(0, Math.abs(u - x) - across), Math.max(0, Math.abs(v - y) - up)];
        air = Math.min(air, Math.sqrt(p * p + q * q) - radius);
        if (air <= (best?.air ?? 0)) break; // it cannot be the one
      }
      if (air <= 0 || this.#isBlocked(spot)) continue;
      if (!best || air > best.air) best = { at, air, width: 2 * across, marks: spot.marks };
      if (air >= ENOUGH) break;
    }
    return best ?? null;
  }
}
