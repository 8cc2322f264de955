// Ask the model: a box for a point, and the arithmetic of its answer.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
import { askedAxes, askedRows, numbersIn } from "../core/asking.js";
import { el, memo, shrinkToFit } from "../core/dom.js";
import { abridged } from "../core/format.js";
import { Model } from "../core/model.js";
import { group } from "../core/part.js";
import { isMoving } from "../picture/projection.js";

const MOST_NAMES = 5;

/** @type {(stage: Stage) => Part} */
function pointBox(stage) {
  const oninput = () => ((stage.point = numbersIn(element.value)), stage.repaint());
  const element = el("input", { type: "text", class: "ml-asking", maxlength: 20_000, oninput });
  function paint() {
    const names = abridged([...askedAxes(stage.run)], MOST_NAMES, "…").join(", ");
    element.placeholder = element.ariaLabel = stage.text("ask.box", { names });
    if (String(numbersIn(element.value)) !== String(stage.point))
      element.value = stage.point.join(", ");
  }
  return { element, paint };
}

/** @type {(stage: Stage) => Part} */
export function askPoint(stage) {
  const [box, element] = [pointBox(stage), el("div", { class: "ml-answered", tabindex: 0 })];
  const write = memo((/** @type {string} */ typed, /** @type {unknown[]} */ ..._causes) => {
    const { run } = stage;
    const rows = askedRows(stage, new Model(run, stage.stepOf(run)));
    const lines = rows.flatMap(([name, text]) => [el("dt", {}, name), el("dd", {}, text)]);
    const key = typed.trim() ? "count" : isMoving(run) ? "empty_typed" : "empty";
    const hint = stage.text(`ask.${key}`, { count: askedAxes(run).length });
    element.replaceChildren(rows.length ? el("dl", {}, ...lines) : el("p", "ml-facts", hint));
    element.style.removeProperty("--fit");
    shrinkToFit(element);
  });
  /** @param {boolean} hurried */
  function paint(hurried) {
    const [{ value }, { run, timeline, cutoff, room }] = [
      /** @type {HTMLInputElement} */ (box.element),
      stage,
    ];
    if (!hurried) write(value, run, timeline.step, cutoff, room);
  }
  return group("ml-stack ml-ask", box, { element, paint });
}
