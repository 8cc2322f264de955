/** @import { Layer } from "../composer.js" */
import { Model, rowsOf } from "../../core/model.js";
import { halfPlane } from "../regions.js";
import { fill, line } from "../shapes.js";

/**
 * The weights that give the sample in focus the score that is asked of it.
 * @type {Layer}
 */
export const demand = {
  depth: 20,
  shapes({ run, focus, model }, view) {
    if (!focus || !run.online) return [];
    const [i] = rowsOf(run, focus);
    const [x1, x2, y] = [run.points.X[2 * i], run.points.X[2 * i + 1], run.points.y[i]];
    const now = new Model(run, model.step);
    // A Gaussian learner meets the target of its new belief; ALMA aims at the one before the step.
    const target = (run.gaussian ? now : new Model(run, focus - 1)).target(y, [x1, x2]);
    const region = halfPlane(view, [y * x1, y * x2, y * (now.w?.[2] ?? 0)], target);
    return [
      fill(run.band.kind === "fit" ? [] : region.fill, { colour: "update", opacity: 0.16 }),
      line(region.edge, { colour: "update", width: 2 }),
    ];
  },
};
