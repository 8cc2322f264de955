// What the why pictures share: their axes, their names, and how far each is built.

/** @import { Stage } from "../../core/stage.js" */
/** @import { Box, Point } from "../../core/types.js" */
/** @import { Tick } from "../axes.js" */
/** @import { Area, Group, Shape } from "../shapes.js" */
/** @import { WhyDrawing } from "./index.js" */
import { clamp, number } from "../../core/format.js";
import { SMALL, axes, axisTitles, planeAxes, ticks } from "../axes.js";
import { Room } from "../placing.js";
import { caption } from "../shapes.js";
import { View, roundUp } from "../view.js";

/** @typedef {{text: string, colour: string, near: Point[], gap?: number, side?: number}} Name */

const GUTTER = 2.9; // ems
const DIRECTIONS = [7, 1, 5, 3, 6, 2, 0, 4].map((eighths) => (eighths * Math.PI) / 4);

/** @param {number} value */
export const short = (value) => number(value, 3);

/**
 * How far a why picture's k-th part has come in, from 0 to 1.
 * @type {(stage: Stage, k: number) => number}
 */
export const shareOf = ({ why }, k) => clamp(why.built - k + 1, 0, 1);

/** @type {(stage: Stage, key: string, values?: Record<string, string | number>) => WhyDrawing} */
export const noPicture = (stage, key, values) => ({
  groups: [],
  words: [stage.text(`why.${key}`, values)],
});

/**
 * Remembers what a function makes of each run, for as long as the run lives.
 * @type {<Key extends object, Value>(make: (key: Key) => Value) => (key: Key) => Value}
 */
export function once(make) {
  const known = new WeakMap();
  return (key) => (known.has(key) ? known : known.set(key, make(key))).get(key);
}

/** @type {(area: Area, em: number) => Area} */
const within = ({ left, top, right, bottom }, em) => ({
  ...{ left: left + GUTTER * em, top: top + 3 },
  ...{ right: right - 3, bottom: bottom - 2.3 * em },
});

/** Axes, and the shapes that are put on them. */
export class Paper {
  /** @type {Shape[]} */
  shapes = [];
  /** @type {Name[]} */
  #names = [];

  /**
   * @param {View} view
   * @param {Shape[]} frame
   */
  constructor(view, frame) {
    this.view = view;
    this.frame = frame;
  }

  /**
   * With one scale for both axes, so that circles and right angles are true.
   * @type {(area: Area, em: number, box: Box, titles: string[]) => Paper}
   */
  static even(area, em, box, [across, up]) {
    const view = View.fitting(within(area, em), box, em);
    return new Paper(view, planeAxes(view, across, up, false, GUTTER * em).shapes);
  }

  /** @type {(area: Area, em: number, ranges: Point[], titles: string[], marks?: Tick[][]) => Paper} */
  static chart(area, em, ranges, titles, marks = []) {
    const view = new View(within(area, em), ranges[0], ranges[1], em);
    const [across, up] = [view.scale / 1.5, view.scaleUp].map(
      (scale, k) => marks[k] ?? ticks(ranges[k], roundUp((2.2 * em) / scale)),
    );
    return new Paper(view, [
      ...axes(view, across, up, (GUTTER - SMALL) * em),
      ...axisTitles(view, titles[0], titles[1], GUTTER * em),
    ]);
  }

  /** @param {Shape[]} shapes */
  add(...shapes) {
    this.shapes.push(...shapes);
  }

  /**
   * Beside the first of these places that has room. A `side` of 1 keeps it below, and −1 above.
   * @type {(text: string, colour: string, near: Point[], gap?: number, side?: number) => void}
   */
  name(text, colour, near, gap, side) {
    this.#names.push({ text, colour, near, gap, side });
  }

  /** @returns {Group[]} */
  get groups() {
    const { view, frame, shapes } = this;
    return [
      { key: "axes", shapes: frame },
      { key: "marks", shapes, clip: view.area },
      { key: "names", shapes: placed(view, shapes, this.#names) },
    ];
  }
}

/**
 * Each name where it covers least. One whose mark is out of view is left out.
 * @type {(view: View, below: Shape[], names: Name[]) => Shape[]}
 */
export function placed(view, below, names) {
  const [room, size] = [new Room(view), 0.95 * view.em];
  below.forEach((shape) => room.take(shape));
  return names.flatMap(({ text, colour, near, gap = 7, side = 0 }) => {
    const angles = DIRECTIONS.filter((angle) => side * Math.sin(angle) > -0.1);
    const spots = [gap, gap + 0.7 * size, gap + 2 * size, gap + 3.5 * size].flatMap((far) =>
      near.flatMap((at) => angles.map((angle) => ({ at, angle, gap: far }))),
    );
    const at = (room.find(text, size, spots) ?? new Room(view).find(text, size, spots))?.at;
    if (at) room.take(caption(text, at, colour, size));
    return at ? [caption(text, at, colour, size)] : [];
  });
}

/** @type {(from: ArrayLike<number>, to: ArrayLike<number>, share: number) => Point} */
export const between = (from, to, share) => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
];

/**
 * Places along a segment, from its middle outwards.
 * @type {(from: ArrayLike<number>, to: ArrayLike<number>) => Point[]}
 */
export const along = (from, to) =>
  [0.5, 0.35, 0.65, 0.2, 0.8].map((share) => between(from, to, share));

/**
 * A curve's places at `count` even steps, both ends included.
 * @type {<Place>(low: number, high: number, count: number, place: (at: number) => Place) => Place[]}
 */
export const sampled = (low, high, count, place) =>
  Array.from({ length: count + 1 }, (_, k) => place(low + ((high - low) * k) / count));
