// What the charts against a sweep's parameter plot.

/** @import { Sweep } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Plot, Series } from "./chart.js" */
import { linkNumber } from "../core/format.js";
import { brief, formatOf, measureName } from "../core/measures.js";
import { curveAt, hasSupport, isProbabilistic } from "../core/model.js";
import { row } from "../core/payload.js";

const PENALTIES = ["alpha", "C"];
const [MOST_PATHS, DWARFING] = [60, 5];
const PATH_COLOURS = ["accent", "update", "alert", "class2", "class3", "class4", "muted"];

/** @param {Stage} stage */
const sweepOf = (stage) => /** @type {Sweep} */ (stage.show.sweep);

/** @param {Stage} stage */
export function axisName(stage) {
  const { label: name, isLog } = sweepOf(stage);
  return isLog ? stage.text("sweep.log", { name }) : name;
}

/** @param {Stage} stage */
function axisOf(stage) {
  const { stops } = sweepOf(stage);
  const last = stops.length - 1;
  const place = (/** @type {number} */ k) => brief(linkNumber(stops[k]));
  const ticks = [...new Set([0, last >> 1, last])].map((at) => ({ at, text: place(at) }));
  return { last, place, ticks };
}

/** @type {(stage: Stage, curve: string, colour: string, name?: string) => Series[]} */
function seriesOf({ show: { runs }, sweptStep }, curve, colour, name = "") {
  const values = runs.map((run) => curveAt(run, curve, sweptStep));
  return runs.some((run) => run.curves[curve])
    ? [{ at: [...runs.keys()], values, colour, name }]
    : [];
}

/** @type {(stage: Stage, curve: string, colour: string) => Plot} */
const plotOf = (stage, curve, colour) => ({
  ...axisOf(stage),
  title: measureName(stage, stage.show.runs[0], curve),
  format: formatOf(curve),
  series: seriesOf(stage, curve, colour),
});

/**
 * With the error on points that were held out, or else cross-validated. That chooses the best value.
 * @type {(stage: Stage) => Plot}
 */
function errorPlot(stage) {
  // A stream's old points are labelled by another boundary, so its training error says nothing.
  if (stage.show.runs[0].stream) return plotOf(stage, "held_out", "alert");
  const [{ validation, key }, plot] = [sweepOf(stage), plotOf(stage, "error", "alert")];
  const unseen = seriesOf(stage, "held_out", "muted", stage.text("curve.held_out"));
  if (validation && stage.sweptStep === Infinity) {
    const { errors: values, spreads, measure } = validation;
    const name = stage.text(`curve.validated${measure.endsWith("balanced") ? "_balanced" : ""}`);
    unseen.push({ at: plot.series[0].at, values, spreads, colour: "muted", name });
  }
  const errors = Array.from(unseen[0]?.values ?? []);
  const value = Math.min(...errors.filter(Number.isFinite));
  const at = errors.indexOf(value);
  const isChoice = key !== "train_size" && errors.some((error) => error > value);
  const text = isChoice ? stage.text("curve.best", { value: plot.place(at) }) : "";
  return {
    ...plot,
    series: [...plot.series, ...unseen],
    ...(text && { best: { at, value, text } }),
  };
}

/**
 * Each weight against the penalty. The bias is left out.
 * @type {(stage: Stage) => Plot[]}
 */
function weightPaths(stage) {
  const { runs } = stage.show;
  const { solver, multiclass, points } = stage.run;
  const isPenalty =
    PENALTIES.includes(sweepOf(stage).key) &&
    (solver || runs.some((run) => run.loss.l1 || run.loss.l2));
  const total = points.axes.length;
  if (!isPenalty || multiclass || total > MOST_PATHS || runs.some((run) => !run.weights)) return [];
  const rows = runs.map(({ weights, steps }) =>
    weights ? row(weights, Math.min(steps, stage.sweptStep)).slice(0, -1) : [],
  );
  // With no penalty w can be so long that it would flatten all the others.
  const sizes = rows.map((w) => Math.hypot(...w));
  const isDwarfing = (/** @type {number} */ k) =>
    runs[k].unbounded || (!solver && !k && sizes[0] > DWARFING * sizes[1]);
  const series = points.axes.map((_, j) => ({
    at: [...runs.keys()],
    values: rows.map((w, k) => (isDwarfing(k) ? NaN : w[j])),
    colour: PATH_COLOURS[j % PATH_COLOURS.length],
  }));
  const remark = (/** @type {number} */ k) =>
    stage.text("curve.zeros", { count: rows[k].filter((w) => !w).length, total });
  const title = stage.text("curve.weights");
  return [{ ...axisOf(stage), title, format: brief, series, remark, isSigned: true }];
}

/**
 * By their names. The first is the one to lead with: the error, unless the slider is the target
 * score on points that can be separated. Then only the margin has anything to show.
 * @type {(stage: Stage) => Record<string, Plot>}
 */
export function sweepPlots(stage) {
  const [[run], { key }] = [stage.show.runs, sweepOf(stage)];
  const errors = errorPlot(stage);
  if (key === "train_size") return { errors };
  const [paths] = weightPaths(stage);
  const isHeld = hasSupport(run) && !isProbabilistic(run);
  const distance = stage.show.runs.some((each) => each.curves.width) ? "width" : "gap";
  const first = isHeld && run.keeps !== "votes" ? distance : "objective";
  const curves = isHeld ? [first, "support"] : paths ? [] : [first];
  const others = Object.fromEntries(curves.map((curve) => [curve, plotOf(stage, curve, "accent")]));
  const isSolved = stage.show.runs.some((each) => each.curves.error.at(-1) === 0);
  return {
    ...(key === "margin" && isSolved && others),
    errors,
    ...others,
    ...(paths && { paths }),
  };
}
