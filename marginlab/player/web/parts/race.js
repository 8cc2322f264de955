// Several learners on the same samples: their titles, shared curves and scoreboard.

/** @import { Run, Part } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el, memo, setText } from "../core/dom.js";
import { label } from "../core/format.js";
import { groupBy } from "../core/group-by.js";
import { brief, isInFeatureSpace, measureName, reading, thinning } from "../core/measures.js";
import { rowsOf } from "../core/model.js";
import { detailOf, nameOf } from "../core/names.js";
import { racePlots, sharedSeries } from "../picture/plots.js";
import { timeCharts } from "./curves.js";

/**
 * @param {Stage} stage
 * @param {number} k
 * @returns {Part}
 */
export function title(stage, k) {
  const [name, detail] = [el("b", { style: `color: var(--ml-run${k})` }), el("span", "ml-muted")];
  const element = el("p", "ml-title", name, " ", detail);
  function paint() {
    const run = stage.runs[k];
    setText(name, run.name);
    setText(detail, detailOf(stage, run));
    element.title = `${run.name} ${run.settings}\n${run.ending}`;
  }
  return { element, paint };
}

/** @param {Stage} stage */
export function errorCurves(stage) {
  return timeCharts(
    stage,
    () => stage.show,
    () => racePlots(stage),
  );
}

/**
 * Only runs that measure the very same loss share an axis.
 * @param {Stage} stage
 */
export function lossCurves(stage) {
  /** @type {(run: Run, k: number) => string} */
  const kindOf = ({ band, loss, online }, k) => {
    const penalty = loss.l1 || loss.l2 ? [loss.l1, loss.l2, loss.penalise_bias] : [];
    return band.power || !online
      ? `own ${k}`
      : String([loss.shape, band.negative, band.positive, penalty]);
  };
  return timeCharts(
    stage,
    () => stage.show,
    () =>
      [...groupBy(stage.runs, kindOf).values()].map((runs) => ({
        title: runs.length > 1 ? stage.text("curve.loss") : nameOf(stage, runs[0]),
        series: sharedSeries(stage, runs, "objective"),
        format: brief,
      })),
  );
}

/** @param {Stage} stage */
export function verdicts(stage) {
  const live = stage.runs.filter((run) => stage.focusOf(run));
  const { step } = stage.timeline;
  if (!live.length) return stage.text(stage.show.flipped ? "board.start" : "sentence.start");
  const [i] = rowsOf(live[0], step);
  const wrong = live.filter((run) => run.mistakes[step - 1]);
  const key =
    wrong.length === 0 ? "agree" : wrong.length === live.length ? "all_wrong" : "disagree";
  const names = wrong.map((run) => nameOf(stage, run)).join(" · ");
  return stage.text(`board.${key}`, { point: i + 1, label: label(live[0].points.y[i]), names });
}

/**
 * @param {Stage} stage
 * @returns {Part}
 */
export function scoreboard(stage) {
  const element = el("table", "ml-scoreboard");
  /** @type {(run: Run, key: string) => string} */
  const read = (run, key) => (isInFeatureSpace(run, key) ? "–" : reading(stage, run, key));
  const write = memo((/** @type {Run[]} */ runs, /** @type {number} */ _step) => {
    const error = runs[0].curves.held_out ? "held_out" : "error";
    const keys = [
      "mistakes",
      "updates",
      "width",
      "gap",
      error,
      "recall_positive",
      "recall_negative",
    ];
    const heads = keys.map((key) => {
      const title = stage.show.text[`measure.${key}_help`];
      const name = isInFeatureSpace(runs[0], key)
        ? stage.text(`measure.${key}`)
        : measureName(stage, runs[0], key);
      return el("th", { scope: "col", title }, name.replace(" ", "\n"));
    });
    const rows = runs.map((run, k) => {
      const cells = keys.map((key) => {
        const { original } = run;
        const was =
          key === error && original && stage.text("board.was", { value: read(original, key) });
        return el(
          "td",
          { "data-column": key },
          read(run, key),
          was && el("small", "ml-muted", ` ${was}`),
        );
      });
      const name = nameOf(stage, run);
      return el(
        "tr",
        {},
        el("th", { scope: "row", title: run.settings, style: `color: var(--ml-run${k})` }, name),
        ...cells,
      );
    });
    const thinned = thinning(stage);
    element.replaceChildren(
      ...(thinned ? [el("caption", {}, thinned)] : []),
      el(
        "thead",
        {},
        el("tr", {}, el("th", { scope: "col" }, stage.text("board.learner")), ...heads),
      ),
      el("tbody", {}, ...rows),
    );
  });
  return { element, paint: () => stage.hurried || write(stage.runs, stage.timeline.step) };
}
