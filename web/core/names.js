// How runs and steps are named, on screen and in figures.

/** @import { Run } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { count } from "./format.js";

/**
 * A run's settings: those that tell it from other runs of the same learner, and the rest.
 * @param {{runs: Run[]}} stage
 * @param {Run} run
 */
function settingsOf({ runs }, run) {
  const listed = (/** @type {Run} */ { settings }) => (settings ? settings.split(", ") : []);
  const twins = runs.filter((other) => other.name === run.name).map(listed);
  const isShared = (/** @type {string} */ one) => twins.every((twin) => twin.includes(one));
  const all = listed(run);
  return { telling: all.filter((one) => !isShared(one)), shared: all.filter(isShared) };
}

/**
 * Two runs of one learner go by what differs between them; if nothing does, by their places.
 * @param {{runs: Run[]}} stage
 * @param {Run} run
 */
export function nameOf(stage, run) {
  const { runs } = stage;
  const name = [run.name, ...settingsOf(stage, run).telling].join(", ");
  const alike = runs.filter((other) => other.name === run.name && other.settings === run.settings);
  return alike.length > 1 ? `${runs.indexOf(run) + 1} · ${name}` : name;
}

/**
 * What follows a run's name above its plane.
 * @param {Stage} stage
 * @param {Run} run
 */
export function detailOf(stage, run) {
  const { telling, shared } = settingsOf(stage, run);
  const state = stage.text(run.status === "optimal" ? "board.finished" : "board.unfinished");
  return [...telling, ...(run.finished ? [state] : []), ...shared].join(", ");
}

/** @param {Stage} stage */
export function position(stage) {
  const { step, steps } = stage.timeline;
  const run = stage.runs.find((each) => each.online) ?? stage.run;
  const where = stage.text("position", { step: count(step), steps: count(steps) });
  const pass = Math.max(1, Math.ceil(step / run.points.y.length));
  return run.online ? `${where} · ${stage.text("pass", { pass })}` : where;
}
