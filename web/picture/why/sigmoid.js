// The points along the score, under the curve that makes a probability of it.

/** @import { WhyPicture } from "./index.js" */
import { clamp, number } from "../../core/format.js";
import { Model, rowsOf, sigmoid as chanceOf } from "../../core/model.js";
import { focusOn, pointShapes } from "../marks.js";
import { line } from "../shapes.js";
import { Paper, noPicture, sampled, shareOf } from "./paper.js";

const MOST_STEMS = 300;
const HEIGHTS = [0, 0.5, 1].map((at) => ({ at, text: String(at) }));

/**
 * It widens in stages, and stops where the curve would look like a step.
 * @param {Float64Array} scores
 */
function reachOf(scores) {
  const largest = scores.reduce((most, score) => Math.max(most, Math.abs(score)), 0);
  return clamp(5 * Math.ceil(largest / 5), 5, 30);
}

/** @type {WhyPicture} */
export const sigmoid = {
  suits: (run) => run.loss.shape === "logistic",
  parts: () => 2,
  deck: "fit",
  scenes: ["probability", "endless"],
  draw(stage, area, em) {
    const { run } = stage;
    if (!sigmoid.suits(run)) return noPicture(stage, "sigmoid.not_logistic");
    const settled = new Model(run, stage.stepOf(run)).signedScores;
    const [{ y }, reach, { signedScores }] = [run.points, reachOf(settled), stage.modelOf(run)];
    const titles = ["across", "up"].map((key) => stage.text(`why.sigmoid.${key}`));
    const across = /** @type {[number, number]} */ ([-reach, reach]);
    const marks = Object.assign([], { 1: HEIGHTS });
    const paper = Paper.chart(area, em, [across, [-0.08, 1.08]], titles, marks);
    const { view } = paper;
    const scores = signedScores.map((m, i) => m * y[i]);
    const X = [...scores].flatMap((score, i) => [
      clamp(score, -0.985 * reach, 0.985 * reach),
      +(y[i] > 0),
    ]);
    const stems = [...scores.subarray(0, y.length > MOST_STEMS ? 0 : y.length)].map((score, i) => [
      ...view.pixel(X, i),
      ...view.pixel([X[2 * i], chanceOf(score)]),
    ]);
    const curve = sampled(-reach, reach, 160, (at) => view.pixel([at, chanceOf(at)])).flat();
    const radius = clamp(45 / Math.sqrt(y.length), 2, em / 3);
    paper.add(
      line(stems, { colour: "alert", opacity: 0.45 * shareOf(stage, 2), width: 1.3 }),
      line([curve], { colour: "accent", opacity: shareOf(stage, 1), width: em / 6 }),
      ...pointShapes(view, { X, y }, radius),
      ...rowsOf(run, stage.focusOf(run)).flatMap((i) =>
        focusOn(view.pixel(X, i), y[i], 0, stage.verdictOf(run)),
      ),
    );
    const loss = settled.reduce(
      (sum, m) => sum + Math.max(0, -m) - Math.log(chanceOf(Math.abs(m))),
      0,
    );
    const words = [
      stage.text("why.sigmoid.about"),
      stage.text("why.sigmoid.loss", { value: number(loss / y.length, 5) }),
    ];
    return { groups: paper.groups, words: shareOf(stage, 2) > 0 ? words : [] };
  },
};
