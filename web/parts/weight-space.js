// Weight space, or the weights as bars, and the words that say what is there.

/** @import { Stage } from "../core/stage.js" */
import { Sheet } from "../canvas.js";
import { memo } from "../core/dom.js";
import { number } from "../core/format.js";
import { group, part } from "../core/part.js";
import { bars, hasBars } from "../picture/bars.js";
import { MOST_POINTS } from "../picture/weights/contours.js";
import { everything, weightGroups } from "../picture/weights/index.js";
import { penaltyOf } from "../picture/weights/penalty.js";
import { Board } from "./board.js";
import { explained } from "./terms.js";

const FEW = 7; // features whose bars need no more room than the curves

/** @param {Stage} stage */
function caption(stage) {
  const { weights, bias, gaussian, points, online, keeps, band } = stage.run;
  if (!weights) return stage.text(keeps ? "weights.votes" : "weights.none");
  return [
    bias && stage.text("weights.slice", { b: number(weights[3 * stage.stepOf(stage.run) + 2]) }),
    stage.text(`weights.${penaltyOf(stage.run) || "contours"}`),
    online && stage.text(band.kind === "fit" ? "weights.fit" : "weights.sample"),
    gaussian && stage.text("weights.ellipse"),
    points.y.length > MOST_POINTS && stage.text("weights.sampled", { count: MOST_POINTS }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Stage} stage */
function weightBars(stage) {
  const sheet = new Sheet(stage);
  Object.assign(sheet.canvas, { role: "img", ariaLabel: stage.text("tab.bars") });
  let drawn = Infinity;
  function paint() {
    const { run, font } = stage;
    sheet.element.toggleAttribute("hidden", !run.weights && !run.iterates);
    if (!sheet.hasRoom || sheet.element.hidden) return;
    const area = { left: 0, top: 0, right: sheet.width, bottom: sheet.height };
    const { shapes, features } = bars(stage, run, area, font.size);
    drawn = features;
    sheet.show([{ key: "bars", shapes }]);
  }
  function words() {
    const { weights, iterates, points, multiclass } = stage.run;
    if (!weights && !iterates) return stage.text("weights.none");
    const [[negative, positive], total] = [points.labels, points.axes.length];
    return [
      !weights && stage.text("weights.newest"),
      stage.text(multiclass ? "weights.classes" : "weights.bars", { negative, positive }),
      drawn < total && stage.text("weights.largest", { count: drawn, total }),
    ]
      .filter(Boolean)
      .join(" ");
  }
  const look = () => (stage.run.points.axes.length > FEW ? "ml-stack" : "ml-stack ml-few-bars");
  return group({ class: look }, { element: sheet.element, paint }, part("p", "ml-facts", words));
}

/** @param {Stage} stage */
export function weightSpace(stage) {
  if (hasBars(stage.run)) return weightBars(stage);
  const [board, boxOf] = [new Board(stage, "weights", stage.text("tab.weights")), memo(everything)];
  function paint() {
    const { run } = stage;
    board.element.toggleAttribute("hidden", !run.weights);
    if (!run.weights) return;
    board.draw(boxOf(run), ["w₁", "w₂"], (view) => weightGroups(board.composer, stage, run, view));
  }
  const words = part(
    "p",
    "ml-facts",
    explained(stage, () => caption(stage)),
  );
  return group("ml-weights", { element: board.element, paint }, words);
}
