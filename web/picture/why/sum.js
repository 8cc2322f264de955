// w, assembled from the points: each brings the arrow αᵢyᵢxᵢ.

/** @import { Run } from "../../core/types.js" */
/** @import { WhyPicture } from "./index.js" */
import { abridged, count, tuple } from "../../core/format.js";
import { Model } from "../../core/model.js";
import { classOf, colourOf, featuresOf } from "../../core/points.js";
import { arrow, markers } from "../shapes.js";
import { boxAround } from "../view.js";
import { Paper, along, between, noPicture, once, shareOf, short } from "./paper.js";

export const MOST_NAMED = 6;

/**
 * The classes take turns, or one's arrows would lead far out of the picture and the other's back.
 * @param {Model} model
 */
function termsOf({ alphas, run: { points } }) {
  const ranks = [0, 0];
  return [...alphas.keys()]
    .filter((i) => alphas[i])
    .sort((i, j) => alphas[j] - alphas[i])
    .map((i) => ({ i, k: classOf(points.y[i]), x: featuresOf(points, i) }))
    .map((term) => ({ ...term, size: alphas[term.i] * points.y[term.i], rank: ranks[term.k]++ }))
    .sort((a, b) => a.rank - b.rank || b.k - a.k);
}

/** A start other than 0, or a rule that shrinks or bends w, leaves something that no point brought. */
const isSum = once((/** @type {Run} */ run) => {
  if (!run.weights || run.iterates || run.points.axes.length !== 2) return false;
  const last = new Model(run, run.steps);
  const terms = termsOf(last);
  return [0, 1].every((c) => {
    const parts = terms.map(({ size, x }) => size * x[c]);
    const rest = parts.reduce((left, part) => left - part, last.w?.[c] ?? 0);
    return Math.abs(rest) <= 1e-9 * parts.reduce((all, part) => all + Math.abs(part), 0);
  });
});

/** @type {WhyPicture} */
export const sum = {
  suits: isSum,
  parts: (stage) => termsOf(new Model(stage.run, stage.stepOf(stage.run))).length + 1,
  scenes: ["arrows"],
  draw(stage, area, em) {
    const { run } = stage;
    if (!run.weights || run.points.axes.length !== 2) return noPicture(stage, "needs_line");
    if (!isSum(run)) return noPicture(stage, "sum.other_rule");
    const terms = termsOf(stage.modelOf(run));
    const corners = [[0, 0]];
    for (const { size, x } of terms) {
      corners.push(corners[corners.length - 1].map((value, c) => value + size * x[c]));
    }
    const paper = Paper.even(area, em, boxAround(corners, 0.3), ["w₁", "w₂"]);
    const pixels = corners.map((corner) => paper.view.pixel(corner));
    const [isFew, w] = [terms.length <= MOST_NAMED, stage.modelOf(run).w?.slice(0, 2) ?? []];
    paper.add(markers("circle", pixels[0], em / 5, { colour: "ink" }));
    const [tip, whole] = [pixels[terms.length], shareOf(stage, terms.length + 1)];
    paper.add(
      ...arrow(pixels[0], between(pixels[0], tip, whole), { colour: "ink", width: em / 4 }),
    );
    if (whole && terms.length) paper.name("w", "ink", along(pixels[0], tip));
    terms.forEach(({ i, k }, n) => {
      const [share, colour] = [shareOf(stage, n + 1), colourOf(k)];
      const end = between(pixels[n], pixels[n + 1], share);
      paper.add(...arrow(pixels[n], end, { colour, width: em / (isFew ? 6 : 11) }));
      const name = stage.text("label.sample", { point: i + 1 });
      if (isFew && share === 1) paper.name(name, colour, along(pixels[n], end));
    });
    const drawn = terms.slice(0, Math.floor(Math.min(stage.why.built, terms.length)));
    const written = drawn.map(
      ({ size, x }) => `${size < 0 ? "−" : "+"} ${short(Math.abs(size))}·${tuple(x)}`,
    );
    const total = tuple((whole ? w : corners[drawn.length]).map((v) => Number(v.toPrecision(3))));
    const terse = abridged(written, 4, "+ …").join(" ").replace(/^\+ /, "");
    const used = { count: count(terms.length), total: count(run.points.y.length) };
    return {
      groups: paper.groups,
      words: [
        stage.text("why.sum.terms", used),
        drawn.length > 0 && `${whole ? "w = " : ""}${terse} = ${total}`,
      ],
    };
  },
};
