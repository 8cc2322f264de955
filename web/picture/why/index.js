// The pictures of why a learner works. Each shows the run, and has its numbers under it.

/** @import { Stage } from "../../core/stage.js" */
/** @import { Run } from "../../core/types.js" */
/** @import { Area, Group } from "../shapes.js" */
import { drawEvaluation } from "../evaluation.js";
import { hulls } from "./hulls.js";
import { kkt } from "./kkt.js";
import { lift } from "./lift.js";
import { projection } from "./projection.js";
import { proof } from "./proof.js";
import { sigmoid } from "./sigmoid.js";
import { losses, slopes } from "./slopes.js";
import { stream } from "./stream.js";
import { sum } from "./sum.js";

/**
 * Where there can be no true picture, `groups` is empty and the words say why.
 * @typedef {{groups: Group[], words: (string | false)[]}} WhyDrawing
 */
/**
 * @typedef {object} WhyPicture
 * @property {(run: Run) => unknown} suits Whether the Playground offers it.
 * @property {(stage: Stage) => number} parts How many a deck can build it up in.
 * @property {(stage: Stage, area: Area, em: number) => WhyDrawing} draw A pure function.
 * @property {string[]} scenes Those that explain it.
 * @property {string} [deck] That has them, if it is not `why`.
 */

/**
 * By their names in links and decks, the most particular first.
 * @type {Record<string, WhyPicture>}
 */
export const WHY_PICTURES = {
  stream,
  proof,
  projection,
  hulls,
  sum,
  kkt,
  sigmoid,
  slopes,
  lift,
  losses,
};

/** @param {Run} run */
export const suitedTo = (run) =>
  run.multiclass || run.words
    ? []
    : Object.keys(WHY_PICTURES).filter((key) => WHY_PICTURES[key].suits(run));

/** @type {(key: string, stage: Stage, area: Area, em: number) => {groups: Group[], words: string[]}} */
export function drawWhy(key, stage, area, em) {
  if (stage.run.multiclass) return { groups: [], words: [stage.text("why.two_classes")] };
  const draw = key === "evaluation" ? drawEvaluation : WHY_PICTURES[key].draw;
  const { groups, words } = draw(stage, area, em);
  return { groups, words: words.filter((line) => typeof line === "string") };
}
