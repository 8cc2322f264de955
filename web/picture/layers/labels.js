/** @import { Point } from "../../core/types.js" */
/** @import { Layer } from "../composer.js" */
/** @import { Moment } from "../moment.js" */
/** @import { Spot } from "../placing.js" */
/** @import { Path, Shape } from "../shapes.js" */
/** @import { View } from "../view.js" */
import { rowsOf } from "../../core/model.js";
import { Room, samplesOf } from "../placing.js";
import { isLifted } from "../projection.js";
import { arrow, caption, line } from "../shapes.js";

const SHARES = [0.9, 0.1, 0.8, 0.2, 0.7, 0.3, 0.6, 0.4, 0.5]; // of a line: its ends are emptiest
const TURN = Math.PI / 4;
const THREADS = [0, 2, 3.5]; // ems
const WEDGE = 9; // ems: the side of a square as large as the smallest wedge that is named

/** @type {(shape: Shape | undefined, view: View) => {at: Point, angle: number}[]} */
function along(shape, view) {
  const samples = shape?.kind === "line" ? samplesOf(shape.paths, view) : [];
  return SHARES.flatMap((share) => samples[Math.floor(share * samples.length)] ?? []);
}

/**
 * So far from a place; a name that is further off than it need be hangs on a thread.
 * @type {(at: Point, angle: number, from: number, gap: number, thread: number) => Spot}
 */
function spotAt([x, y], angle, from, gap, thread) {
  const ends = [from, gap + thread].flatMap((far) => [
    x + far * Math.cos(angle),
    y + far * Math.sin(angle),
  ]);
  return {
    at: [x, y],
    angle,
    gap: gap + thread,
    marks: (ink) => [line(thread ? [ends] : [], ink)],
  };
}

/** @type {(shape: Shape | undefined, view: View, threads?: number[]) => Spot[]} */
const beside = (shape, view, threads = [0]) =>
  threads.flatMap((thread) =>
    along(shape, view).flatMap(({ at, angle }) =>
      [-2, 2].map((turns) => spotAt(at, angle + turns * TURN, 0, 6, thread * view.em)),
    ),
  );

/**
 * Next to one of these markers; or in a crowd further off, at the end of a thread.
 * @type {(shape: Shape | undefined, view: View, threads?: number[]) => Spot[]}
 */
function around(shape, { em }, threads = THREADS) {
  if (shape?.kind !== "markers") return [];
  const centres = Array.from({ length: shape.at.length / 2 }, (_, k) => [
    shape.at[2 * k],
    shape.at[2 * k + 1],
  ]);
  return threads.flatMap((thread) =>
    centres.flatMap(([x, y]) =>
      [0, 4, 6, 2, 7, 5, 1, 3].map((turns) =>
        spotAt([x, y], turns * TURN, shape.radius, 1.2 * shape.radius + 3, thread * em),
      ),
    ),
  );
}

/**
 * Beside an arrow from the line to the band's edge, since the margin is that distance.
 * @type {(moment: Moment, view: View, boundary: Shape | undefined) => Spot[]}
 */
function acrossTheBand({ model: { run, nearest }, levels: { w } }, view, boundary) {
  const { kind, power, negative, positive } = run.band;
  if (!w || power || kind === "fit" || negative !== positive) return [];
  const width = ((kind === "gap" ? nearest : positive) / Math.hypot(w[0], w[1])) * view.scale;
  return (width > view.em ? along(boundary, view) : []).flatMap(({ at, angle }) =>
    [1, -1].flatMap((side) => {
      const [dx, dy] = [-Math.sin(angle), Math.cos(angle)].map((each) => each * side * width);
      const [middle, edge] = [0.5, 1].map(
        (far) => /** @type {Point} */ ([at[0] + far * dx, at[1] + far * dy]),
      );
      /** @type {Spot["marks"]} */
      const marks = (ink) =>
        [at, edge].flatMap((tip) => arrow(middle, tip, { ...ink, width: 1.6 }));
      const spots = [0, 4].map((k) => ({ at: middle, angle: angle + k * TURN, gap: 6, marks }));
      const beyond = { at: edge, angle: angle + 2 * side * TURN, gap: 6, marks };
      return view.holds(edge) ? [...spots, beyond] : [];
    }),
  );
}

/**
 * Twice the signed area between a place and each side of an outline.
 * @type {(path: Path, place: Point) => number[]}
 */
const sectors = (path, [x, y]) =>
  Array.from({ length: path.length / 2 }, (_, k) => {
    const [a, b] = [2 * k, (2 * k + 2) % path.length];
    return (path[a] - x) * (path[b + 1] - y) - (path[a + 1] - y) * (path[b] - x);
  });

/** @type {(path: Path, place: Point) => boolean} Of a convex outline. */
const isInside = (path, place) =>
  [1, -1].some((turn) => sectors(path, place).every((each) => turn * each >= 0));

/** @param {number[]} values */
const sum = (values) => values.reduce((total, each) => total + each, 0);

/**
 * Around the middle of each wedge that is roomy enough for a name.
 * @type {(wedges: Path[], view: View) => Spot[]}
 */
const within = (wedges, { em }) =>
  wedges.flatMap((path) => {
    const mean = (/** @type {number} */ k) =>
      (2 * sum(Array.from(path).filter((_, n) => n % 2 === k))) / path.length;
    /** @type {Point} */
    const at = [mean(0), mean(1)];
    const isRoomy = Math.abs(sum(sectors(path, at))) / 2 > (WEDGE * em) ** 2;
    return isRoomy ? [6, 2].map((turns) => ({ at, angle: turns * TURN, gap: 0 })) : [];
  });

/** @param {Moment} moment */
function boundaryName({ run, model, cutoff }) {
  if (cutoff) return "threshold";
  if (run.keeps === "pocket") return "pocket";
  if (!model.w || run.multiclass || model.d === 1 || isLifted(run)) return "boundary";
  return model.d > 2 ? "hyperplane" : "line";
}

/**
 * Names for the marks below, in the words and colours of the sentence. A mark whose name finds no
 * room stays in the legend.
 * @type {Layer}
 */
export const labels = {
  depth: 100,
  shown: true,
  shapes(moment, view, below) {
    if (!moment.labelled) return [];
    const { stage, run, focus } = moment;
    const of = (/** @type {string} */ layer) =>
      below.find(({ key }) => key === layer)?.shapes ?? [];
    const [[boundary], [band], [ghost], halo] = ["boundary", "band", "ghost", "sample"].map(of);
    const room = new Room(view, below);

    /** @type {(key: string, colour: string, spots: Spot[], names?: string) => Shape[]} */
    function name(key, colour, spots, names) {
      const text = stage.text(`label.${key}`, { point: rowsOf(run, focus)[0] + 1 });
      const found = room.find(text, 0.95 * view.em, spots);
      if (!found) return [];
      const marks = found.marks?.({ colour }) ?? [];
      const shapes = [
        ...marks,
        { ...caption(text, found.at, colour, 0.95 * view.em), names, room: found.width },
      ];
      shapes.forEach((shape) => room.take(shape));
      return shapes;
    }

    const sample = halo.find(({ kind }) => kind === "markers" && run.online);
    // Rings whose size or shape says more than a name can are left to the legend.
    const [rings] = ["target", "relative"].includes(run.band.kind) ? of("rings") : [];
    const bandName = run.band.kind === "gap" ? "gap" : "margin";
    // The sentence is about this point, so its name goes as far as it must.
    const point = name(
      "sample",
      stage.verdictOf(run),
      around(sample, view, [...THREADS, 5, 6.5, 8]),
    );
    const across = band && !moment.cutoff ? acrossTheBand(moment, view, boundary) : [];
    const margin = name(bandName, "accent", across, band?.meaning);
    // The line's name would seem to belong to the margin's arrow or to the sample, if it stood near.
    const rivals = [
      margin[0]?.kind === "fill" && margin[0].paths[0],
      sample?.kind === "markers" && sample.at,
    ];
    const isApart = (/** @type {Spot} */ { at }) =>
      rivals.every((each) => !each || Math.hypot(at[0] - each[0], at[1] - each[1]) > 4 * view.em);
    const wedges = of("swept").flatMap((shape) => ("paths" in shape ? shape.paths : []));
    const isOutside = (/** @type {Spot} */ { at, angle }) =>
      !wedges.some((path) => isInside(path, [at[0] + Math.cos(angle), at[1] + Math.sin(angle)]));
    return [
      ...point,
      ...margin,
      ...name(boundaryName(moment), "ink", beside(boundary, view, THREADS).filter(isApart)),
      ...name("ring", "accent", around(rings, view), rings?.meaning),
      ...name(
        "ghost",
        "muted",
        run.original ? [] : beside(ghost, view).filter(isOutside),
        ghost?.meaning,
      ),
      ...name("swept", "muted", within(wedges, view)),
    ];
  },
};
