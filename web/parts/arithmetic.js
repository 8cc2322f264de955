// The step's arithmetic on screen.

/** @import { Part } from "../core/part.js" */
/** @import { Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Term } from "../core/workings.js" */
import { el, memo, shrinkToFit } from "../core/dom.js";
import { PHASES } from "../core/timeline.js";
import { solvedRows, workedRows } from "../core/workings.js";
import { isViewed } from "../picture/projection.js";
import { withTerms } from "./terms.js";

/** @type {(stage: Stage, run: Run, rows: ReturnType<typeof workedRows>, phase: number) => HTMLElement[]} */
function rowsFor(stage, run, rows, phase) {
  const seen = new Set();
  /** @type {(term: Term) => (Node | string)[]} */
  function written(term) {
    if (typeof term === "string") return withTerms(stage, term, seen, true);
    const [texts, { length }] = [term.flat(), term[0]];
    if (texts.length === 1) return texts;
    const look = {
      class: `ml-vector${length > 1 ? " ml-matrix" : ""}`,
      style: `--columns: ${length}`,
    };
    return [el("span", look, ...texts.map((text) => el("span", {}, text)))];
  }
  return rows.flatMap((row, index) => {
    const { topic } = row;
    const sides = row.sides.map(({ terms, sign, result }) =>
      el(result ? "b" : "span", {}, sign && `${sign} `, ...terms.flatMap(written)),
    );
    const fresh = stage.timeline.detailed && row.phase === phase;
    const repeated = rows[index - 1]?.topic === topic;
    const isLast = !index && stage.isOver && !run.solver;
    const name = repeated ? "" : (stage.show.text[`topic.${isLast ? "last" : topic}`] ?? topic);
    return [
      el("dt", fresh ? "ml-fresh" : "", ...withTerms(stage, name, seen)),
      el("dd", { "data-topic": topic, "data-flowing": isViewed(run) }, ...sides),
    ];
  });
}

/**
 * @param {Stage} stage
 * @returns {Part}
 */
export function arithmetic(stage) {
  const element = el("div", { class: "ml-arithmetic", tabindex: 0 });
  /** @type {(run: Run, step: number, phase: number, ...causes: unknown[]) => void} */
  const write = memo((run, step, phase, ..._causes) => {
    const shown = phase || PHASES;
    const rows = step ? workedRows(run, step - 1, shown) : stage.isOver ? solvedRows(run) : [];
    element.replaceChildren(
      rows.length
        ? el("dl", {}, ...rowsFor(stage, run, rows, shown))
        : el("p", "ml-muted", stage.text("topic.empty")),
    );
    shrinkToFit(element);
  });
  // An update is the longest kind of step, so the type is sized on one beforehand.
  /** @type {(...causes: unknown[]) => void} */
  const refit = memo((..._causes) => {
    element.style.removeProperty("--fit");
    write(stage.run, stage.run.updated.lastIndexOf(1) + 1, 0, "fitting", {});
  });
  function paint() {
    const { run, timeline } = stage;
    refit(run.name, String([run.points.axes, run.points.labels]), stage.room, stage.tab("picture"));
    write(run, stage.workedStepOf(run), timeline.phase, timeline.detailed, stage.isOver);
  }
  return { element, paint: (hurried) => hurried || paint() };
}
