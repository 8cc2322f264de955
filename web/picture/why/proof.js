// Why the perceptron stops: w·u and ‖w‖ are caught between two bounds that cross (Novikoff, 1962).

/** @import { Stage } from "../../core/stage.js" */
/** @import { Point, Premises, Run } from "../../core/types.js" */
/** @import { Area } from "../shapes.js" */
/** @import { WhyDrawing, WhyPicture } from "./index.js" */
import { count } from "../../core/format.js";
import { rowsOf, tally } from "../../core/model.js";
import { row } from "../../core/payload.js";
import { ticks } from "../axes.js";
import { dot } from "../directions.js";
import { fill, line, markers, reversed } from "../shapes.js";
import { roundUp } from "../view.js";
import { cycleOf, cyclePicture } from "./cycle.js";
import { Paper, noPicture, once, sampled, shareOf, short } from "./paper.js";

const ROOMY = 10; // where the bound is more times the count than this, the axes are logarithmic
const MOST_CORNERS = 600;
const MOST_DOTS = 60;
const MOST_SHARED = 2e4; // a larger bound would flatten the other runs' pictures

/** After each update, in steps of η. */
const historyOf = once((/** @type {Run} */ run) => {
  const weights = /** @type {NonNullable<Run["weights"]>} */ (run.iterates ?? run.weights);
  const steps = [...run.updated.keys()].filter((t) => run.updated[t]).map((t) => t + 1);
  const eta = steps.length ? run.totals[steps[0] - 1] : 1;
  const states = [0, ...steps].map((t) => row(weights, t).map((w) => w / eta));
  return {
    ...{ eta, steps, isFromZero: !states[0].some(Boolean) },
    length: states.map((w) => Math.hypot(...w)),
    along: states.map((w) => (run.premises?.u ? dot(w, run.premises.u) : NaN)),
  };
});

/** @param {Point} range Of logarithms. */
function powersOfTen(range) {
  const spacing = Math.ceil((range[1] - range[0]) / 5);
  return ticks(range, spacing, (power) => (power >= 0 && power < 5 ? count : short)(10 ** power));
}

/**
 * A slider's runs share their axes, so that the bounds are seen to move.
 * @type {(stage: Stage, area: Area, em: number) => {paper: Paper, at: (k: number, value: number) => Point, curve: (of: (k: number) => number, last: number) => Point[], last: number, first: number}}
 */
function paperFor(stage, area, em) {
  const { run, show } = stage;
  const { radius } = /** @type {Premises} */ (run.premises);
  const total = Math.max(2, historyOf(run).steps.length);
  const bounded = (show.sweep ? show.runs : [run]).filter(
    (each) => each.bound && (each === run || each.bound < MOST_SHARED),
  );
  const isLog = !!run.bound && (!!show.sweep || run.bound > ROOMY * total);
  const scaled = isLog ? Math.log10 : (/** @type {number} */ value) => value;
  const titles = [stage.text(isLog ? "why.proof.across_log" : "why.proof.across"), ""];
  const bound = Math.max(total, ...bounded.map((each) => each.bound ?? 0));
  const last = isLog ? 3 * bound : 1.15 * (total + (bound - total) * shareOf(stage, 3));
  const least = Math.min(...bounded.map(({ premises }) => premises?.gap ?? radius));
  /** @type {Point[]} */
  const ranges = [
    [isLog ? -0.08 : 0, scaled(last)],
    [isLog ? scaled(least / 1.5) : 0, scaled((isLog ? 2 : 1.12) * Math.sqrt(last) * radius)],
  ];
  const whole = [ticks(ranges[0], Math.max(1, roundUp(last / 7)), count)];
  const paper = Paper.chart(area, em, ranges, titles, isLog ? ranges.map(powersOfTen) : whole);
  /** @type {(k: number, value: number) => Point} */
  const at = (k, value) => paper.view.pixel([scaled(k), scaled(value)]);
  const first = +isLog;
  /** @type {(of: (k: number) => number, last: number) => Point[]} */
  const curve = (of, last) =>
    sampled(0, 1, 60, (share) => {
      const k = isLog ? last ** share : last * share ** 2;
      return at(k, of(k));
    });
  return { paper, at, curve, last, first };
}

/** @type {(stage: Stage, area: Area, em: number, k: number) => Paper} */
function squeeze(stage, area, em, k) {
  const { run } = stage;
  const [{ radius, gap }, history] = [/** @type {Premises} */ (run.premises), historyOf(run)];
  const { paper, at, curve, last, first } = paperFor(stage, area, em);
  const floor = (/** @type {number} */ n) => n * (gap ?? 0);
  const ceiling = (/** @type {number} */ n) => Math.sqrt(n) * radius;

  /** @type {(name: "along" | "length", bound: (k: number) => number, colour: string) => void} */
  function pair(name, bound, colour) {
    const [stride, edge] = [Math.ceil((k + 1) / MOST_CORNERS), curve(bound, last)];
    const ks = sampled(0, k, k || 1, Math.round).filter((n) => n % stride === 0 || n === k);
    const places = ks.filter((n) => n >= first).map((n) => at(n, history[name][n]));
    paper.add(
      line([edge.flat()], { colour, width: em / 9, dash: [7, 6] }),
      line(places.length ? [places.flat()] : [], { colour, width: em / 7, jagged: true }),
      markers("circle", k <= MOST_DOTS ? places.flat() : [], em / 6, { colour }),
      markers("circle", places.at(-1) ?? [], em / 3.5, { colour }),
    );
    const side = name === "along" ? 1 : -1;
    const spots = [42, 38, 46, 34, 50, 28].map((n) => edge[n]);
    paper.name(name === "along" ? "w·u" : "‖w‖", colour, k ? places.slice(-1) : [], 7, side);
    paper.name(stage.text(`why.proof.${name}`), colour, spots, 7, side);
  }

  const closes = run.bound && shareOf(stage, 3) > 0;
  if (run.bound && closes) {
    const [above, below] = [ceiling, floor].map((of) => curve(of, run.bound ?? 0).flat());
    const tip = at(run.bound, floor(run.bound));
    const drop = [...tip, tip[0], paper.view.area.bottom];
    paper.add(
      fill([[...above, ...reversed(below)]], { colour: "ink", opacity: 0.06 }),
      line([drop], { colour: "alert", width: em / 9 }),
      markers("circle", tip, em / 3.5, { colour: "alert" }),
    );
    const foot = /** @type {Point} */ ([tip[0], drop[3] - 1.5 * em]);
    paper.name(`(R/γ)² = ${short(run.bound)}`, "alert", [foot]);
  }
  if (gap && shareOf(stage, 1)) pair("along", floor, "update");
  if (!gap || shareOf(stage, 2)) pair("length", ceiling, "accent");
  return paper;
}

/** @type {(stage: Stage, k: number) => WhyDrawing["words"]} */
function inNumbers(stage, k) {
  const { run, why } = stage;
  const { radius, gap } = /** @type {Premises} */ (run.premises);
  const { along, length, steps, eta } = historyOf(run);
  const numbers = {
    ...{ R: radius, R2: radius ** 2, gap: gap ?? 0, bound: run.bound ?? NaN, eta },
    ...{ along: along[k], length: length[k], floor: k * (gap ?? 0), ceiling: k ** 0.5 * radius },
    ...{ gained: along[k] - along[k - 1], grown: length[k] ** 2 - length[k - 1] ** 2 },
  };
  const values = {
    ...Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, short(value)])),
    ...{ k: count(k), point: k ? rowsOf(run, steps[k - 1])[0] + 1 : 0 },
  };
  const say = (/** @type {string} */ key) => stage.text(`why.proof.${key}`, values);
  const notes = [run.learnsBias && say("bias"), eta !== 1 && say("eta")].filter(Boolean);
  if (!gap) return [say(gap === 0 ? "no_gap" : "tiny_gap"), k > 0 && say("ceiling")];
  return [
    k ? why.built >= 1 && say("gained") : say("premises"),
    k > 0 && why.built >= 2 && say("grown"),
    k > 0 && why.built >= 3 && say("chain"),
    why.built >= 3 && [say("bound"), ...notes].join(" "),
  ];
}

/** @type {WhyPicture} */
export const proof = {
  suits: (run) => run.premises,
  parts: () => 3,
  scenes: ["promises", "squeeze", "narrow", "cycle"],
  draw(stage, area, em) {
    const { run } = stage;
    if (!run.premises) return noPicture(stage, "proof.other_rule");
    if (!run.premises.radius) return noPicture(stage, "proof.no_pull");
    if (run.premises.gap === 0 && cycleOf(run)) return cyclePicture(stage, area, em);
    if (!historyOf(run).isFromZero) return noPicture(stage, "proof.other_start");
    const k = tally(run.updated, stage.stepOf(run));
    const isStill = ["converged", "stalled"].includes(run.status);
    const unending =
      run.premises.gap === 0 && stage.text(isStill ? "why.proof.tied" : "why.proof.no_cycle");
    return {
      groups: squeeze(stage, area, em, k).groups,
      words: [...inNumbers(stage, k), unending],
    };
  },
};
