// The conditions of Karush, Kuhn and Tucker: at the optimum, every (m, α) lies on one staircase.

/** @import { Point, Run } from "../../core/types.js" */
/** @import { WhyPicture } from "./index.js" */
import { clamp, count } from "../../core/format.js";
import { Model, rowsOf } from "../../core/model.js";
import { focusOn, pointShapes } from "../marks.js";
import { line } from "../shapes.js";
import { Paper, along, noPicture, once } from "./paper.js";

const CASES = ["outside", "on", "inside"];
const SLACK = 1e-4; // of a score; the solver stops within far less

/**
 * Which case point i's α puts it in, and whether its signed score agrees.
 * @type {(model: Model, i: number) => {name: string, holds: boolean}}
 */
export function caseOf({ alphas, signedScores, run }, i) {
  const [k, over] = [!alphas[i] ? 0 : alphas[i] === run.band.cap ? 2 : 1, signedScores[i] - 1];
  return { name: CASES[k], holds: [over > -SLACK, Math.abs(over) < SLACK, over < SLACK][k] };
}

const extentOf = once((/** @type {Run} */ run) => {
  const { alphas, signedScores } = new Model(run, run.steps);
  const [low, high] = [Math.min, Math.max].map((pick) => pick(...signedScores));
  return { low, high, top: Math.max(...alphas) };
});

/** @type {WhyPicture} */
export const kkt = {
  suits: (run) => run.solver,
  parts: () => 1,
  scenes: ["cases", "drag"],
  draw(stage, area, em) {
    const { run, show } = stage;
    if (!run.solver) return noPicture(stage, "kkt.other_rule");
    if (run.status === "no_hard_margin") return noPicture(stage, "kkt.no_optimum");
    const cap = run.band.cap ?? Infinity;
    const alike = show.sweep ? show.runs.filter(({ band }) => band.cap === run.band.cap) : [run];
    const extents = alike.filter(({ status }) => status !== "no_hard_margin").map(extentOf);
    const largest = Math.max(...extents.map(({ top }) => top));
    const top = cap < 3 * largest ? cap : largest;
    /** @type {Point[]} */
    const ranges = [
      [
        Math.min(-0.5, ...extents.map(({ low }) => low)) - 0.3,
        Math.max(2.5, ...extents.map(({ high }) => high)) + 0.3,
      ],
      [-0.12 * top, 1.2 * top],
    ];
    const paper = Paper.chart(area, em, ranges, [stage.text("why.signed_score"), "α"]);
    const { view } = paper;
    const ceiling = Math.min(cap, 2 * top);
    const stair = [ranges[0][0], ceiling, 1, ceiling, 1, 0, ranges[0][1], 0];
    const corners = [0, 1, 2, 3].map((k) => view.pixel(stair, k));
    paper.add(line([corners.flat()], { colour: "accent", width: em / 2.5, opacity: 0.31 }));

    const [model, { y }] = [stage.modelOf(run), run.points];
    // Early in the run a point can be far off; it waits at the edge.
    const X = [...y.keys()].flatMap((i) =>
      [model.signedScores[i], model.alphas[i]].map((value, c) => clamp(value, ...ranges[c])),
    );
    paper.add(...pointShapes(view, { X, y }, em / 3.6));
    for (const i of stage.hasEnded(run) ? (run.dragged ?? []) : rowsOf(run, stage.focusOf(run))) {
      paper.add(...focusOn(view.pixel(X, i), y[i], em / 4, "ink"));
    }
    const rest = new Model(run, model.step);
    const cases = [...y.keys()].map((i) => caseOf(rest, i));
    const lines = CASES.slice(0, cap < Infinity ? 3 : 2).map((name, k) => {
      const ends = k === 1 ? [view.pixel([1, top]), corners[2]] : corners.slice(2 - k, 4 - k);
      paper.name(stage.text(`why.kkt.${name}_name`), "accent", along(ends[0], ends[1]), 0.7 * em);
      const held = cases.filter((each) => each.name === name && each.holds).length;
      return `${stage.text(`why.kkt.${name}`)}: ${count(held)}`;
    });
    const astray = cases.filter(({ holds }) => !holds).length;
    const verdict = stage.text(astray ? "why.kkt.astray" : "why.kkt.met", { count: count(astray) });
    return { groups: paper.groups, words: [...lines, verdict] };
  },
};
