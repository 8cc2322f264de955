// What a handout prints beside a figure: a step's arithmetic, and each run's measures.

/** @import { Show } from "../core/types.js" */
import { askedRows } from "../core/asking.js";
import { number } from "../core/format.js";
import { className, lexiconOf, stringsOf } from "../core/lexicon.js";
import { boardKeys, confusionAt, confusionName, measureName, reading } from "../core/measures.js";
import { Model, rowsOf } from "../core/model.js";
import { nameOf } from "../core/names.js";
import { solvedRows, workedRows } from "../core/workings.js";
import { staged } from "./figure.js";

const [MOST_WORDS, STRONGEST] = [24, 6];

/**
 * For a run on texts: the words of the step with their weights, and the strongest ones.
 * @type {(show: Show, step: number, phase: number, panels: string[]) => string[][][]}
 */
export function wordTables(show, step, phase, panels) {
  const { stage } = staged(show);
  const [{ runs, run }, focus] = [stage, step + Math.sign(phase)];
  const tables = [];
  if (
    run.words &&
    focus &&
    focus <= run.steps &&
    ["text", "moved"].some((name) => panels.includes(name))
  ) {
    const text = stringsOf(run.words.training.texts)[rowsOf(run, focus)[0]];
    /** @type {(each: typeof run, t: number) => string[]} */
    const weights = (each, t) => {
      const { pieces, bias, score } = lexiconOf(each).read(text, Math.min(t, each.steps), true);
      const own = pieces.filter(({ word }) => word).slice(0, MOST_WORDS);
      return [...own.map(({ weight }) => weight), bias, score].map((value) => number(value, 3));
    };
    const columns = runs.map((each) =>
      weights(each, focus - 1).map((before, k) =>
        phase ? before : `${before} → ${weights(each, focus)[k]}`,
      ),
    );
    const words = lexiconOf(run)
      .read(text, 0)
      .pieces.flatMap(({ word }) => word ?? []);
    const names = [
      ...words.slice(0, MOST_WORDS),
      stage.text("weights.bias"),
      stage.text("topic.score"),
    ];
    tables.push([
      [
        className(run, run.points.y[rowsOf(run, focus)[0]]),
        ...runs.map((each) => nameOf(stage, each)),
      ],
      ...names.map((name, k) => [name, ...columns.map((column) => column[k])]),
    ]);
  }
  for (const each of panels.includes("strongest") ? runs : []) {
    const [lexicon, t] = [lexiconOf(each), Math.min(step, each.steps)];
    const lists = [-1, 1].map((label) =>
      lexicon
        .strongest(label, t, STRONGEST)
        .map((word) => `${lexicon.vocabulary[word]} ${number(lexicon.weight(word, t), 3)}`),
    );
    const heads = [-1, 1].map((label) =>
      stage.text("words.speaks_for", { name: className(each, label) }),
    );
    const length = Math.max(...lists.map((list) => list.length));
    tables.push([heads, ...Array.from({ length }, (_, k) => lists.map((list) => list[k] ?? ""))]);
  }
  return tables;
}

/** @type {(show: Show, step: number) => string[][]} */
export function askedTable(show, step) {
  const { stage } = staged(show);
  return askedRows(stage, new Model(stage.run, Math.min(step, stage.run.steps)));
}

/** @type {(show: Show, step: number, phase: number, measures: string[] | null) => object} */
export function readings(show, step, phase, measures) {
  const { stage } = staged(show);
  stage.timeline.seek(step);
  stage.timeline.phase = phase;
  const { run, runs } = stage;
  const focus = stage.workedStepOf(run);
  const solved = () => (run.solver && stage.isOver ? solvedRows(run) : []);
  const rows = focus ? workedRows(run, focus - 1, phase || undefined) : solved();
  return {
    arithmetic: rows.map((row) => ({ ...row, name: show.text[`topic.${row.topic}`] ?? row.topic })),
    confusion: runs
      .filter((each) => each.confusion)
      .map((each) => [
        [`${nameOf(stage, each)}. ${confusionName(stage, each)}`, ...each.points.labels],
        ...confusionAt(stage, each).map((row, k) => [each.points.labels[k], ...row.map(String)]),
      ]),
    measures: [
      ["", ...runs.map((each) => nameOf(stage, each))],
      ...(measures ?? boardKeys(run)).map((key) => [
        measureName(stage, run, key),
        ...runs.map((each) => reading(stage, each, key)),
      ]),
    ],
  };
}
