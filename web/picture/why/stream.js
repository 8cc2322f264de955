// Why learn online: the error on each sample before it is learnt, against the best fixed line's.

/** @import { Point } from "../../core/types.js" */
/** @import { WhyPicture } from "./index.js" */
import { count } from "../../core/format.js";
import { indexAt, tally } from "../../core/model.js";
import { nameOf } from "../../core/names.js";
import { featuresOf } from "../../core/points.js";
import { ticks } from "../axes.js";
import { dot } from "../directions.js";
import { caption, ems, line, markers } from "../shapes.js";
import { Paper, noPicture } from "./paper.js";

/** @type {WhyPicture} */
export const stream = {
  suits: (run) => run.stream,
  parts: () => 1,
  scenes: ["moving", "keeping-up", "jump"],
  draw(stage, area, em) {
    const { run } = stage;
    if (!run.stream) return noPicture(stage, "stream.other_data");
    const [step, { hindsight, window }] = [stage.stepOf(run), run.stream];
    const runs = stage.runs.filter((each) => each.stream);
    const series = runs.map((each) => ({
      ...{ name: nameOf(stage, each), at: each.curveSteps, values: each.curves.recent },
      colour: `run${stage.runs.indexOf(each)}`,
      wrong: tally(each.wrongBefore, stage.stepOf(each)),
    }));
    if (hindsight && stage.shows("hindsight")) {
      const { y } = run.points;
      const isWrong = (/** @type {number} */ i) =>
        y[i] * dot([...featuresOf(run.points, i), 1], hindsight) < 0;
      series.push({
        ...{ name: stage.text("why.stream.fixed"), at: run.curveSteps, colour: "muted" },
        ...{
          values: run.curves.hindsight,
          wrong: [...y.keys()].slice(0, step).filter(isWrong).length,
        },
      });
    }
    const highest = series.map(({ values }) => values.reduce((a, b) => Math.max(a, b)));
    const top = 1.1 * Math.max(10, ...highest); // the names stand above the curves
    /** @type {Point[]} */
    const ranges = [
      [0, run.steps],
      [-0.04 * top, 1.15 * top],
    ];
    const titles = [stage.text("curve.step"), stage.text("why.stream.up", { count: window })];
    const marks = Object.assign([], { 1: ticks([0, 1.15 * top], 5) });
    const paper = Paper.chart(area, em, ranges, titles, marks);
    for (const { at, values, colour } of step ? series : []) {
      const places = Array.from(at.subarray(1, indexAt(at, step) + 1), (t, k) =>
        paper.view.pixel([t, values[k + 1]]),
      );
      const dash = colour === "muted" ? [5, 5] : [];
      paper.add(
        line([places.flat()], { colour, width: em / 7.5, jagged: true, dash }),
        markers("circle", places[places.length - 1], em / 4, { colour }),
      );
    }
    const { left, top: edge } = paper.view.area;
    const widths = series.map(({ name }) => ems(name) + 0.6);
    const size = Math.min(0.9 * em, paper.view.width / widths.reduce((a, b) => a + b));
    series.forEach(({ name, colour }, k) => {
      const x = left + size * widths.slice(0, k + 1).reduce((a, b) => a + b, -widths[k] / 2);
      paper.add({ ...caption(name, [x, edge + 0.8 * em], colour, size), room: ems(name) * size });
    });
    const totals = series.map(({ name, wrong }) => `${name}: ${count(wrong)}`).join("  ·  ");
    return {
      groups: paper.groups,
      words: [
        stage.text("why.stream.so_far", { count: count(step) }),
        totals,
        ...[...new Set(runs.map(({ keeps }) => keeps))].map(
          (keeps) => !!keeps && stage.text(`why.stream.${keeps}`),
        ),
        !hindsight && stage.text("why.stream.no_fixed"),
      ],
    };
  },
};
