// One learner along one parameter: the slider that picks a run, and what changes with it.

/** @import { Show, Sweep, View } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Plot } from "./chart.js" */
import { el, memo, setText } from "../core/dom.js";
import { linkNumber, percent } from "../core/format.js";
import { curveAt } from "../core/model.js";
import { Chart } from "./chart.js";
import { brief } from "./curves.js";
import { Slider } from "./slider.js";

/** @param {Stage} stage */
const sweepOf = (stage) => /** @type {Sweep} */ (stage.show.sweep);

/**
 * Every run is already here, so the picture follows at once; the host hears only of the release.
 * @param {Stage} stage
 * @param {number} index
 * @param {boolean} ended
 */
function choose(stage, index, ended) {
  stage.chosen = index;
  stage.sliding = !ended;
  stage.repaint();
  if (ended) stage.send("choose", sweepOf(stage).stops[index]);
}

/**
 * @param {Stage} stage
 * @returns {View}
 */
export function sweepSlider(stage) {
  const slider = new Slider((_, ended, index) => choose(stage, index, ended));
  const note = el("p", "ml-remark");
  function paint() {
    slider.show({ ...sweepOf(stage), chosen: stage.chosen });
    setText(note, sweepOf(stage).note ?? "");
  }
  return { element: el("div", "ml-sweep-slider", slider.element, note), paint };
}

/**
 * @param {Stage} stage
 * @returns {View}
 */
export function sweepCharts(stage) {
  const charts = [0, 1, 2].map(
    () => new Chart(stage, (index, ended) => choose(stage, index, ended)),
  );
  const plotsAt = memo((/** @type {Show} */ { runs }, /** @type {number} */ step) => {
    const { stops } = sweepOf(stage);
    const last = stops.length - 1;
    const place = (/** @type {number} */ k) => brief(linkNumber(stops[k]));
    const ticks = [...new Set([0, last >> 1, last])].map((at) => ({ at, text: place(at) }));
    /** @type {(title: string, format: Plot["format"], ...lines: string[][]) => Plot} */
    const plot = (title, format, ...lines) => ({
      ...{ title: stage.text(title), format, last, place, ticks },
      series: lines
        .filter(([curve]) => runs.some((run) => run.curves[curve]))
        .map(([curve, colour, key]) => ({
          at: runs.map((_, k) => k),
          values: runs.map((run) => curveAt(run, curve, step)),
          colour,
          name: key ? stage.text(key) : "",
        })),
    });
    const margin = runs.some((run) => run.curves.width) ? "width" : "gap";
    return [
      plot(`sweep.${margin}`, brief, [margin, "accent"]),
      plot(runs[0].band.kind === "gap" ? "sweep.builders" : "sweep.support", brief, [
        "support",
        "accent",
      ]),
      plot("curve.error", percent, ["error", "alert"], ["held_out", "muted", "curve.held_out"]),
    ];
  });
  const heading = el("p", "ml-subheading");
  const below = el("p", "ml-subheading", stage.text("sweep.over_time"));
  function paint() {
    setText(heading, stage.text("sweep.against", { name: sweepOf(stage).label }));
    plotsAt(stage.show, stage.timeline.step).forEach((plot, k) =>
      charts[k].paint(plot, stage.chosen),
    );
  }
  const grid = el("div", "ml-charts ml-sweep-charts", ...charts.map((chart) => chart.element));
  return { element: el("div", "ml-stack", heading, grid, below), paint };
}
