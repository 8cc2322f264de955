// One learner along one parameter: the slider that picks a run, and what changes with it.

/** @import { Show, Sweep } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Plot } from "../picture/chart.js" */
import { el, memo } from "../core/dom.js";
import { thinning } from "../core/measures.js";
import { group, part } from "../core/part.js";
import { runPlots } from "../picture/plots.js";
import { sweepPlots } from "../picture/sweep-plots.js";
import { Chart } from "./chart.js";
import { curves } from "./curves.js";
import { Slider } from "./slider.js";
import { explained } from "./terms.js";

/** @param {Stage} stage */
const sweepOf = (stage) => /** @type {Sweep} */ (stage.show.sweep);

/**
 * Every run is already here, so the picture follows at once; the host hears only of the release.
 * @param {Stage} stage
 * @param {number} index
 * @param {boolean} ended
 */
export function choose(stage, index, ended) {
  stage.dial.go(index);
  stage.choose(index);
  stage.sliding = !ended;
  stage.repaint();
  if (ended) stage.send("choose", sweepOf(stage).stops[index]);
}

/** @param {Stage} stage */
export function sweepSlider(stage) {
  const slider = new Slider((_, ended, index) => choose(stage, index, ended));
  const paint = () => slider.show({ ...sweepOf(stage), chosen: stage.chosen });
  const note = part(
    "p",
    "ml-remark",
    explained(stage, () => sweepOf(stage).note),
  );
  return group("ml-sweep-slider", { element: slider.element, paint }, note);
}

/** @param {Stage} stage */
export function sweepCharts(stage) {
  const charts = [0, 1, 2, 3].map(
    () => new Chart(stage, (index, ended) => choose(stage, index, ended)),
  );
  /** @type {(show: Show, step: number) => Plot[]} */
  const plotsAt = memo((_show, _step) => sweepPlots(stage));
  const element = el("div", "ml-charts ml-sweep-charts");
  function paint() {
    if (element.closest("[data-partial]")) return; // one new run among the old would be a spike
    const plots = plotsAt(stage.show, stage.sweptStep);
    if (element.children.length !== plots.length) {
      element.dataset.count = String(plots.length);
      element.replaceChildren(...plots.map((_, k) => charts[k].element));
    }
    plots.forEach((plot, k) => charts[k].paint(plot, stage.chosen));
  }
  const key = () => (stage.sweptStep === Infinity ? "sweep.at_end" : "sweep.against");
  return group(
    "ml-stack",
    part("p", "ml-subheading", () => stage.text(key(), { name: sweepOf(stage).label })),
    { element, paint },
  );
}

/** @param {Stage} stage */
export function overSteps(stage) {
  const words = () => `${thinning(stage)} ${stage.text("sweep.over_time")}`.trim();
  return group("ml-stack", part("p", "ml-subheading", words), curves(stage, runPlots));
}
