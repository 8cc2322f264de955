// The lift: points rise into three dimensions, where a flat plane can do what no line could.

/** @import { Model } from "../../core/model.js" */
/** @import { Stage } from "../../core/stage.js" */
/** @import { Run } from "../../core/types.js" */
/** @import { Vector } from "../directions.js" */
/** @import { Markers, Shape } from "../shapes.js" */
/** @import { Argument } from "./index.js" */
import { clamp, count } from "../../core/format.js";
import { rowsOf } from "../../core/model.js";
import { classOf } from "../../core/points.js";
import { dot } from "../directions.js";
import { classMarkers, focusOn } from "../marks.js";
import { arrow, caption, fill, line, markers, reversed } from "../shapes.js";
import { kernelCheck, squareKernel } from "./kernel.js";
import { noPicture, shareOf, short } from "./paper.js";
import { raisedOf, stretches } from "./raised.js";
import { Solid } from "./solid.js";

const MOST_DROPS = 150; // more drop lines would be a curtain
const MOST_SHADOWS = 2000;

/** @param {Run} run */
function hasSpace({ lift, weights, points, bias, kernel }) {
  const d = points.axes.length;
  if (lift?.name === "kernel") return true;
  return !!weights && (d === 3 || (d === 2 && bias && kernel?.kind !== "rbf"));
}

/**
 * The scores of the boundary, and of the band's two walls where it has flat ones.
 * @param {Model} model
 */
function levelsOf({ run: { band }, nearest }) {
  if (!band.drawn || band.power) return [0];
  if (band.kind === "gap") return nearest > 0 ? [-nearest, 0, nearest] : [0];
  return [-band.negative, 0, band.positive];
}

/**
 * From back to front, and a little larger at the front. Neighbours that look alike share a shape.
 * @type {(solid: Solid, points: {place: Vector, k: number}[], radius: number) => Shape[]}
 */
function inDepthOrder(solid, points, radius) {
  /** @type {(Markers & {at: number[]})[]} */
  const shapes = [];
  const sorted = points.map((point) => ({ ...point, near: solid.nearness(point.place) }));
  let look = "";
  for (const { place, k, near } of sorted.sort((a, b) => a.near - b.near)) {
    const size = Math.round(2 * radius * (1 + 0.13 * near)) / 2;
    if (look !== (look = `${k} ${size}`)) shapes.push({ ...classMarkers([], k, size), at: [] });
    shapes[shapes.length - 1].at.push(...solid.pixel(place));
  }
  return shapes;
}

/** @type {(solid: Solid, w: Vector, level: number, share: number) => Shape[]} */
function wall(solid, w, level, share) {
  const corners = solid.plane(w, level);
  const outline = corners.length ? [solid.path([...corners, corners[0]])] : [];
  if (level) return [line(outline, { colour: "accent", width: 1.3, dash: [6, 6], opacity: share })];
  return [
    fill(outline, { colour: "accent", opacity: 0.22 * share }),
    line(outline, { colour: "accent", width: 2, opacity: share }),
  ];
}

/**
 * The floor's two colours, and the cut on its way down to become the boundary between them.
 * @type {(solid: Solid, cut: ReturnType<ReturnType<typeof raisedOf>["cut"]>, share: number) => Shape[]}
 */
function fallen(solid, { above, below, positive }, share) {
  const [z] = solid.ranges[2];
  const sides = positive.map((outline) => solid.path(outline));
  const whole = reversed(solid.path(solid.corners.slice(0, 4)));
  const falling = above.map((curve) => curve.map(([x, y, top]) => [x, y, top + share * (z - top)]));
  const threads = falling.flatMap((curve, n) =>
    curve.flatMap((place, k) => (k % 12 ? [] : [solid.path([above[n][k], place])])),
  );
  return [
    fill(sides, { colour: "positive", opacity: 0.16 * share }),
    fill([whole, ...sides.map(reversed)], { colour: "negative", opacity: 0.13 * share }),
    line(threads, { colour: "ink", opacity: 0.35, dash: [2, 4] }),
    line(
      (share < 1 ? falling : below).map((curve) => solid.path(curve)),
      { colour: "ink", width: solid.em / 7 },
    ),
  ];
}

/** @type {(stage: Stage, model: Model, w: Vector) => string} */
function planeInWords(stage, model, w) {
  const { kind, isKernel } = raisedOf(model.run);
  const names = kind === "bias" ? ["x₁", "x₂", "x₃"] : axesOf(stage);
  const terms = w.map((weight, c) => {
    const name = names[c]?.includes(" + ") ? `(${names[c]})` : names[c];
    return `${weight < 0 ? "−" : "+"} ${short(Math.abs(weight))}${name ? `·${name}` : ""}`;
  });
  const sum = terms.slice(0, kind === "bias" || (!isKernel && !model.run.bias) ? 3 : 4).join(" ");
  const wrong = count(model.wrongRows.length);
  return stage.text("why.lift.plane", { sum: sum.replace(/^\+ /, "").replace(/^− /, "−"), wrong });
}

/** @param {Stage} stage */
function axesOf(stage) {
  const [{ points }, { kind }] = [stage.run, raisedOf(stage.run)];
  if (kind === "kernel") return ["φ₁", "φ₂", "φ₃"];
  return kind === "bias" ? [...points.axes, "x₃"] : points.axes;
}

/** @type {Argument} */
export const lift = {
  suits: (run) =>
    hasSpace(run) || squareKernel(run) || (run.weights && run.points.axes.length === 2),
  parts: () => 3,
  scenes: ["rings", "plane", "xor", "kernel", "three", "bias"],
  draw(stage, area, em) {
    const { run } = stage;
    const check = kernelCheck(stage);
    if (!hasSpace(run)) {
      if (check.rows.length)
        return { groups: [], words: [stage.text("why.lift.six"), ...check.words] };
      const reason = !run.weights
        ? "curved"
        : run.points.axes.length === 2
          ? "no_bias"
          : "features";
      return noPicture(stage, `lift.${reason}`);
    }
    const [raised, model, { y }] = [raisedOf(run), stage.modelOf(run), run.points];
    const solid = new Solid(area, em, raised.ranges, stage.why.turn);
    const [risen, walled, cut] = [1, 2, 3].map((k) => shareOf(stage, k));
    const w = raised.weights(model);
    const hasPlane = walled > 0 && w.slice(0, 3).some(Boolean);
    const radius = clamp(55 / Math.sqrt(y.length), 2, em / 3.4);

    // Each wall is painted after all that is behind it.
    const facing = dot(solid.eye, w) < 0 ? -1 : 1;
    const levels = hasPlane ? levelsOf(model).sort((a, b) => facing * (a - b)) : [];
    const slabOf = (/** @type {Vector} */ place) =>
      levels.filter((level) => facing * (dot(place, w) + w[3] - level) > 0).length;
    const points = Array.from(y, (label, i) => ({
      place: raised.rising(i, risen),
      k: classOf(label),
    }));
    const slabs = points.map(({ place }) => slabOf(place));
    const middle = levels.indexOf(0);
    const surface = (/** @type {boolean} */ isNear) => {
      const curves = raised.mesh.flatMap((curve) =>
        isNear ? stretches(curve, (place) => slabOf(place) > middle) : [curve],
      );
      const ink = { colour: "muted", opacity: 0.28 * risen ** 4 };
      return line(
        curves.map((curve) => solid.path(curve)),
        ink,
      );
    };
    const onSurface = hasPlane && cut > 0 && raised.flat ? raised.cut(...w) : null;
    const standing = [...Array(levels.length + 1).keys()].flatMap((slab) => [
      ...inDepthOrder(
        solid,
        points.filter((_, i) => slabs[i] === slab),
        radius,
      ),
      ...(slab < levels.length ? wall(solid, w, levels[slab], walled) : []),
      ...(slab === middle ? [surface(true)] : []),
      ...(slab === middle && onSurface
        ? [
            line(
              onSurface.above.map((curve) => solid.path(curve)),
              { colour: "ink", width: em / 6 },
            ),
          ]
        : []),
    ]);

    const [z] = raised.ranges[2];
    const feet = points
      .slice(0, risen ? MOST_SHADOWS : 0)
      .map(({ place }) => [place[0], place[1], z]);
    const drops =
      y.length <= MOST_DROPS ? feet.map((foot, i) => solid.path([foot, points[i].place])) : [];
    const ground = [
      ...solid.floor(),
      ...(onSurface && raised.isUpright ? fallen(solid, onSurface, cut) : []),
      markers("circle", solid.path(feet), Math.max(1.5, 0.55 * radius), {
        colour: "muted",
        opacity: 0.4,
      }),
      line(drops, { colour: "muted", opacity: 0.22 }),
      surface(false),
    ];

    const focus =
      stage.shows("sample") && (run.online || run.solver) ? rowsOf(run, stage.focusOf(run)) : [];
    const marks = (check.rows.length ? check.rows : focus).flatMap((i, k) => {
      const [x, up] = solid.pixel(points[i].place);
      if (!check.rows.length) return focusOn([x, up], y[i], radius, stage.verdictOf(run));
      const name = risen === 1 ? `φ(${"xz"[k]})` : "xz"[k];
      return [
        ...arrow(solid.pixel([0, 0, 0]), [x, up], {
          colour: "ink",
          width: em / 8,
          opacity: risen ** 8,
        }),
        ...focusOn([x, up], y[i], radius, "ink"),
        caption(name, [x, up - 1.6 * em], "ink", em),
      ];
    });
    if (raised.kind === "bias") {
      const [x, up] = solid.pixel([0, 0, 0]);
      marks.push(
        markers("circle", [x, up], em / 4, { colour: "ink" }),
        caption(stage.text("why.lift.origin"), [x, up - 0.9 * em], "ink", 0.95 * em),
      );
    }
    const titles = axesOf(stage).slice(0, risen ? 3 : 2);
    const isTrue = raised.isUpright || risen === 1; // in between, a map's axes measure nothing
    const about = raised.isUpright && raised.kind !== "bias" ? "upright" : raised.kind;
    return {
      groups: Object.entries({
        ground,
        standing,
        marks,
        axes: isTrue ? solid.axes(titles) : [],
      }).map(([key, shapes]) => ({ key, shapes })),
      words: [
        risen > 0 && stage.text(`why.lift.${about}`, { third: titles[2] }),
        ...check.words,
        walled > 0 &&
          !check.rows.length &&
          (hasPlane ? planeInWords(stage, model, w) : stage.text("why.lift.no_plane")),
      ],
    };
  },
};
