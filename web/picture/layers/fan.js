/** @import { Layer } from "../composer.js" */
import { dot } from "../directions.js";
import { halfPlane } from "../regions.js";
import { line } from "../shapes.js";

/** Fixed draws from a standard normal in three dimensions, so that the fan does not flicker. */
export const DRAWS = Array.from({ length: 28 }, (_, k) => {
  const uniform = (/** @type {number} */ prime) => ((k + 1) * Math.sqrt(prime)) % 1;
  /** @type {(first: number, second: number) => number} */
  const normal = (first, second) =>
    Math.sqrt(-2 * Math.log(uniform(first))) * Math.cos(2 * Math.PI * uniform(second));
  return [normal(2, 3), normal(5, 7), normal(11, 13)];
});

/**
 * Boundaries drawn from a Gaussian learner's belief.
 * @type {Layer}
 */
export const fan = {
  depth: 20,
  shown: true,
  otherLines: true,
  offered: (stage) => stage.runs.some((run) => run.gaussian),
  shapes(moment, view) {
    const { w, factor: L, run, d } = moment.model;
    if (!w || !L || !run.gaussian) return [];
    const ink = { colour: "ink", opacity: 0.12, meaning: moment.legend("fan") };
    return DRAWS.map((z) => {
      const drawn = w.map((mean, k) => mean + dot(L.slice(k * (d + 1), (k + 1) * (d + 1)), z));
      if (!run.learnsBias) drawn[d] = w[d];
      return line(halfPlane(view, moment.projection.flat(drawn)).edge, ink);
    });
  },
};
