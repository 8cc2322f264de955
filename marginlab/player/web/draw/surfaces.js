// What a model lays over the plane beneath the points: class regions, the band, likely lines.

/** @import { Palette } from "../core/types.js" */
/** @import { Pen } from "./canvas.js" */
/** @import { Levels } from "./levels.js" */
import { faint } from "../core/theme.js";
import { fillPath, stroke } from "./canvas.js";
import { halfPlane } from "./regions.js";

const SURE_SCORE = 6; // the probability is within 0.3% of certainty beyond this

/** Fixed draws from a standard normal in three dimensions, so that the fan does not flicker. */
const DRAWS = Array.from({ length: 28 }, (_, k) =>
  [
    [2, 3],
    [5, 7],
    [11, 13],
  ].map((primes) => {
    const [u, v] = primes.map((prime) => ((k + 1) * Math.sqrt(prime)) % 1);
    return Math.sqrt(-2 * Math.log(u)) * Math.cos(2 * Math.PI * v);
  }),
);

/**
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Levels} levels
 */
export function drawRegions(pen, palette, { model, view, positive }) {
  const { w } = model;
  if (w && model.run.loss.shape === "logistic" && model.hasLine) {
    const [x1, x2] = view.centre;
    const [from, to] = [-SURE_SCORE, SURE_SCORE].map((score) => {
      const along = (score - model.score(x1, x2)) / (w[0] ** 2 + w[1] ** 2);
      return view.pixel([x1 + along * w[0], x2 + along * w[1]]);
    });
    if (![...from, ...to].every(Number.isFinite)) return;
    const shade = pen.createLinearGradient(...from, ...to);
    for (let k = 0; k <= 24; k++) {
      const lean = Math.tanh((SURE_SCORE * (k / 12 - 1)) / 2); // 2·P(+1) − 1
      const colour = lean > 0 ? palette.positive : palette.negative;
      shade.addColorStop(k / 24, faint(colour, 0.3 * Math.abs(lean)));
    }
    pen.fillStyle = shade;
    pen.fill(view.outline);
    return;
  }
  const negative = view.outline;
  negative.addPath(positive.fill);
  fillPath(pen, positive.fill, faint(palette.positive, 0.09));
  fillPath(pen, negative, faint(palette.negative, 0.1), "evenodd");
}

/**
 * @param {Pen} pen
 * @param {Levels} levels
 * @param {string} colour
 * @param {boolean} filled
 */
export function drawBand(pen, levels, colour, filled) {
  const edges = levels.band();
  const straight = levels.model.w && !levels.model.run.band.power;
  const band = new Path2D();
  for (const { fill, edge } of edges) {
    band.addPath(fill);
    // A curve is made of short pieces, on which dashes would not line up.
    stroke(
      pen,
      edge,
      faint(colour, filled ? 0.9 : 0.5),
      straight ? 1.6 : 1.2,
      straight ? [7, 6] : [],
    );
  }
  if (filled) fillPath(pen, band, faint(colour, 0.11), "evenodd");
}

/**
 * Boundaries drawn from a Gaussian learner's belief.
 * @param {Pen} pen
 * @param {Palette} palette
 * @param {Levels} levels
 */
export function drawFan(pen, palette, { model: { w, factor: L, run }, view }) {
  if (!w || !L) return;
  for (const z of DRAWS) {
    const drawn = w.map(
      (mean, k) => mean + L[3 * k] * z[0] + L[3 * k + 1] * z[1] + L[3 * k + 2] * z[2],
    );
    if (!run.bias) drawn[2] = 0;
    stroke(pen, halfPlane(view, drawn).edge, faint(palette.ink, 0.17), 1);
  }
}
