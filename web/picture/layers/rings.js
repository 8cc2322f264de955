/** @import { Layer } from "../composer.js" */
/** @import { Markers } from "../shapes.js" */
import { hasSupport, isProbabilistic } from "../../core/model.js";
import { caption, markers } from "../shapes.js";
import { MOST_NAMED } from "../why/sum.js";

const [FEW, MOST] = [6, 150]; // Past a few, rings grow faint. Past the most, they would be a blot.

/** @type {(run: import("../../core/types.js").Run) => boolean} */
const hasRings = (run) => hasSupport(run) && !isProbabilistic(run) && !run.gaussian;

/**
 * Beside the sum of their arrows, which goes by these.
 * @type {Layer["shapes"]}
 */
function numbers({ model, X, radius }, view) {
  const rows = [...model.alphas.keys()].filter((i) => model.alphas[i]);
  return (rows.length <= MOST_NAMED ? rows : []).map((i) => {
    const [x, y] = view.pixel(X, i);
    return caption(String(i + 1), [x, y - 2.2 * radius - 0.6 * view.em], "ink", 0.9 * view.em);
  });
}

/**
 * Support vectors: sized by α where the model is built from points, and square at the bound C.
 * Points that merely built w have a grey ring.
 * @type {Layer}
 */
export const rings = {
  depth: 40,
  shown: true,
  offered: (stage) => stage.runs.some(hasRings),
  shapes(moment, view) {
    const { model, radius, run, X } = moment;
    // The optimum itself can be w = 0, with support vectors that cancel.
    if ((!model.hasLine && !model.step) || !hasRings(run)) return [];
    const { points, band } = run;
    const alphas = band.kind === "gap" || band.kind === "dual" ? model.alphas : null;
    const largest = alphas?.reduce((most, alpha) => Math.max(most, alpha), 0) ?? 0;
    const rows = [...points.y.keys()].filter((i) => moment.strength(i) >= 0.5 && model.isRinged(i));
    if (rows.length > MOST) return [];
    const strength = Math.max(0.4, Math.round(10 * Math.min(1, Math.sqrt(FEW / rows.length))) / 10);
    const ink = { colour: band.kind === "gap" ? "muted" : "accent", width: radius > 3 ? 1.4 : 1 };
    /** @type {Map<number, Markers & {at: number[]}>} */
    const alike = new Map();
    for (const i of rows) {
      const share = alphas ? Math.sqrt(alphas[i] / largest) : 0.45;
      const size = Math.round(2 * radius * (1.35 + 0.85 * share)) / 2;
      const [bound, faint] = [!!alphas && band.cap !== null && alphas[i] >= band.cap, share < 0.3];
      const look = 8 * size + 2 * +bound + +faint;
      if (!alike.has(look)) {
        const key = bound ? (run.online ? "capped" : "bound") : `rings_${band.kind}`;
        const style = { ...ink, opacity: faint ? 0.35 : strength, meaning: moment.legend(key) };
        alike.set(look, { ...markers(bound ? "square" : "circle", [], size, style), at: [] });
      }
      alike.get(look)?.at.push(view.x(X[2 * i]), view.y(X[2 * i + 1]));
    }
    const rings = [...alike.values()].sort((a, b) => b.radius - a.radius);
    return moment.stage.why.key === "sum" ? [...rings, ...numbers(moment, view, [])] : rings;
  },
};
