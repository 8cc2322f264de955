// What the charts against the step plot, on screen and in figures.

/** @import { Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Plot, Series } from "./chart.js" */
import { count, percent } from "../core/format.js";
import { brief, measureName } from "../core/measures.js";
import { nameOf } from "../core/names.js";
import { row } from "../core/payload.js";

/** @typedef {Omit<Plot, "last" | "place">} TimePlot */

/**
 * A finished reference is a level line at its final value.
 * @param {Run} run
 * @param {string} curve
 * @param {string} colour
 * @param {string} [name]
 * @returns {Series[]}
 */
function seriesOf(run, curve, colour, name) {
  const values = run.curves[curve];
  if (!values) return [];
  const { finished, curveSteps, pace = 1 } = run;
  if (finished) return [{ at: [0], values: values.slice(-1), colour, name, dashed: true }];
  if (pace === 1) return [{ at: curveSteps, values, colour, name }];
  // A batch keeps its value while the others go through a pass.
  const at = [...curveSteps].flatMap((step) => [step * pace, (step + 1) * pace - 1]).slice(0, -1);
  return [{ at, values: at.map((_, k) => values[k >> 1]), colour, name }];
}

/**
 * @param {Stage} stage
 * @returns {TimePlot}
 */
function lossPlot(stage) {
  const { run } = stage;
  if (!run.solver) {
    const series = seriesOf(run, "objective", "accent", "");
    return { title: stage.text("curve.objective"), series, format: brief };
  }
  return {
    title: stage.text("curve.primal"),
    series: [
      ...seriesOf(run, "objective", "accent", ""),
      ...seriesOf(run, "dual", "update", stage.text("curve.dual")),
    ],
    format: brief,
    top:
      3 * Math.max(...[run.curves.objective, run.curves.dual].map((values) => values.at(-1) || 0)),
  };
}

/** @type {(stage: Stage) => TimePlot} */
function lengthPlot(stage) {
  const { weights, curveSteps: at } = stage.run;
  const values = Array.from(at, (t) =>
    weights ? Math.hypot(...row(weights, t).slice(0, -1)) : NaN,
  );
  const series = [{ at, values, colour: "ink", name: "" }];
  return { title: stage.text("curve.length"), series, format: brief };
}

/**
 * One run's loss and errors. A newcomer starts with one curve.
 * @param {Stage} stage
 * @returns {TimePlot[]}
 */
export function runPlots(stage) {
  const series = [
    ...seriesOf(stage.run, "error", "alert", ""),
    ...seriesOf(stage.run, "held_out", "muted", stage.text("curve.held_out")),
  ];
  const errors = { title: measureName(stage, stage.run, "error"), series, format: percent };
  if (stage.run.stream) return streamPlots(stage);
  if (stage.plain) return [lossPlot(stage)];
  const { unbounded, descends } = stage.run;
  return [lossPlot(stage), unbounded && descends ? lengthPlot(stage) : errors];
}

/**
 * @param {Stage} stage
 * @param {Run[]} runs
 * @param {string} curve
 * @returns {Series[]}
 */
function sharedSeries(stage, runs, curve) {
  return runs.flatMap((run) => {
    const colour = `run${stage.runs.indexOf(run)}`;
    const before = run.original ? seriesOf(run.original, curve, colour) : [];
    return [
      ...before.map((series) => ({ ...series, dashed: true })),
      ...seriesOf(run, curve, colour, ""),
    ];
  });
}

/**
 * A stream's old points are labelled by another boundary, so only the error on arrival counts.
 * @type {(stage: Stage) => TimePlot[]}
 */
function streamPlots(stage) {
  const { runs } = stage;
  const first = runs.find((run) => run.stream) ?? runs[0];
  const fixed = seriesOf(first, "hindsight", "muted", stage.text("why.stream.fixed"));
  const own = sharedSeries(stage, runs, "recent");
  const series = [...own, ...fixed.map((each) => ({ ...each, dashed: true }))];
  return [
    {
      title: stage.text("why.stream.up", { count: first.stream?.window ?? 0 }),
      series,
      format: count,
    },
  ];
}

/**
 * The errors of a race.
 * @param {Stage} stage
 * @returns {TimePlot[]}
 */
export function racePlots(stage) {
  if (stage.runs.some((run) => run.stream)) return streamPlots(stage);
  return ["error", "held_out"]
    .map((curve) => ({
      title: measureName(stage, stage.run, curve),
      series: sharedSeries(stage, stage.runs, curve),
      format: percent,
    }))
    .filter((plot) => plot.series.length);
}

/**
 * The losses of a race. Only runs that measure the very same one share an axis.
 * @type {(stage: Stage) => TimePlot[]}
 */
export function lossPlots(stage) {
  const kinds = stage.runs.map(({ band, loss, solver }, k) => {
    const penalty = loss.l1 || loss.l2 ? [loss.l1, loss.l2, loss.penalise_bias] : [];
    return band.power || solver ? k : String([loss.shape, band.negative, band.positive, penalty]);
  });
  return [...new Set(kinds)].map((kind) => {
    const runs = stage.runs.filter((_, k) => kinds[k] === kind);
    const title = runs.length > 1 ? stage.text("curve.loss") : nameOf(stage, runs[0]);
    return { title, series: sharedSeries(stage, runs, "objective"), format: brief };
  });
}

/** @type {(stage: Stage, plot: TimePlot) => Plot} */
export function overTime(stage, plot) {
  const place = (/** @type {number} */ step) => stage.text("curve.at", { step: count(step) });
  return {
    ...plot,
    place,
    last: stage.timeline.steps,
    named: stage.plain || "scenes" in stage.show,
  };
}

/**
 * The plots that a deck names, by their panels.
 * @type {Record<string, (stage: Stage) => TimePlot[]>}
 */
export const PLOTS = {
  curves: (stage) => (stage.runs.length > 1 ? racePlots : runPlots)(stage),
  loss: (stage) => (stage.runs.length > 1 ? lossPlots(stage) : [lossPlot(stage)]),
};
