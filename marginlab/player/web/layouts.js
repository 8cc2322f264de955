// How the views are put together for each kind of show.

/** @import { View } from "./core/types.js" */
/** @import { Stage } from "./core/stage.js" */
import { arithmetic } from "./views/arithmetic.js";
import { code } from "./views/code.js";
import { curves } from "./views/curves.js";
import { drawButton, drawingTools } from "./views/drawing.js";
import { facts } from "./views/facts.js";
import { heading } from "./views/heading.js";
import { legend } from "./views/legend.js";
import { Plane } from "./views/plane.js";
import { errorCurves, lossCurves, scoreboard, title, verdicts } from "./views/race.js";
import { ending, sentence } from "./views/sentence.js";
import { stepTable } from "./views/step-table.js";
import { sweepCharts, sweepSlider } from "./views/sweep.js";
import { group, tabs } from "./views/tabs.js";
import { phases } from "./views/transport.js";
import { WeightSpace } from "./views/weight-space.js";

/**
 * A picture with its legend, and with the means to draw on it where the show allows that.
 * @param {Stage} stage
 * @param {View} picture
 * @param {View[]} below
 */
function framed(stage, picture, ...below) {
  if (stage.show.setting) return group("ml-left", heading(stage), picture, ...below);
  if (!stage.show.editable) return group("ml-left", picture, ...below);
  const foot = group("ml-foot", ...below, drawButton(stage));
  return group("ml-left", drawingTools(stage), picture, foot);
}

/** @param {Stage} stage */
function detail(stage) {
  return tabs(stage, "detail", { arithmetic: arithmetic(stage), code: code(stage) }, phases(stage));
}

/**
 * One plane with every run on it.
 * @param {Stage} stage
 */
function onePlane(stage) {
  const plane = new Plane(stage, () => stage.runs);
  if (stage.runs.length > 1) return framed(stage, plane, legend(stage));
  const banner = ending(stage, () => stage.run);
  return framed(stage, group("ml-over", plane, banner), legend(stage));
}

/**
 * A plane for each run.
 * @param {Stage} stage
 */
function manyPlanes(stage) {
  const planes = stage.runs.map((_, k) =>
    group("ml-stack", title(stage, k), new Plane(stage, () => [stage.runs[k]])),
  );
  return framed(stage, group("ml-planes", ...planes), legend(stage));
}

/** @param {Stage} stage */
function standings(stage) {
  return group(
    "ml-right",
    group(
      "ml-standings",
      sentence(stage, () => verdicts(stage)),
      scoreboard(stage),
    ),
    tabs(stage, "race", { errors: errorCurves(stage), losses: lossCurves(stage) }),
  );
}

/** @type {Record<string, (stage: Stage) => View[]>} */
export const LAYOUTS = {
  single: (stage) => [
    onePlane(stage),
    group(
      "ml-right",
      tabs(stage, "picture", {
        curves: group("ml-stack", curves(stage), facts(stage)),
        weights: new WeightSpace(stage),
      }),
      sentence(stage),
      detail(stage),
    ),
  ],
  steps: (stage) => [onePlane(stage), group("ml-right", stepTable(stage), detail(stage))],
  blank: (stage) => [
    framed(stage, new Plane(stage, () => stage.runs)),
    group(
      "ml-right",
      sentence(stage, () => stage.show.message ?? ""),
    ),
  ],
  side: (stage) => [manyPlanes(stage), standings(stage)],
  overlay: (stage) => [onePlane(stage), standings(stage)],
  sweep: (stage) => [
    onePlane(stage),
    group("ml-right", sweepSlider(stage), sweepCharts(stage), curves(stage)),
  ],
};
