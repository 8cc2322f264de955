// Where no line separates the points, a perceptron can come back to the same w for ever.

/** @import { Stage } from "../../core/stage.js" */
/** @import { Run, Table } from "../../core/types.js" */
/** @import { Area } from "../shapes.js" */
/** @import { WhyDrawing } from "./index.js" */
import { count, tuple } from "../../core/format.js";
import { row } from "../../core/payload.js";
import { arrow, line, markers } from "../shapes.js";
import { boxAround } from "../view.js";
import { Paper, once } from "./paper.js";

const SAME = 1e-9; // of a step's size
const MOST_ARROWS = 60;
const MOST_CORNERS = 2000;

/** @param {Run} run */
const trained = (run) => /** @type {Table} */ (run.iterates ?? run.weights);

/** The first two ends of passes with the same w, if the run goes round between them from then on. */
export const cycleOf = once((/** @type {Run} */ run) => {
  const [{ touched, updated, steps }, n] = [run, run.points.y.length];
  if (touched.some((i, t) => i !== touched[t % n]) || !updated.includes(1)) return null;
  const unit = SAME * run.totals[updated.indexOf(1)] * (run.premises?.radius ?? 1);
  const seen = new Map();
  for (let to = 0; to <= steps; to += n) {
    const place = String(row(trained(run), to).map((w) => Math.round(w / unit) + 0));
    const from = seen.get(place);
    if (from !== undefined) {
      const repeats = updated.subarray(to).every((flag, t) => flag === updated[from + t]);
      return repeats && updated.subarray(from, to).includes(1) ? { from, to } : null;
    }
    seen.set(place, to);
  }
  return null;
});

/** @type {(stage: Stage, area: Area, em: number) => WhyDrawing} */
export function cyclePicture(stage, area, em) {
  const { run } = stage;
  const { from, to } = /** @type {{from: number, to: number}} */ (cycleOf(run));
  const [step, n, d] = [stage.stepOf(run), run.points.y.length, run.points.axes.length];
  const at = (/** @type {number} */ t) => row(trained(run), t).slice(0, 2);
  const moves = [...run.updated.subarray(0, to).keys()].filter((t) => run.updated[t]);
  const box = boxAround([at(0), ...moves.map((t) => at(t + 1))], 0.3);
  const paper = Paper.even(area, em, box, ["w₁", d > 1 ? "w₂" : "b"]);
  const pixel = (/** @type {number} */ t) => paper.view.pixel(at(t));
  const [done, isClosed] = [moves.filter((t) => t < step), step >= to];
  const loop = isClosed ? done.filter((t) => t >= from) : [];
  const way = [0, ...done.map((t) => t + 1)].slice(-MOST_CORNERS);
  paper.add(
    line([way.flatMap(pixel)], { colour: "muted", width: 1.5, jagged: true }),
    ...loop
      .slice(0, MOST_CORNERS)
      .flatMap((t) =>
        loop.length <= MOST_ARROWS
          ? arrow(pixel(t), pixel(t + 1), { colour: "alert", width: em / 6 })
          : line([[...pixel(t), ...pixel(t + 1)]], { colour: "alert", width: 1.5 }),
      ),
    markers("circle", pixel(step), em / 3, { colour: "ink" }),
  );
  paper.name("w", "ink", [pixel(step)], em / 2);
  const w = tuple(row(trained(run), from).slice(0, d + +run.bias));
  const values = { w, first: count(from / n), again: count(to / n), updates: count(loop.length) };
  return {
    groups: paper.groups,
    words: [
      stage.text("why.proof.no_gap"),
      stage.text(`why.proof.${!isClosed ? "path" : from ? "cycle" : "cycle_from_start"}`, values),
    ],
  };
}
