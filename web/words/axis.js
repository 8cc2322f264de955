// The texts along the score axis. A click on one opens it.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run, Texts } from "../core/types.js" */
import { Sheet } from "../canvas.js";
import { count } from "../core/format.js";
import { stringsOf, textsOf } from "../core/lexicon.js";
import { group, part } from "../core/part.js";
import { MOST_TEXTS, hasMargin, scoreAxis } from "../picture/score-axis.js";
import { askFor } from "./card.js";

/** @type {(stage: Stage, runOf: () => Run) => Part} */
export function textsByScore(stage, runOf) {
  const sheet = new Sheet(stage);
  const { canvas } = sheet;
  Object.assign(canvas, { role: "img", ariaLabel: stage.text("tab.axis") });
  /** @type {ReturnType<typeof scoreAxis> | undefined} */
  let drawn;
  function paint() {
    if (!sheet.hasRoom) return;
    const area = { left: 1, top: 1, right: sheet.width - 1, bottom: sheet.height };
    drawn = scoreAxis(stage, runOf(), area, stage.font.size);
    sheet.show([{ key: "texts", shapes: drawn.shapes }]);
  }
  /** @param {MouseEvent} event */
  function textAt({ offsetX, offsetY }) {
    const i = drawn?.rows[drawn.view.pointAt(drawn.X, [offsetX, offsetY], 9)] ?? -1;
    return stringsOf(/** @type {Texts} */ (textsOf(runOf())).texts)[i] ?? "";
  }
  canvas.onmousemove = (event) => (canvas.title = textAt(event).slice(0, 300));
  canvas.onclick = (event) => textAt(event) && askFor(stage, textAt(event));
  function words() {
    const total = runOf().points.y.length;
    const values = {
      count: count(MOST_TEXTS),
      total: count(total),
      inside: count(drawn?.inside ?? 0),
    };
    const inside = hasMargin(runOf()) ? stage.text("words.inside", values) : "";
    return `${stage.text(total > MOST_TEXTS ? "words.axis_some" : "words.axis", values)} ${inside}`;
  }
  return group(
    "ml-stack ml-score-axis",
    { element: sheet.element, paint },
    part("p", "ml-facts", words),
  );
}
