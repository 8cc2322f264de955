// All that a layer may know: one run, as it stands at the playhead.

/** @import { Points, Run } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { View } from "./view.js" */
import { clamp } from "../core/format.js";
import { Model } from "../core/model.js";
import { Levels } from "./levels.js";
import { projectionOf } from "./projection.js";

/**
 * @typedef {object} Drawing
 * @property {boolean} [sketching] Points are being drawn, so the last step would be in the way.
 * @property {Points | null} [draft] Newer points, on their way to be trained on.
 */

const MOST_LABELLED_POINTS = 100;
const LEAST_LABELLED_EMS = 11;
const [LINGERING, FADES] = [100, 8]; // a stream's point goes in so many steps, by so many shades

export class Moment {
  #view;
  /** @type {Levels | undefined} */
  #levels;

  /**
   * @param {Stage} stage
   * @param {Run} run
   * @param {View} view
   * @param {Drawing} [drawing]
   */
  constructor(stage, run, view, { sketching = false, draft = null } = {}) {
    this.stage = stage;
    this.run = run;
    this.#view = view;
    this.model = stage.modelOf(run);
    /** The step whose sample is in focus, counting from 1; 0 if there is none. */
    this.focus = stage.focusOf(run);
    this.phase = stage.timeline.phase;
    /** The model before this step, if the step is an update. */
    this.before =
      !this.phase && run.updated[this.focus - 1] ? new Model(run, this.focus - 1) : null;
    /** Whether it is the only run on screen, and whether it shares its plane. */
    this.solo = stage.runs.length === 1;
    this.overlaid = stage.show.layout === "overlay" && !this.solo;
    /** The model whose line is drawn faintly: without the flipped labels, or before the update. */
    this.previous = run.original ? stage.modelOf(run.original) : this.overlaid ? null : this.before;
    this.cutoff = this.solo && !run.multiclass ? stage.cutoff : 0;
    this.colour = this.solo ? "ink" : `run${stage.runs.indexOf(run)}`;
    this.sketching = sketching;
    this.points = draft ?? run.points;
    this.projection = projectionOf(this.model);
    /** Where the run's points stand in the picture. */
    this.X = this.projection.X;
    /** How many points have come. Only a stream keeps some back. */
    this.arrived = run.stream && !sketching ? Math.max(this.focus, this.model.step) : Infinity;
    const total = this.points.y.length;
    const [side, n] = [
      Math.min(view.width, view.height),
      run.stream ? Math.min(total, LINGERING) : total,
    ];
    const largest = Math.max(4, side / (n > 30 ? 80 : 58));
    /** Of a point. */
    this.radius = Math.round(2 * clamp(side / 8 / Math.sqrt(n), 1.5, largest)) / 2;
    const hasRoom = n <= MOST_LABELLED_POINTS && side >= LEAST_LABELLED_EMS * view.em;
    /** Whether its marks are named on the picture, and not in the legend. */
    this.labelled = this.solo && hasRoom && !sketching && stage.shows("labels");
  }

  /**
   * How strongly point i is drawn: in a stream, the old ones fade.
   * @param {number} i
   */
  strength(i) {
    const age = (this.arrived - 1 - i) / LINGERING;
    if (age === Infinity) return 1;
    return age < 0 || age >= 1 ? 0 : (Math.ceil(FADES * (1 - age)) / FADES) ** 2;
  }

  /** The model's boundary and band, which are dear if they are curved. */
  get levels() {
    return (this.#levels ??= new Levels(this.model, this.#view, this.cutoff));
  }

  /**
   * The words of a mark in the legend.
   * @param {string} key
   * @param {Record<string, string>} [values]
   */
  legend(key, values) {
    return this.stage.text(`legend.${key}`, values);
  }
}
