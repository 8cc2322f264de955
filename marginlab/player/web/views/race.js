// Several learners on the same samples: their titles, shared curves and scoreboard.

/** @import { Run, View } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Series } from "./chart.js" */
import { el, memo, setText } from "../core/dom.js";
import { count, label, percent } from "../core/format.js";
import { groupBy } from "../core/group-by.js";
import { curveAt, rowsOf, tally } from "../core/model.js";
import { brief, seriesOf, timeCharts } from "./curves.js";

/**
 * Two runs of one learner go by their settings too.
 * @param {Stage} stage
 * @param {Run} run
 */
function nameOf({ runs }, run) {
  const twins = runs.some((other) => other !== run && other.name === run.name);
  return twins ? `${run.name}, ${run.settings}` : run.name;
}

/**
 * @param {Stage} stage
 * @param {number} k
 * @returns {View}
 */
export function title(stage, k) {
  const [name, detail] = [el("b", { style: `color: var(--ml-run${k})` }), el("span", "ml-muted")];
  const element = el("p", "ml-title", name, " ", detail);
  function paint() {
    const run = stage.runs[k];
    setText(name, run.name);
    setText(detail, run.finished ? stage.text("board.finished") : run.settings);
    element.title = `${run.name} ${run.settings}\n${run.ending}`;
  }
  return { element, paint };
}

/**
 * @param {Stage} stage
 * @param {Run[]} runs
 * @param {string} curve
 * @returns {Series[]}
 */
function sharedSeries(stage, runs, curve) {
  return runs.flatMap((run) => {
    const colour = `run${stage.runs.indexOf(run)}`;
    const before = run.original ? seriesOf(run.original, curve, colour) : [];
    return [
      ...before.map((series) => ({ ...series, dashed: true })),
      ...seriesOf(run, curve, colour, ""),
    ];
  });
}

/** @param {Stage} stage */
export function errorCurves(stage) {
  const titles = { error: "curve.training_error", held_out: "curve.held_out_error" };
  return timeCharts(
    stage,
    () => stage.show,
    () =>
      Object.entries(titles)
        .map(([curve, key]) => ({
          title: stage.text(key),
          series: sharedSeries(stage, stage.runs, curve),
          format: percent,
        }))
        .filter((plot) => plot.series.length),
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
        title: runs.length > 1 ? stage.text("curve.loss") : runs[0].name,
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
 * @returns {View}
 */
export function scoreboard(stage) {
  const element = el("table", "ml-scoreboard");
  /** @type {(curve: string, format: (value: number) => string) => (run: Run) => string} */
  const measured = (curve, format) => (run) => format(curveAt(run, curve, stage.stepOf(run)));
  /** @type {(flags: "mistakes" | "updated") => (run: Run) => string} */
  const counted = (flags) => (run) =>
    run.online ? count(tally(run[flags], stage.stepOf(run))) : "–";
  const write = memo((/** @type {Run[]} */ runs, /** @type {number} */ _step) => {
    const error = runs[0].curves.held_out ? "held_out" : "error";
    const columns = Object.entries({
      mistakes: counted("mistakes"),
      updates: counted("updated"),
      gap: measured("gap", brief),
      [error]: measured(error, percent),
      recall_positive: measured("recall_positive", percent),
      recall_negative: measured("recall_negative", percent),
    });
    const heads = ["learner", ...columns.map(([key]) => key)];
    const rows = runs.map((run, k) => {
      const cells = columns.map(([key, read]) => {
        const was =
          key === error && run.original && stage.text("board.was", { value: read(run.original) });
        return el(
          "td",
          { "data-column": key },
          read(run),
          was && el("small", "ml-muted", ` ${was}`),
        );
      });
      const name = nameOf(stage, run);
      return el(
        "tr",
        {},
        el("th", { scope: "row", title: name, style: `color: var(--ml-run${k})` }, name),
        ...cells,
      );
    });
    element.replaceChildren(
      el(
        "thead",
        {},
        el("tr", {}, ...heads.map((key) => el("th", { scope: "col" }, stage.text(`board.${key}`)))),
      ),
      el("tbody", {}, ...rows),
    );
  });
  return { element, paint: () => stage.hurried || write(stage.runs, stage.timeline.step) };
}
