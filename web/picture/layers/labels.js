/** @import { Point } from "../../core/types.js" */
/** @import { Layer } from "../composer.js" */
/** @import { Moment } from "../moment.js" */
/** @import { Spot } from "../placing.js" */
/** @import { Shape } from "../shapes.js" */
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
 * @type {(shape: Shape | undefined, view: View) => Spot[]}
 */
function around(shape, { em }) {
  if (shape?.kind !== "markers") return [];
  const centres = Array.from({ length: shape.at.length / 2 }, (_, k) => [
    shape.at[2 * k],
    shape.at[2 * k + 1],
  ]);
  return THREADS.flatMap((thread) =>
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
 * In the middle of each wedge that is roomy enough for a name, and around there.
 * @type {(wedges: Shape[], view: View) => Spot[]}
 */
function within(wedges, { em }) {
  return wedges
    .flatMap((shape) => ("paths" in shape ? shape.paths : []))
    .flatMap((path) => {
      const [xs, ys] = [0, 1].map((k) => Array.from(path).filter((_, n) => n % 2 === k));
      const sum = (/** @type {number[]} */ all) => all.reduce((total, each) => total + each, 0);
      const area =
        Math.abs(sum(xs.map((x, n) => (x + (xs.at(n - 1) ?? x)) * (ys[n] - (ys.at(n - 1) ?? 0))))) /
        2;
      /** @type {Point} */
      const at = [sum(xs) / xs.length, sum(ys) / ys.length];
      return area > (WEDGE * em) ** 2
        ? [6, 2, 0, 4].map((turns) => ({ at, angle: turns * TURN, gap: 0 }))
        : [];
    });
}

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
    const point = name("sample", stage.verdictOf(run), around(sample, view));
    const across = band && !moment.cutoff ? acrossTheBand(moment, view, boundary) : [];
    const margin = name(bandName, "accent", across, band?.meaning);
    // A thread that met the margin's arrow would look like more of it.
    const [tip] = margin[0]?.kind === "fill" ? margin[0].paths : [[Infinity, 0]];
    const isApart = (/** @type {Spot} */ { at }) =>
      Math.hypot(at[0] - tip[0], at[1] - tip[1]) > 4 * view.em;
    return [
      ...point,
      ...margin,
      ...name(boundaryName(moment), "ink", beside(boundary, view, THREADS).filter(isApart)),
      ...name("ring", "accent", around(rings, view), rings?.meaning),
      ...name("ghost", "muted", run.original ? [] : beside(ghost, view), ghost?.meaning),
      ...name("swept", "muted", within(of("swept"), view)),
    ];
  },
};
