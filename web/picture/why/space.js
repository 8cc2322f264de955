// A run in three dimensions at the playhead, painted from back to front.

/** @import { Model } from "../../core/model.js" */
/** @import { Stage } from "../../core/stage.js" */
/** @import { Vector } from "../directions.js" */
/** @import { Area, Ink, Markers, Shape } from "../shapes.js" */
import { clamp } from "../../core/format.js";
import { rowsOf } from "../../core/model.js";
import { classOf } from "../../core/points.js";
import { dot } from "../directions.js";
import { classMarkers, focusOn } from "../marks.js";
import { arrow, caption, fill, line, markers, reversed } from "../shapes.js";
import { shareOf } from "./paper.js";
import { raisedOf, stretches } from "./raised.js";
import { Solid } from "./solid.js";

const MOST_DROPS = 150; // more drop lines would be a curtain
const MOST_SHADOWS = 2000;
const THREAD_EVERY = 12; // corners of the cut

/**
 * The scores of the boundary, and of the band's two walls where it has flat ones.
 * @param {Model} model
 */
function levelsOf(model) {
  const { band } = model.run;
  if (!band.drawn || band.power) return [0];
  if (band.kind === "gap") return model.nearest > 0 ? [-model.nearest, 0, model.nearest] : [0];
  return [...new Set([-band.negative + 0, 0, band.positive])];
}

export class Space {
  /**
   * @param {Stage} stage
   * @param {Area} area
   * @param {number} em
   */
  constructor(stage, area, em) {
    const { run, why } = stage;
    this.stage = stage;
    this.raised = raisedOf(run);
    this.model = stage.modelOf(run);
    this.solid = new Solid(area, em, this.raised.ranges, why.turn);
    this.risen = shareOf(stage, 1);
    this.places = Array.from(run.points.y, (_, i) => this.raised.rising(i, this.risen));
    this.radius = clamp(55 / Math.sqrt(this.places.length), 2, em / 3.4);
    this.w = this.raised.weights(this.model);
    this.hasPlane = shareOf(stage, 2) > 0 && this.w.slice(0, 3).some(Boolean);
    this.cut =
      this.hasPlane && this.raised.flat && shareOf(stage, 3) ? this.raised.cut(...this.w) : null;
  }

  /** @type {(curves: Vector[][], ink: Ink) => Shape} */
  #lines(curves, ink) {
    const paths = curves.map((curve) => this.solid.path(curve));
    return line(paths, ink);
  }

  /**
   * Its part before the plane, or behind it, in the colour of the class that it is given.
   * @param {boolean} isNear
   */
  #surface(isNear) {
    const { raised, w, hasPlane, risen } = this;
    if (!hasPlane) return this.#lines(raised.mesh, { colour: "muted", opacity: 0.28 * risen ** 4 });
    const isPositive = isNear === dot(this.solid.eye, w) >= 0;
    const curves = raised.mesh.flatMap((curve) =>
      stretches(curve, (place) => dot(place, w) + w[3] > 0 === isPositive),
    );
    return this.#lines(curves, { colour: isPositive ? "positive" : "negative", opacity: 0.5 });
  }

  /** The floor and all that lies on it, the drop lines, and the surface. */
  ground() {
    const { solid, places, raised, radius } = this;
    const casting = places.slice(0, this.risen ? MOST_SHADOWS : 0);
    const feet = casting.map(([x, y]) => [x, y, raised.ranges[2][0]]);
    const drops = places.length <= MOST_DROPS ? feet.map((foot, i) => [foot, places[i]]) : [];
    const shadow = { colour: "muted", opacity: 0.4 };
    return [
      ...solid.floor(),
      ...(raised.isUpright ? this.#fallen() : []),
      markers("circle", solid.path(feet), Math.max(1.5, 0.55 * radius), shadow),
      this.#lines(drops, { colour: "muted", opacity: 0.22 }),
      this.#surface(false),
    ];
  }

  /** The floor's two colours, and the cut on its way down to become the boundary between them. */
  #fallen() {
    const { solid, cut } = this;
    if (!cut) return [];
    const [share, [z]] = [shareOf(this.stage, 3), solid.ranges[2]];
    const sides = cut.positive.map((outline) => solid.path(outline));
    const whole = reversed(solid.path(solid.corners.slice(0, 4)));
    /** @param {Vector} place */
    const lowered = ([x, y, top]) => [x, y, top + share * (z - top)];
    const hung = cut.above.flatMap((curve) => curve.filter((_, k) => k % THREAD_EVERY === 0));
    const threads = hung.map((place) => [place, lowered(place)]);
    const curves = share < 1 ? cut.above.map((curve) => curve.map(lowered)) : cut.below;
    return [
      fill(sides, { colour: "positive", opacity: 0.16 * share }),
      fill([whole, ...sides.map(reversed)], { colour: "negative", opacity: 0.13 * share }),
      this.#lines(threads, { colour: "ink", opacity: 0.35, dash: [2, 4] }),
      this.#lines(curves, { colour: "ink", width: solid.em / 7 }),
    ];
  }

  /** The points and the walls. Each wall is painted after all that is behind it. */
  standing() {
    const { solid, w, places, cut } = this;
    const facing = dot(solid.eye, w) < 0 ? -1 : 1;
    const levels = this.hasPlane ? levelsOf(this.model).sort((a, b) => facing * (a - b)) : [];
    /** @type {(place: Vector, level: number) => boolean} */
    const isBefore = (place, level) => facing * (dot(place, w) + w[3] - level) > 0;
    const slabs = places.map((place) => levels.filter((level) => isBefore(place, level)).length);
    const slab = (/** @type {number} */ k) =>
      this.#points([...places.keys()].filter((i) => slabs[i] === k));
    const walls = levels.flatMap((level, k) => [
      ...this.#wall(level),
      ...(level ? [] : [this.#surface(true)]),
      ...(level || !cut ? [] : [this.#lines(cut.above, { colour: "ink", width: solid.em / 6 })]),
      ...slab(k + 1),
    ]);
    return [...slab(0), ...walls];
  }

  /**
   * From back to front, and a little larger at the front. Neighbours that look alike share a shape.
   * @param {number[]} rows
   */
  #points(rows) {
    const { solid, places, radius } = this;
    /** @type {(Markers & {at: number[]})[]} */
    const shapes = [];
    const sorted = rows.map((i) => [i, solid.nearness(places[i])]).sort((a, b) => a[1] - b[1]);
    let last = "";
    for (const [i, near] of sorted) {
      const k = classOf(this.stage.run.points.y[i]);
      const size = Math.round(2 * radius * (1 + 0.13 * near)) / 2;
      if (last !== `${k} ${size}`) shapes.push({ ...classMarkers([], k, size), at: [] });
      shapes[shapes.length - 1].at.push(...solid.pixel(places[i]));
      last = `${k} ${size}`;
    }
    return shapes;
  }

  /** @param {number} level */
  #wall(level) {
    const [corners, opacity] = [this.solid.plane(this.w, level), shareOf(this.stage, 2)];
    const outline = corners.length ? [this.solid.path([...corners, corners[0]])] : [];
    if (level) return [line(outline, { colour: "accent", width: 1.3, dash: [6, 6], opacity })];
    return [
      fill(outline, { colour: "accent", opacity: 0.22 * opacity }),
      line(outline, { colour: "accent", width: 2, opacity }),
    ];
  }

  /** @type {(i: number, colour: string) => Shape[]} */
  #halo(i, colour) {
    const at = this.solid.pixel(this.places[i]);
    return focusOn(at, this.stage.run.points.y[i], this.radius, colour);
  }

  /** The sample in focus; and the origin, where the plane has to pass through it. */
  marks() {
    const { stage, solid } = this;
    const { run } = stage;
    const isSampled = stage.shows("sample") && (run.online || run.solver);
    const rows = isSampled ? rowsOf(run, stage.focusOf(run)) : [];
    const [[x, y], { em }] = [solid.pixel([0, 0, 0]), solid];
    const origin = [
      markers("circle", [x, y], em / 4, { colour: "ink" }),
      caption(stage.text("why.lift.origin"), [x, y - 0.9 * em], "ink", 0.95 * em),
    ];
    const halos = rows.flatMap((i) => this.#halo(i, stage.verdictOf(run)));
    return this.raised.kind === "bias" ? [...halos, ...origin] : halos;
  }

  /** @param {number[]} rows The two points whose inner product is written out. */
  pair(rows) {
    const { solid, risen } = this;
    const ink = { colour: "ink", width: solid.em / 8, opacity: risen ** 8 };
    return rows.flatMap((i, k) => {
      const [[x, y], name] = [solid.pixel(this.places[i]), risen === 1 ? `φ(${"xz"[k]})` : "xz"[k]];
      return [
        ...arrow(solid.pixel([0, 0, 0]), [x, y], ink),
        ...this.#halo(i, "ink"),
        caption(name, [x, y - 1.6 * solid.em], "ink", solid.em),
      ];
    });
  }

  /**
   * Until the points have arrived, a map's axes would measure nothing.
   * @param {string[]} titles
   */
  axes(titles) {
    const { raised, risen, solid } = this;
    return raised.isUpright || risen === 1 ? solid.axes(titles.slice(0, risen ? 3 : 2)) : [];
  }
}
