// The kinds of figure, as shapes. Sizes are in points.

/** @import { Run, Show } from "../core/types.js" */
/** @import { Figure } from "./page.js" */
/** @import { Group } from "./shapes.js" */
import { count } from "../core/format.js";
import { detailOf, position } from "../core/names.js";
import { Stage } from "../core/stage.js";
import { planeAxes } from "./axes.js";
import { bars, hasBars } from "./bars.js";
import { chartOf, readingsOf } from "./chart.js";
import { Composer } from "./composer.js";
import { EM, Layout, MARGINS, TYPE, words } from "./page.js";
import { PLOTS, overTime } from "./plots.js";
import { isViewed } from "./projection.js";
import { ems, label, wrapped } from "./shapes.js";
import { axisName, sweepPlots } from "./sweep-plots.js";
import { View } from "./view.js";
import { everything as wholePath, weightGroups } from "./weights/index.js";
import { drawWhy } from "./why/index.js";

const { LEFT, RIGHT, GAP, HEADING, TITLE } = MARGINS;
const [LARGE, MEDIUM, LITTLE] = [
  [430, 350],
  [290, 250],
  [240, 210],
]; // planes
const [CHART, CHART_TICKS, WHY_WIDTH, LINE] = [205, 60, 470, 16];

/**
 * A stage as the player would open this show, and the runs on each of its planes.
 * @param {Show} show
 */
export function staged(show) {
  const stage = new Stage();
  stage.load(show);
  stage.look(show.view ?? {});
  return { stage, planes: show.layout === "side" ? stage.runs.map((run) => [run]) : [stage.runs] };
}

/** @param {Stage} stage */
const isEvaluated = (stage) =>
  stage.isOpen("evaluation") && stage.show.layout === "single" && !stage.run.multiclass;

/**
 * Paper has no tabs, so unless the panel names one chart, it gets them all.
 * @type {(stage: Stage, panel: string) => ReturnType<typeof sweepPlots>[string][]}
 */
function sweptPlots(stage, panel) {
  const all = sweepPlots(stage);
  return panel in all ? [all[panel]] : Object.values(all);
}

/** @type {(stage: Stage, run: Run) => string} */
const described = (stage, run) => `${run.name}  ${detailOf(stage, run)}`;

/**
 * A frame for each of these steps, with or without the curves, or with those of a deck's panel.
 * @type {(show: Show, steps: number[], curves: boolean | string, phase?: number) => Figure}
 */
export function frames(show, steps, curves, phase = 0) {
  const { stage, planes } = staged(show);
  if (stage.why.key || isEvaluated(stage)) return whyFrames(show, steps, true, phase);
  const { timeline } = stage;
  const isSwept = curves === "sweep" || curves === "paths";
  timeline.seek(steps[0]);
  const inTime = () => PLOTS[curves === true ? "curves" : String(curves)](stage);
  const plots = !curves
    ? []
    : isSwept
      ? sweptPlots(stage, String(curves))
      : inTime().map((each) => overTime(stage, each));
  const cursor = () => (isSwept ? stage.chosen : timeline.step);
  const [many, aside] = [planes.length > 1, plots.length && CHART_TICKS + CHART];
  const columns = planes.length === 4 ? 2 : planes.length;
  const layout = new Layout(stage, planes.length, columns, many ? MEDIUM : LARGE, aside);
  const drawers = planes.map((runs, k) =>
    layout.plane(k, runs, many ? described(stage, runs[0]) : "", steps),
  );

  const [right, pitch] = [layout.width - RIGHT, (layout.floor - HEADING + TITLE) / plots.length];
  for (const [k, plot] of plots.entries()) {
    const [top, left] = [HEADING + k * pitch + TITLE, right - CHART];
    const chart = chartOf(
      plot,
      { left, top, right, bottom: top + pitch - 2 * TITLE },
      EM,
      CHART_TICKS,
    );
    layout.add(...chart.axes.shapes, words(plot.title, left, top - 11, "ink"));
    drawers.push(() => {
      // The main reading ends the title's line, and a second one sits in the corner below it.
      const readings = stage.runs.length > 1 ? [] : readingsOf(plot, cursor());
      const shapes = readings.map(([text, colour], n) => ({
        ...words(text, right - 3 * n, top - 11 + 22 * n, colour, "right"),
        halo: true,
      }));
      return [...chart.at(cursor()), { key: "readings", shapes }];
    });
  }
  const below = layout.floor + TYPE + 13;
  const style = { colour: "ink", size: 0.92 * EM };
  const across = isSwept && show.sweep ? axisName(stage) : stage.text("curve.step");
  if (aside) layout.add(label(across, [right - CHART / 2, below], style));

  // Without the curves' width to spare, the step goes under the plane, unless a view's title is there.
  const narrow = !many && !aside && !isViewed(stage.run);
  const all = steps.map((step) => {
    timeline.seek(step);
    timeline.phase = phase;
    timeline.playing = steps.length > 1;
    if (show.view?.move && steps.length === 1) timeline.showMove();
    const where = words(position(stage), right, narrow ? below : HEADING / 2 + 1, "muted", "right");
    return [
      ...drawers.flatMap((draw) => draw()),
      { key: "position", shapes: show.isDataOnly ? [] : [where] },
    ];
  });
  return layout.finish(all, narrow ? 0 : ems(position(stage)) * TYPE + GAP);
}

/**
 * The show's why picture at each of these steps, over its numbers, and perhaps beside the plane.
 * @type {(show: Show, steps: number[], withPlane: boolean, phase?: number) => Figure}
 */
export function whyFrames(show, steps, withPlane, phase = 0) {
  const { stage } = staged(show);
  if (!withPlane) stage.why.key = show.view?.why ?? ""; // a deck may ask for one that does not suit its run
  const layout = withPlane
    ? new Layout(stage, 1, 1, LARGE, GAP + WHY_WIDTH)
    : new Layout(stage, 1, 1, [WHY_WIDTH - LEFT + GAP, LARGE[1]]);
  const plane = withPlane ? layout.plane(0, stage.runs, "", steps) : () => [];
  const right = layout.width - RIGHT;
  const area = {
    left: right - WHY_WIDTH,
    top: HEADING + GAP,
    right,
    bottom: layout.floor + 2.3 * EM,
  };
  let height = 0;
  const all = steps.map((step) => {
    stage.timeline.seek(step);
    stage.timeline.phase = phase;
    if (show.view?.move && steps.length === 1) stage.timeline.showMove();
    const { groups, words: said } = drawWhy(stage.why.key || "evaluation", stage, area, EM);
    const lines = said
      .flatMap((text) => text.split("\n"))
      .flatMap((text) => wrapped(text, WHY_WIDTH, TYPE));
    const top = groups.length ? area.bottom + LINE : area.top + LINE;
    height = Math.max(height, top + LINE * lines.length);
    const shapes = [
      ...lines.map((text, k) => ({
        ...words(text, area.left, top + LINE * k, "ink"),
        room: WHY_WIDTH,
      })),
      words(withPlane ? position(stage) : "", right, HEADING / 2 + 1, "muted", "right"),
    ];
    return [...plane(), ...groups, { key: "why-words", shapes }];
  });
  const figure = layout.finish(
    all,
    withPlane ? ems(position(stage)) * TYPE + GAP : 0,
    LEFT + LARGE[0],
  );
  return { ...figure, height: Math.max(figure.height, Math.round(height)) };
}

/** @type {(show: Show, step: number, phase: number) => Figure} */
export function weightSpace(show, step, phase) {
  const { stage } = staged(show);
  stage.timeline.seek(step);
  stage.timeline.phase = phase;
  const layout = new Layout(stage, 1, 1, LARGE);
  const area = {
    left: LEFT,
    top: layout.floor - LARGE[1],
    right: LEFT + LARGE[0],
    bottom: layout.floor,
  };
  if (hasBars(stage.run)) {
    const shapes =
      stage.run.kernel && !stage.run.weights ? [] : bars(stage, stage.run, area, EM).shapes;
    return layout.finish([[{ key: "bars", shapes }]]);
  }
  const view = View.fitting(area, wholePath(stage.run), EM);
  layout.add(...planeAxes(view, "w₁", "w₂", false, LEFT - 8).shapes);
  return layout.finish([weightGroups(new Composer(), stage, stage.run, view)]);
}

/**
 * These steps in reading order, in one frame; learners side by side get a row each.
 * @type {(show: Show, steps: number[]) => Figure}
 */
export function filmstrip(show, steps) {
  const { stage, planes } = staged(show);
  stage.layers.labels = false; // one legend serves all the cells
  const rows = planes.length === 1 && steps.length > 4 ? 2 : 1;
  const layout = new Layout(
    stage,
    planes.length * steps.length,
    Math.ceil(steps.length / rows),
    LITTLE,
  );
  const cells = planes.flatMap((runs) => steps.map((step) => ({ runs, step })));
  const groups = cells.flatMap(({ runs, step }, index) => {
    stage.timeline.seek(step);
    const at = step ? stage.text("curve.at", { step: count(step) }) : described(stage, runs[0]);
    return layout.plane(index, runs, planes.length > 1 ? at : position(stage), steps)();
  });
  return layout.finish([groups]);
}

/**
 * The figure with each list of shapes written once: the points are the same in every frame.
 * @param {Figure} figure
 */
export function shared(figure) {
  const lists = [...new Set(figure.frames.flat().map(({ shapes }) => shapes))];
  const numbered = (/** @type {Group} */ group) => ({
    ...group,
    shapes: lists.indexOf(group.shapes),
  });
  return { ...figure, lists, frames: figure.frames.map((frame) => frame.map(numbered)) };
}
