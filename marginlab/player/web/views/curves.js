// Loss and error against the step.

/** @import { Run, View } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Plot, Series } from "./chart.js" */
import { el, memo } from "../core/dom.js";
import { count, percent } from "../core/format.js";
import { brief, measureName } from "../core/measures.js";
import { Chart } from "./chart.js";

/** @typedef {Omit<Plot, "last" | "place">} TimePlot */

/**
 * A finished reference is a level line at its final value.
 * @param {Run} run
 * @param {string} curve
 * @param {string} colour
 * @param {string} [name]
 * @returns {Series[]}
 */
export function seriesOf(run, curve, colour, name) {
  const values = run.curves[curve];
  if (!values) return [];
  return run.finished
    ? [{ at: [0], values: values.slice(-1), colour, name, dashed: true }]
    : [{ at: run.curveSteps, values, colour, name }];
}

/**
 * @param {Stage} stage
 * @param {() => unknown} subject The plots are made again when this changes.
 * @param {() => TimePlot[]} plotsOf
 * @returns {View}
 */
export function timeCharts(stage, subject, plotsOf) {
  const element = el("div", "ml-charts");
  /** @type {Chart[]} */
  const charts = [];
  const prepare = memo((/** @type {unknown} */ _subject) => {
    const plots = plotsOf();
    while (charts.length < plots.length)
      charts.push(new Chart(stage, (step) => stage.timeline.seek(step)));
    if (element.children.length !== plots.length) {
      element.replaceChildren(...plots.map((_, k) => charts[k].element));
    }
    const place = (/** @type {number} */ step) => stage.text("curve.at", { step: count(step) });
    return plots.map((plot) => ({ ...plot, place, last: stage.timeline.steps }));
  });
  return {
    element,
    paint: () =>
      prepare(subject()).forEach((plot, k) => charts[k].paint(plot, stage.timeline.step)),
  };
}

/**
 * @param {Stage} stage
 * @returns {TimePlot}
 */
function lossPlot(stage) {
  const { run } = stage;
  if (run.online) {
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

/**
 * @param {Stage} stage
 * @returns {View}
 */
export function curves(stage) {
  return timeCharts(
    stage,
    () => stage.run,
    () => [
      lossPlot(stage),
      {
        title: measureName(stage, stage.run, "error"),
        series: [
          ...seriesOf(stage.run, "error", "alert", ""),
          ...seriesOf(stage.run, "held_out", "muted", stage.text("curve.held_out")),
        ],
        format: percent,
      },
    ],
  );
}
