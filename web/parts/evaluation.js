// The evaluation on screen: its picture, whose threshold is dragged, and the same as a number.

/** @import { Follower } from "../core/gestures.js" */
/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
import { el } from "../core/dom.js";
import { countedIn, hasHeldOut, rankingOf } from "../core/evaluation.js";
import { clamp } from "../core/format.js";
import { onDrag } from "../core/gestures.js";
import { sigmoid } from "../core/model.js";
import { changing, group, part } from "../core/part.js";
import { scoreView } from "../picture/evaluation.js";
import { button } from "./buttons.js";
import { whyPicture } from "./why.js";

const SNAP = 4; // pixels from 0

/** @type {(stage: Stage, canvas: HTMLCanvasElement) => void} */
function makeDraggable(stage, canvas) {
  canvas.title = stage.text("evaluation.drag");
  onDrag(canvas, (start) => {
    const area = { left: 0, top: 0, right: canvas.clientWidth, bottom: canvas.clientHeight };
    const viewNow = () => scoreView(rankingOf(stage), area, stage.font.size);
    if (start[1] > viewNow().area.bottom + 2 * stage.font.size) return () => {};
    /** @type {Follower} */
    function follow(pixel) {
      const view = viewNow();
      const digits = clamp(Math.ceil(Math.log10(view.scale)), 0, 100);
      const score = clamp(view.data(pixel)[0], ...view.across);
      stage.cutoff = Math.abs(score) * view.scale < SNAP ? 0 : Number(score.toFixed(digits));
      stage.repaint();
    }
    return (follow(start, false), follow);
  });
}

/**
 * The threshold as a score, or as whatever else `of` makes of one.
 * @type {(stage: Stage, of: (score: number) => number, back: (typed: number) => number) => Part}
 */
function thresholdBox(stage, of, back) {
  let shown = NaN;
  function oninput() {
    if (!(Math.abs(back(element.valueAsNumber)) <= 1e30)) return;
    stage.cutoff = shown = back(element.valueAsNumber);
    stage.repaint();
  }
  const element = el("input", { type: "number", step: "any", oninput });
  function paint() {
    if (shown !== stage.cutoff) element.value = String(+of((shown = stage.cutoff)).toPrecision(4));
  }
  return { element, paint };
}

/** @param {number} chance */
const logit = (chance) => Math.log(chance / (1 - chance));

/**
 * It is built when it is first shown, which most visits never need.
 * @type {(stage: Stage, hasControls?: boolean) => Part}
 */
export const evaluation = (stage, hasControls = true) =>
  changing(
    "ml-stack",
    () => [],
    () => [panel(stage, hasControls)],
  );

/** @type {(stage: Stage, hasControls: boolean) => Part} */
function panel(stage, hasControls) {
  const picture = whyPicture(stage, "evaluation", stage.text("tab.evaluation"));
  makeDraggable(stage, /** @type {HTMLCanvasElement} */ (picture.element.querySelector("canvas")));
  const sets = ["held_out", "training"].map((key) => {
    const state = { "data-counted": key, "aria-pressed": () => countedIn(stage) === key };
    return button(stage, () => (stage.counted = key), state, stage.text(`evaluation.${key}`));
  });
  const named = { role: "group", "aria-label": stage.text("evaluation.counted") };
  const atZero = { disabled: () => !stage.cutoff };
  const controls = group(
    "ml-row",
    part("label", {}, stage.text("evaluation.threshold"), thresholdBox(stage, Number, Number)),
    part(
      "label",
      { hidden: () => stage.run.loss.shape !== "logistic" },
      "P",
      thresholdBox(stage, sigmoid, logit),
    ),
    button(stage, () => (stage.cutoff = 0), atZero, stage.text("evaluation.reset")),
    group({ class: "ml-row", ...named, hidden: () => !hasHeldOut(stage.run) }, ...sets),
  );
  return group("ml-stack ml-evaluation", hasControls && controls, picture);
}
