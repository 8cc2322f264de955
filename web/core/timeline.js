// The cursor over a recorded run, and its playback.

import { prefersStill } from "./easing.js";
import { clamp } from "./format.js";

const GLIDE_MS = 450;
const FASTEST_GLIDING_RATE = 12;
const WHOLE_RUN_SECONDS = 3;
const RATES = [0.5, 1, 2, 5, 10, 30, 100, 300, 1000, 3000];
export const PHASES = 4;

export class Timeline {
  /** Samples consumed. */
  step = 0;
  steps = 0;
  /** 1 to 3 while the next sample is being picked, scored and judged; otherwise 0. */
  phase = 0;
  detailed = false;
  playing = false;
  /** Steps a second, once the reader has chosen; Infinity plays the whole run in a few seconds. */
  chosenRate = 0;
  usualRate = 5;
  /** The step that the picture is gliding from, and how far it has come. */
  from = 0;
  progress = 1;
  #wanted = 0;
  #steppedTo = -1;
  #glide = { start: 0, length: 0, early: false };
  /** @type {{step: number, rate: number} | null} */
  #errand = null;
  #owed = 0;
  #lastTick = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  get rate() {
    return this.chosenRate || this.usualRate;
  }

  /** Where playback is heading, and how fast. */
  get #course() {
    const rate = this.rate === Infinity ? this.steps / WHOLE_RUN_SECONDS : this.rate;
    return this.#errand ?? { step: this.steps, rate };
  }

  /** Whether steps are passing too fast to follow one by one. */
  get racing() {
    return this.playing && this.#course.rate > FASTEST_GLIDING_RATE;
  }

  /** Steps come too quickly to be read, from a fast playback or a held key. */
  get rushing() {
    return this.racing || (this.#glide.early && this.progress < 1);
  }

  /** The end shows the result. Only a reader who steps on to the last step sees its move first. */
  get isOver() {
    return this.step > 0 && this.step === this.steps && this.#steppedTo !== this.step;
  }

  /** As if the reader had stepped on to this step. */
  showMove() {
    this.#steppedTo = this.step;
  }

  get rates() {
    const below = Math.max(this.steps / WHOLE_RUN_SECONDS, 6);
    return [...RATES.filter((rate) => rate < below || rate === this.rate), Infinity];
  }

  /**
   * Keeps the playhead, even across a run that was too short for it.
   * @param {number} steps
   * @param {boolean} stayAtEnd
   */
  resize(steps, stayAtEnd) {
    if (stayAtEnd && this.step > 0 && this.step === this.steps) this.#wanted = steps;
    this.steps = steps;
    this.from = this.step = Math.min(this.#wanted, steps);
    this.progress = 1;
    if (this.step === steps) this.phase = 0;
  }

  /**
   * @param {number} step
   * @param {number} [from] Glide there from this step.
   * @param {number} [length] In milliseconds.
   */
  #go(step, from = step, length = GLIDE_MS) {
    this.#wanted = this.step = clamp(Math.round(step), 0, this.steps);
    this.from = clamp(from, 0, this.steps);
    this.#steppedTo = !this.playing && step === from + 1 ? step : -1;
    this.phase = 0;
    this.progress = prefersStill() || this.from === this.step ? 1 : 0;
    const start = performance.now();
    this.#glide = { start, length, early: start - this.#glide.start < 1000 / FASTEST_GLIDING_RATE };
    this.changed();
  }

  /**
   * @param {number} step
   * @param {number} [from]
   */
  seek(step, from = step) {
    this.playing = false;
    this.#go(step, from);
  }

  /** @param {number} [length] */
  #forward(length) {
    if (this.step === this.steps) this.#go(this.step);
    else if (this.detailed && this.phase < PHASES - 1) {
      this.phase += 1;
      this.progress = 1;
    } else this.#go(this.step + 1, this.step, length);
  }

  next() {
    this.playing = false;
    this.#forward();
    this.changed();
  }

  back() {
    const phase = this.detailed && this.step + this.phase > 0 ? (this.phase || PHASES) - 1 : 0;
    if (this.phase) this.seek(this.step);
    else this.seek(this.step - 1, this.step);
    this.phase = phase;
  }

  /**
   * Goes to the nearest step in that direction that passes the test, or else to that end.
   * @param {1 | -1} direction
   * @param {(step: number) => boolean} wanted
   */
  find(direction, wanted) {
    let step = this.step + direction;
    while (step > 0 && step <= this.steps && !wanted(step)) step += direction;
    this.seek(step, step - 1);
  }

  toggle() {
    if (!this.playing && this.step === this.steps) this.#go(0);
    this.playing = !this.playing;
    this.#errand = null;
    this.#owed = 1; // the first step comes at once
    this.#lastTick = performance.now();
    this.changed();
  }

  /**
   * Plays from one step to another in about this many seconds.
   * @param {number} from
   * @param {number} step
   * @param {number} seconds
   */
  playTo(from, step, seconds) {
    if (from >= step || prefersStill()) return this.seek(step);
    this.seek(from);
    this.toggle();
    this.#errand = { step, rate: (step - from) / seconds };
  }

  toggleDetail() {
    this.detailed = !this.detailed;
    this.phase = 0;
    this.changed();
  }

  /** @param {1 | -1} direction */
  changeSpeed(direction) {
    this.chosenRate = this.rates[this.rates.indexOf(this.rate) + direction] ?? this.rate;
    this.changed();
  }

  /** Moves on to the present. Returns whether more frames are needed. */
  tick() {
    const now = performance.now();
    if (this.playing) {
      const { step: last, rate } = this.#course;
      // A hidden tab gets no frames; carry on from where it was rather than leap.
      this.#owed += (rate * Math.min(now - this.#lastTick, 250)) / 1000;
      this.#lastTick = now;
      const due = Math.floor(this.#owed);
      this.#owed -= due;
      if (due && !this.racing) this.#forward(Math.min(GLIDE_MS, 700 / rate));
      else if (due) this.#go(Math.min(last, this.step + due));
      this.playing = this.step < last;
    }
    if (this.progress < 1) {
      const elapsed = clamp((now + 16 - this.#glide.start) / this.#glide.length, 0, 1);
      this.progress = 1 - (1 - elapsed) ** 3;
    }
    return this.playing || this.progress < 1;
  }
}
