// Charts against the step.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { TimePlot } from "../picture/plots.js" */
import { el, memo } from "../core/dom.js";
import { overTime } from "../picture/plots.js";
import { Chart } from "./chart.js";

/** @type {(stage: Stage, plotsOf: (stage: Stage) => TimePlot[]) => Part} */
export function curves(stage, plotsOf) {
  const element = el("div", "ml-charts");
  /** @type {Chart[]} */
  const charts = [];
  const prepare = memo((/** @type {unknown[]} */ ..._causes) => {
    const plots = plotsOf(stage);
    while (charts.length < plots.length)
      charts.push(new Chart(stage, (step) => stage.timeline.seek(step)));
    if (element.children.length !== plots.length) {
      element.replaceChildren(...plots.map((_, k) => charts[k].element));
    }
    return plots.map((plot) => overTime(stage, plot));
  });
  /** @param {boolean} hurried */
  function paint(hurried) {
    const plots = prepare(stage.show.runs, stage.run, stage.plain);
    plots.forEach((plot, k) => charts[k].paint(plot, stage.timeline.step, hurried));
  }
  return { element, paint };
}
