// One learner along one parameter: the slider that picks a run, and what changes with it.

/** @import { Show, Sweep } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Plot } from "../picture/chart.js" */
import { el, memo } from "../core/dom.js";
import { thinning } from "../core/measures.js";
import { changing, group, part } from "../core/part.js";
import { runPlots } from "../picture/plots.js";
import { axisName, sweepPlots } from "../picture/sweep-plots.js";
import { button } from "./buttons.js";
import { Chart } from "./chart.js";
import { curves } from "./curves.js";
import { Slider } from "./slider.js";
import { explained } from "./terms.js";

/** @type {Record<string, string>} Other charts go by their titles. */
const OWN_NAMES = { errors: "tab.errors", paths: "tab.bars", over: "tab.over" };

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

/**
 * One chart at a time.
 * @param {Stage} stage
 * @param {string} [lead] The chart to start with, if the run has it.
 * @param {boolean} [hasSteps] Whether the last tab has this run's own curves.
 */
export function sweepCharts(stage, lead = "", hasSteps = false) {
  const chart = new Chart(stage, (index, ended) => choose(stage, index, ended));
  /** @type {(show: Show, step: number) => Record<string, Plot>} */
  const plotsAt = memo((_show, _step) => sweepPlots(stage));
  const plots = () => plotsAt(stage.show, stage.sweptStep);
  const keys = () => [...Object.keys(plots()), ...(hasSteps ? ["over"] : [])];
  const open = () => (keys().includes(lead) ? lead : keys()[0]);
  /** @param {string} key */
  function tab(key) {
    const name = key in OWN_NAMES ? stage.text(OWN_NAMES[key]) : plots()[key].title;
    const state = { "data-tab": key, "aria-pressed": () => key === open() };
    return button(stage, () => (lead = key), state, name);
  }
  const element = el("div", "ml-charts ml-sweep-charts", chart.element);
  // Under a held slider, one new run among the old would be a spike.
  const paint = () =>
    element.closest("[data-partial]") || chart.paint(plots()[open()], stage.chosen);
  const axis = () => (stage.sweptStep === Infinity ? "sweep.at_end" : "sweep.against");
  return group(
    "ml-tabs ml-tabs-sweep",
    changing(
      "ml-tab-bar",
      () => [String(keys())],
      () => (keys().length > 1 ? keys().map(tab) : []),
    ),
    group(
      { class: "ml-stack", hidden: () => open() === "over" },
      { element, paint },
      part("p", "ml-subheading", () => stage.text(axis(), { name: axisName(stage) })),
    ),
    hasSteps &&
      group(
        { class: "ml-stack", hidden: () => open() !== "over" },
        curves(stage, runPlots),
        part("p", "ml-subheading", () => thinning(stage)),
      ),
  );
}
