/** @import { Layer } from "../composer.js" */
import { halfPlane } from "../regions.js";
import { arrow, fill, line, reversed } from "../shapes.js";
import { along, between, placed, sampled, short } from "../why/paper.js";

/**
 * The premises of the convergence proof: every point is within R, and at least γ from u's line.
 * With a bias those are lengths of (x₁, x₂, 1), so the picture has their cut at height 1.
 * @type {Layer}
 */
export const bound = {
  depth: 96,
  shown: false,
  why: "proof",
  offered: ({ run }) => run.premises && run.points.axes.length === 2,
  shapes({ run: { premises, points, learnsBias }, X }, view, below) {
    if (!premises?.radius || points.axes.length !== 2) return [];
    const [{ gap, u }, { em }] = [premises, view];
    const lengths = Array.from(points.y, (_, i) => Math.hypot(X[2 * i], X[2 * i + 1]));
    const far = lengths.reduce((most, length) => Math.max(most, length));
    const circle = sampled(0, 2 * Math.PI, 120, (angle) =>
      view.pixel([far * Math.cos(angle), far * Math.sin(angle)]),
    );
    const [origin, tip] = [view.pixel([0, 0]), view.pixel(X, lengths.indexOf(far))];
    const dashed = { width: em / 9, dash: [7, 6] };
    const meaning = (/** @type {string} */ text) => (learnsBias ? { meaning: text } : {});
    const shapes = [
      line([circle.flat()], { colour: "accent", ...dashed, ...meaning("‖(x₁, x₂, 1)‖ = R") }),
      ...(learnsBias ? [] : arrow(origin, tip, { colour: "accent", width: em / 8 })),
    ];
    const near = learnsBias ? circle : along(origin, tip);
    const names = [
      { text: `${learnsBias ? "√(R² − 1)" : "R"} = ${short(far)}`, colour: "accent", near },
    ];
    if (u && gap) {
      const [lower, middle, upper] = [-gap, 0, gap].map((level) => halfPlane(view, u, level));
      const strip = { colour: "update", opacity: 0.2, ...meaning("|u·(x₁, x₂, 1)| ≤ γ") };
      shapes.push(
        fill([...lower.fill, ...upper.fill.map(reversed)], strip),
        line(middle.edge, { colour: "update", ...dashed }),
        ...(learnsBias ? [] : arrow(origin, view.pixel(u), { colour: "update", width: em / 6 })),
      );
      const edges = [...upper.edge, ...lower.edge];
      let near = edges.flatMap((ends) =>
        [0.12, 0.88, 0.3, 0.7, 0.5].map((share) => between(ends, [ends[2], ends[3]], share)),
      );
      if (!learnsBias) {
        // Along the line, on the side away from R's arrow.
        const [x1, x2] = view.data(tip);
        const aside = 0.55 * far * (x2 * u[0] - x1 * u[1] > 0 ? -1 : 1);
        const [foot, head] = [0, gap].map((out) =>
          view.pixel([out * u[0] - aside * u[1], out * u[1] + aside * u[0]]),
        );
        shapes.push(...arrow(foot, head, { colour: "update", width: em / 8 }));
        near = [head];
      }
      names.push({
        text: `${learnsBias ? "|u·x| ≤ " : ""}γ = ${short(gap)}`,
        colour: "update",
        near,
      });
      if (!learnsBias) names.push({ text: "u", colour: "update", near: [view.pixel(u)] });
    }
    const drawn = [...below.flatMap((group) => group.shapes), ...shapes];
    return [...shapes, ...placed(view, drawn, names)];
  },
};
