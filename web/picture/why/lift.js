// The lift: points rise into three dimensions, where a flat plane can do what no line could.

/** @import { Stage } from "../../core/stage.js" */
/** @import { Run } from "../../core/types.js" */
/** @import { WhyPicture } from "./index.js" */
import { count } from "../../core/format.js";
import { kernelCheck, squareKernel } from "./kernel.js";
import { noPicture, shareOf, short } from "./paper.js";
import { raisedOf } from "./raised.js";
import { Space } from "./space.js";

/**
 * Why a run has no picture in three dimensions; empty if it has one.
 * @param {Run} run
 */
function obstacle(run) {
  const { lift, weights, points, bias } = run;
  if (lift?.name === "kernel") return "";
  if (!weights) return squareKernel(run) ? "six" : "curved";
  if (points.axes.length === 2) return bias ? "" : "no_bias";
  return points.axes.length === 3 ? "" : "features";
}

/** @param {Stage} stage */
function axesOf(stage) {
  const [{ points, units }, { kind }] = [stage.run, raisedOf(stage.run)];
  const axes = points.axes.map((name, j) =>
    units && j < units.mean.length ? stage.text("view.standardised", { name }) : name,
  );
  if (kind === "kernel") return ["φ₁", "φ₂", "φ₃"];
  return kind === "bias" ? [...axes, "x₃"] : axes;
}

/** @type {(stage: Stage, space: Space) => string} */
function planeInWords(stage, { w, hasPlane, model }) {
  if (!hasPlane) return stage.text("why.lift.no_plane");
  const names = axesOf(stage).map((name) => (name.includes(" + ") ? `·(${name})` : `·${name}`));
  const terms = w
    .slice(0, w[3] ? 4 : 3)
    .map((weight, c) => `${weight < 0 ? "−" : "+"} ${short(Math.abs(weight))}${names[c] ?? ""}`);
  const sum = terms.join(" ").replace(/^\+ /, "").replace(/^− /, "−");
  return stage.text("why.lift.plane", { sum, wrong: count(model.wrongRows.length) });
}

/** @type {WhyPicture} */
export const lift = {
  suits: (run) => [2, 3].includes(run.points.axes.length) && run.keeps !== "votes",
  parts: () => 3,
  scenes: ["rings", "plane", "xor", "kernel", "three", "bias"],
  draw(stage, area, em) {
    const { run } = stage;
    const check = kernelCheck(stage);
    if (obstacle(run)) {
      const { groups, words } = noPicture(stage, `lift.${obstacle(run)}`);
      return { groups, words: [...words, ...check.words] };
    }
    const [space, { kind, isUpright }, titles] = [
      new Space(stage, area, em),
      raisedOf(run),
      axesOf(stage),
    ];
    const map = kind === "kernel" && run.kernel?.gamma === 1 ? "plain_kernel" : kind;
    const about = `why.lift.${isUpright && kind !== "bias" ? "upright" : map}`;
    return {
      groups: [
        { key: "ground", shapes: space.ground() },
        { key: "standing", shapes: space.standing() },
        { key: "marks", shapes: check.rows.length ? space.pair(check.rows) : space.marks() },
        { key: "axes", shapes: space.axes(titles) },
      ],
      words: [
        shareOf(stage, 1) > 0 && stage.text(about, { third: titles[2] }),
        ...check.words,
        shareOf(stage, 2) > 0 && !check.rows.length && planeInWords(stage, space),
      ],
    };
  },
};
