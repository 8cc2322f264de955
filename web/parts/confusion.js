// Which class is taken for which: a confusion matrix for each run, at the playhead.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Run } from "../core/types.js" */
import { el, memo, shrinkToFit } from "../core/dom.js";
import { count } from "../core/format.js";
import { confusionAt, confusionName } from "../core/measures.js";
import { nameOf } from "../core/names.js";
import { group, part } from "../core/part.js";
import { swatch } from "./swatch.js";

const DEEPEST = 40; // percent of the colour, for a whole class

/** @type {(stage: Stage, run: Run, k: number) => HTMLElement} */
function matrix(stage, run, k) {
  const [{ labels }, alone] = [run.points, stage.runs.length === 1];
  /** @type {(scope: string, named: boolean) => (name: string, n: number) => HTMLElement} */
  const heading = (scope, named) => (name, n) =>
    el("th", { scope, title: name, "aria-label": name }, swatch(n), named && name);
  const rows = confusionAt(stage, run).map((counts, own) => {
    const total = counts.reduce((sum, each) => sum + each) || 1;
    const cells = counts.map((found, said) => {
      const share = DEEPEST * Math.sqrt(found / total);
      const tint = `var(--ml-${said === own ? "update" : "alert"}) ${share}%`;
      const style = `background: color-mix(in srgb, ${tint}, transparent)`;
      return el("td", { style, class: found ? "" : "ml-muted" }, count(found));
    });
    return el("tr", {}, heading("row", k === 0)(labels[own], own), ...cells);
  });
  const top = el("tr", {}, el("td"), ...labels.map(heading("col", alone && labels.length <= 5)));
  return el(
    "table",
    {},
    !alone && el("caption", { style: `color: var(--ml-run${k})` }, nameOf(stage, run)),
    el("thead", {}, top),
    el("tbody", {}, ...rows),
  );
}

/** @type {(stage: Stage) => Part} */
export function confusion(stage) {
  const element = el("div", { class: "ml-confusion", tabindex: 0 });
  const write = memo((/** @type {unknown[]} */ ..._causes) => {
    const runs = stage.runs.filter((run) => run.confusion);
    element.replaceChildren(...runs.map((run, k) => matrix(stage, run, k)));
    element.style.removeProperty("--fit");
    shrinkToFit(element);
  });
  /** @type {Part["paint"]} */
  const paint = (hurried) =>
    hurried ||
    write(stage.show.runs, stage.run, stage.timeline.step, stage.room, stage.tab("detail"));
  const words = part("p", "ml-facts", () => confusionName(stage, stage.run));
  return group("ml-stack", words, { element, paint });
}
