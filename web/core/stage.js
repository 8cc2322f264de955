// What the parts of one player share: the show, the playhead, and the reader's choices.

/** @import { Box, Palette, Run, Show, Viewpoint } from "./types.js" */
import { OPTIONAL } from "../picture/plane.js";
import { WHY_PICTURES, suitedTo } from "../picture/why/index.js";
import { Eased } from "./easing.js";
import { fill } from "./format.js";
import { Model, spanOf } from "./model.js";
import { preferred } from "./preferences.js";
import { WhyState } from "./why.js";
import { Timeline } from "./timeline.js";

export class Stage {
  /** @type {Show} */
  show = /** @type {any} */ (null);
  /** @type {Palette} */
  palette = {};
  /** Changes whenever text has to be fitted again: on a resize, or when a font arrives. */
  room = "";
  font = { size: 16, family: "sans-serif" };
  /**
   * How much room there is: for panels side by side, for one at a time, or for one column.
   * @type {"wide" | "tight" | "column"}
   */
  form = "wide";
  /** Whether the window is as low as a phone on its side. */
  low = false;
  /** Whether the reader has a finger, and no mouse. */
  touch = false;
  /**
   * Those that the reader has switched.
   * @type {Record<string, boolean>}
   */
  layers = {};
  /**
   * Where the reader has zoomed to, by picture. Planes share one, so their zoom is linked.
   * @type {Record<string, Box | undefined>}
   */
  cameras = {};
  /** The run that a sweep's slider is on. */
  chosen = 0;
  sliding = false;
  /** Moves that slider for a deck. */
  dial = new Eased(0);
  why = new WhyState();
  /** What the reader has asked a run on texts about. */
  asked = { text: "", word: "" };
  /** The threshold, from which a score predicts +1, and the points that are evaluated with it. */
  cutoff = 0;
  counted = "held_out";
  /** @type {number[]} The point that the model is asked about, in the data's own units. */
  point = [];
  timeline = new Timeline(() => this.repaint());
  /** Set by the player. */
  repaint = () => {};
  paintNow = () => {};
  /**
   * Tells the host, if there is one, of a change that needs new runs.
   * @type {(event: string, value: any, ended?: boolean) => void}
   */
  send = () => {};
  /** @type {((task: import("../coding/workbench.js").Task) => unknown) | undefined} Opens code for editing, if the host can. */
  edit;
  /** Whether the visit began with no link, so that further buttons wait behind More. */
  isNewcomer = false;
  /** Whether the show is older than something that was sent. */
  awaiting = false;
  /** @type {string[]} The panels that an address has opened, whatever the reader prefers. */
  panels = [];
  /** @type {Record<string, string[]>} The panels in each row of tabs that is on screen. */
  rows = {};

  /** @param {Show} show */
  load(show) {
    const previous = this.show;
    this.show = show;
    if (show.frame !== previous?.frame) this.cameras = {};
    // The reply to one release of the slider must not pull it back during the next drag.
    if (show.sweep && !this.sliding && !this.awaiting) this.chosen = show.sweep.chosen;
    this.chosen = Math.min(this.chosen, show.runs.length - 1);
    const played = this.runs.filter((run) => !run.finished);
    const openEnded = [...played, ...(previous?.runs ?? [])].some((run) => run.openEnded);
    this.timeline.resize(Math.max(0, ...played.map(spanOf)), openEnded || !!show.sweep);
    // A short first run goes slowly enough to be followed.
    this.timeline.usualRate = show.welcome && this.timeline.steps <= 60 ? 2 : 5;
    if (show.layout === "single") this.#followWhy(previous);
  }

  /**
   * A new lift opens its why picture. One that the run has outgrown gives way.
   * @param {Show | null} [previous]
   */
  #followWhy(previous) {
    const { show, run, why } = this;
    const isNewLift = previous && run.lift && run.lift.name !== previous.runs[0]?.lift?.name;
    if (isNewLift && run.weights && run.points.axes.length === 3) this.openWhy("lift");
    const suited = why.key && show.layout === "single" ? suitedTo(run) : [];
    if (why.key && !suited.includes(why.key)) why.key = suited[0] ?? "";
  }

  /**
   * Opens a why picture, and builds it up part by part.
   * @param {string} key
   */
  openWhy(key) {
    this.why.key = key;
    this.why.build(Infinity, WHY_PICTURES[key].parts(this), key === "lift" ? 0 : 1);
  }

  /** @param {number} index Of a sweep's runs. */
  choose(index) {
    this.chosen = index;
    this.timeline.resize(this.run.steps, true);
  }

  /** Moves on to the present. Returns whether more frames are needed. */
  tick() {
    const wasSliding = this.dial.isMoving;
    const moving = [this.timeline, this.why, this.dial].filter((each) => each.tick());
    if (wasSliding) this.choose(Math.round(this.dial.value));
    return moving.length > 0;
  }

  /** @param {Viewpoint} view What it does not name stays as it is. */
  look({ step, move, layers, zoom, panel, why, turn, build, cutoff, counted, ask }) {
    if (step !== undefined) this.timeline.seek(step);
    if (move) this.timeline.showMove();
    if (layers) this.layers = { ...layers };
    if (zoom !== undefined) this.cameras.plane = zoom ?? undefined;
    this.cutoff = cutoff ?? this.cutoff;
    this.counted = counted ?? this.counted;
    if (ask) this.point = [...ask];
    if (panel) this.panels = panel;
    if (why !== undefined) this.why.key = why === "none" ? "" : why;
    if (why) this.#followWhy();
    if (turn) this.why.turnTo(turn);
    if (build !== undefined) this.why.build(build, build);
  }

  /** The run that single pictures are about. */
  get run() {
    return this.show.runs[this.show.sweep ? this.chosen : 0];
  }

  /** The runs that are on screen together. */
  get runs() {
    return this.show.sweep ? [this.run] : this.show.runs;
  }

  /** The step at which a sweep's runs are compared. At the chosen one's end, each is at its own. */
  get sweptStep() {
    return this.timeline.step === this.timeline.steps ? Infinity : this.timeline.step;
  }

  /**
   * The open one of a row of tabs, if the reader has not closed it.
   * @param {string} name
   * @returns {string}
   */
  tab(name) {
    if (this.why.key && name === (this.form === "wide" ? "picture" : "detail")) return "why";
    const opened = this.panels.find((key) => this.rows[name]?.includes(key));
    return opened ?? preferred(name, this.#usualTab(name, !!this.show.welcome));
  }

  /** @type {(name: string, isNewcomer: boolean) => string} */
  #usualTab(name, isNewcomer) {
    // A view of many features does not show their weights, so the bars stand beside it.
    if (name === "picture" && this.run.points.axes.length > 2 && this.run.weights) return "weights";
    return name === "detail" && !isNewcomer ? "arithmetic" : "curves";
  }

  /** @param {string} key Of a panel. */
  isOpen(key) {
    const row = Object.keys(this.rows).find((name) => this.rows[name].includes(key));
    return row ? this.tab(row) === key : this.panels.includes(key);
  }

  /** Those that would not be open by themselves. */
  get openPanels() {
    return Object.entries(this.rows).flatMap(([name, keys]) => {
      const [open, usual] = [this.tab(name), this.#usualTab(name, !!this.show.welcome)];
      const isUsual = open === (keys.includes(usual) || name === "detail" ? usual : keys[0]);
      return keys.includes(open) && open !== "why" && !isUsual ? [open] : [];
    });
  }

  /** A newcomer who has opened nothing gets plain words, and no vectors. */
  get plain() {
    if (!this.show.welcome) return false;
    const hasOpened =
      this.form === "wide" && ["weights", "evaluation"].includes(this.tab("picture"));
    const { multiclass, points, online, solver } = this.run;
    const isBatch = online === false && !solver; // its sentence is about its arrows
    const isFirstKind = !multiclass && !isBatch && points.axes.length === 2;
    return isFirstKind && this.tab("detail") === "curves" && !hasOpened && !this.why.key;
  }

  /** @type {(key: string, isPlain: boolean) => boolean} */
  usuallyShows(key, isPlain) {
    const { shown = true, technical, why } = OPTIONAL.find((layer) => layer.key === key) ?? {};
    return why ? why === this.why.key : shown && !(technical && isPlain);
  }

  /** @param {string} key */
  shows(key) {
    return this.show.layers?.[key] ?? this.layers[key] ?? this.usuallyShows(key, this.plain);
  }

  /**
   * @param {string} key
   * @param {Record<string, string | number>} [values]
   */
  text(key, values = {}) {
    const { text } = this.show;
    const ofTexts = this.run?.words && text[`of_texts.${key}`];
    return fill(ofTexts || (this.touch && text[`${key}_touch`]) || (text[key] ?? key), values);
  }

  /**
   * How many of its steps a run has taken.
   * @param {Run} run
   */
  stepOf(run, step = this.timeline.step) {
    return run.finished ? run.steps : Math.min(Math.floor(step / (run.pace ?? 1)), run.steps);
  }

  /** Whether the runs show their results. Worked steps and texts are there for the last step too. */
  get isOver() {
    const { timeline, show, runs } = this;
    return timeline.isOver && !show.table && !runs.some((run) => run.words || run.endsOnMove);
  }

  /**
   * Whether a run stands at its result, with no step of its own in focus.
   * @param {Run} run
   */
  hasEnded(run) {
    return this.stepOf(run) === run.steps && !this.focusOf(run);
  }

  /**
   * The step whose sample is in focus, counting from 1; 0 if there is none.
   * @param {Run} run
   */
  focusOf(run) {
    const focus = (this.timeline.step + Math.sign(this.timeline.phase)) / (run.pace ?? 1);
    return run.finished || this.isOver || focus > run.steps || focus % 1 ? 0 : focus;
  }

  /**
   * The step whose arithmetic and code are shown. A run that has ended keeps its last one, unless
   * that is a solver's, which says nothing of the result.
   * @param {Run} run
   */
  workedStepOf(run) {
    return this.isOver && !run.solver ? run.steps : this.focusOf(run);
  }

  /** The runs that have a sample or a pair in focus. */
  get sampling() {
    return this.runs.filter((run) => this.focusOf(run) && (run.online || run.solver));
  }

  /**
   * The colour of the sample in focus, on the picture and in the sentence. A run alone explains its
   * update, so the weights that train are the judge. In a race it is the model that predicts.
   * @param {Run} run
   */
  verdictOf(run) {
    if (!run.online || !this.focusOf(run) || [1, 2].includes(this.timeline.phase)) return "ink";
    const wrong = this.runs.length > 1 ? run.wrongBefore : run.mistakes;
    return wrong[this.focusOf(run) - 1] ? "alert" : "update";
  }

  /**
   * The model as it is to be drawn now, part-way through any glide.
   * @param {Run} run
   */
  modelOf(run) {
    const { from, progress } = this.timeline;
    return new Model(run, this.stepOf(run), this.stepOf(run, from), progress);
  }
}
