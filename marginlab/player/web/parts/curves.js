// Loss and error against the step.

/** @import { Part } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { TimePlot } from "../picture/plots.js" */
import { el, memo } from "../core/dom.js";
import { overTime, runPlots } from "../picture/plots.js";
import { Chart } from "./chart.js";

/**
 * @param {Stage} stage
 * @param {() => unknown} subject The plots are made again when this changes.
 * @param {() => TimePlot[]} plotsOf
 * @returns {Part}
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
    return plots.map((plot) => overTime(stage, plot));
  });
  return {
    element,
    paint: () =>
      prepare(subject()).forEach((plot, k) => charts[k].paint(plot, stage.timeline.step)),
  };
}

/** @param {Stage} stage */
export function curves(stage) {
  return timeCharts(
    stage,
    () => stage.run,
    () => runPlots(stage),
  );
}
