// Weight space: the path of (w₁, w₂) over the loss, in the slice at the present bias.

/** @import { Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el, memo, setText } from "../core/dom.js";
import { number } from "../core/format.js";
import { MOST_POINTS } from "../picture/weights/contours.js";
import { everything, weightGroups } from "../picture/weights/index.js";
import { Board } from "./board.js";

export class WeightSpace {
  #caption = el("p", "ml-facts");
  #everything = memo(everything);

  /**
   * @param {Stage} stage
   * @param {() => Run} [runOf]
   */
  constructor(stage, runOf = () => stage.run) {
    this.stage = stage;
    this.runOf = runOf;
    this.board = new Board(stage, "weights", stage.text("tab.weights"));
    this.element = el("div", "ml-weights", this.board.element, this.#caption);
  }

  paint() {
    const { stage, board } = this;
    const run = this.runOf();
    board.element.hidden = !run.weights;
    if (!stage.hurried) setText(this.#caption, this.#describe(run, stage.stepOf(run)));
    if (!run.weights) return;
    board.draw(this.#everything(run), ["w₁", "w₂"], (view) =>
      weightGroups(board.composer, stage, run, view),
    );
  }

  /**
   * @param {Run} run
   * @param {number} step
   */
  #describe({ weights, bias, gaussian, points, online }, step) {
    const { stage } = this;
    if (!weights) return stage.text("weights.none");
    return [
      bias && stage.text("weights.slice", { b: number(weights[3 * step + 2]) }),
      stage.text("weights.contours"),
      online && stage.text("weights.sample"),
      gaussian && stage.text("weights.ellipse"),
      points.y.length > MOST_POINTS && stage.text("weights.sampled", { count: MOST_POINTS }),
    ]
      .filter(Boolean)
      .join(" ");
  }
}
