// How the parts are put together for each kind of show.

/** @import { Child, Part } from "./core/part.js" */
/** @import { Stage } from "./core/stage.js" */
import { thinning } from "./core/measures.js";
import { group, part } from "./core/part.js";
import { raceSentence } from "./core/verdicts.js";
import { arithmetic } from "./parts/arithmetic.js";
import { askPoint } from "./parts/ask.js";
import { code, editableCode } from "./parts/code.js";
import { confusion } from "./parts/confusion.js";
import { curves } from "./parts/curves.js";
import { drawButton, drawingTools } from "./parts/drawing.js";
import { evaluation } from "./parts/evaluation.js";
import { facts } from "./parts/facts.js";
import { heading } from "./parts/heading.js";
import { legend } from "./parts/legend.js";
import { Plane } from "./parts/plane.js";
import { scoreboard, title } from "./parts/race.js";
import { ending, sentence } from "./parts/sentence.js";
import { stepTable } from "./parts/step-table.js";
import { sweepCharts, sweepSlider } from "./parts/sweep.js";
import { tabs } from "./parts/tabs.js";
import { phases } from "./parts/transport.js";
import { weightSpace } from "./parts/weight-space.js";
import { welcome } from "./parts/welcome.js";
import { whyTab } from "./parts/why.js";
import { lossPlots, racePlots, runPlots } from "./picture/plots.js";
import { WORD_PARTS } from "./words/index.js";

/**
 * A picture with its legend, and with the means to draw on it where the show allows that.
 * @param {Stage} stage
 * @param {Part} picture
 * @param {Part[]} below
 */
function framed(stage, picture, ...below) {
  if (stage.show.setting) return group("ml-left", heading(stage), picture, ...below);
  if (!stage.show.drawable) return group("ml-left", picture, ...below);
  const foot = group("ml-foot", ...below, drawButton(stage));
  return group("ml-left", drawingTools(stage), picture, foot);
}

/**
 * The sentence about this step.
 * @param {Stage} stage
 */
export function said(stage) {
  if (stage.show.layout === "blank") return sentence(stage, () => stage.show.message ?? "");
  return sentence(stage, stage.runs.length > 1 ? () => raceSentence(stage) : undefined);
}

/**
 * Where it would otherwise be scrolled out of view, the sentence travels with the buttons.
 * @param {Stage} stage
 */
export const isDocked = ({ form, low, show }) =>
  form === "column" || (show.layout === "side" && low);

/** @type {(stage: Stage, ...parts: Child[]) => Part} */
const right = (stage, ...parts) => group("ml-right", !isDocked(stage) && said(stage), ...parts);

/** @param {Stage} stage */
const workings = (stage) => ({ arithmetic: arithmetic(stage), code: code(stage) });

/**
 * Many classes have a confusion matrix where two have their recalls.
 * @type {(stage: Stage) => Record<string, Part>}
 */
const matrices = (stage) => (stage.run.multiclass ? { confusion: confusion(stage) } : {});

/**
 * One plane with every run on it.
 * @param {Stage} stage
 */
function onePlane(stage) {
  const plane = new Plane(stage);
  const status = group("ml-status", plane.note, stage.runs.length === 1 && ending(stage));
  return framed(stage, plane, group("ml-key", legend(stage, [plane]), status));
}

/**
 * A plane for each run.
 * @param {Stage} stage
 */
function manyPlanes(stage) {
  const planes = stage.runs.map((_, k) => new Plane(stage, () => [stage.runs[k]]));
  const titled = planes.map((plane, k) => group("ml-stack", title(stage, k), plane, plane.note));
  return framed(stage, group("ml-planes", ...titled), legend(stage, planes));
}

/** @param {Stage} stage */
function standings(stage) {
  const charts = {
    errors: curves(stage, racePlots),
    losses: curves(stage, lossPlots),
    ...matrices(stage),
  };
  const board = group("ml-board", scoreboard(stage));
  if (stage.form !== "wide") return right(stage, tabs(stage, "race", { board, ...charts }));
  return group("ml-right", group("ml-standings", said(stage), board), tabs(stage, "race", charts));
}

/**
 * Where the form is not wide, the panels of each take turns.
 * @type {Record<string, (stage: Stage) => Child[]>}
 */
export const LAYOUTS = {
  single(stage) {
    const pictures = {
      curves: group("ml-stack", curves(stage, runPlots), facts(stage)),
      weights: weightSpace(stage),
      ...matrices(stage),
      ...(!stage.run.multiclass && { evaluation: evaluation(stage) }),
      why: whyTab(stage),
    };
    const detail = {
      arithmetic: arithmetic(stage),
      code: editableCode(stage),
      ask: askPoint(stage),
    };
    const panels =
      stage.form === "wide"
        ? [tabs(stage, "picture", pictures), tabs(stage, "detail", detail, phases(stage))]
        : [tabs(stage, "detail", { ...pictures, ...detail }, phases(stage))];
    const [hello, rest] = [welcome(stage), right(stage, ...panels)];
    if (stage.form === "column") return [hello, onePlane(stage), rest];
    return [onePlane(stage), group("ml-stack", hello, rest)];
  },
  steps(stage) {
    const [table, detail] = [stepTable(stage), workings(stage)];
    const panels =
      stage.form === "wide"
        ? [table, tabs(stage, "detail", detail, phases(stage))]
        : [tabs(stage, "homework", { table, ...detail }, phases(stage))];
    return [onePlane(stage), group("ml-right", ...panels)];
  },
  words(stage) {
    const isRace = stage.runs.length > 1;
    const made = (/** @type {string[]} */ ...names) =>
      Object.fromEntries(names.map((name) => [name, WORD_PARTS[name](stage)]));
    const lenses = made("strongest", "ask", "word", "wrong", ...(isRace ? ["axis"] : []));
    if (!isRace) lenses.evaluation = evaluation(stage);
    const measured = part("p", "ml-facts", () => thinning(stage));
    const charts = {
      curves: group("ml-stack", curves(stage, isRace ? racePlots : runPlots), measured),
    };
    const details = isRace
      ? { board: group("ml-board", scoreboard(stage)), ...charts }
      : { ...charts, ...workings(stage) };
    const panels =
      stage.form === "wide"
        ? [tabs(stage, "lens", lenses), tabs(stage, "run", details, phases(stage))]
        : [tabs(stage, "lens", { ...lenses, ...details }, phases(stage))];
    const step = Object.values(made("text", "moved", ...(isRace ? [] : ["axis"])));
    const [top, end] = [!!stage.show.setting && heading(stage), !isRace && ending(stage)];
    return [group("ml-left", top, ...step, end), right(stage, ...panels)];
  },
  blank(stage) {
    const plane = new Plane(stage);
    return [framed(stage, plane, legend(stage, [plane])), right(stage)];
  },
  side: (stage) => [manyPlanes(stage), standings(stage)],
  overlay: (stage) => [onePlane(stage), standings(stage)],
  sweep: (stage) => [
    onePlane(stage),
    group("ml-right", sweepSlider(stage), sweepCharts(stage, "", true)),
  ],
};
