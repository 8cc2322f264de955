// The player: owns the stage, builds the parts for a show, and paints when something changed.

/** @import { Part } from "./core/part.js" */
/** @import { Show, Viewpoint } from "./core/types.js" */
/** @import { Actions } from "./core/actions.js" */
import { KEYS, actionsOf } from "./core/actions.js";
import { el, setAttribute } from "./core/dom.js";
import { like } from "./core/keep.js";
import { listenForKeys } from "./core/keys.js";
import { group } from "./core/part.js";
import { PREFERENCE_EVENT, preferred } from "./core/preferences.js";
import { Stage } from "./core/stage.js";
import { applyTheme } from "./core/theme.js";
import { queryOf, viewpointOf } from "./core/viewpoint.js";
import { LAYOUTS, isDocked, said } from "./layouts.js";
import { hasBars } from "./picture/bars.js";
import { suitedTo } from "./picture/why/index.js";
import { OPTIONAL } from "./picture/plane.js";
import { qrDialog } from "./parts/qr.js";
import { definition } from "./parts/terms.js";
import { transport } from "./parts/transport.js";

const TEXT_INTERVAL_MS = 120;
const [COLUMN_PIXELS, LOW_PIXELS, HEADER_PIXELS] = [640, 420, 56];
const CELL_PIXELS = 574; // as in `embed.css`
const WIDE_EMS = [52, 37]; // the least width and height for all panels at once

export class Player {
  stage = new Stage();
  root = el("section", { class: "ml-player", "data-player": "", tabindex: -1 });
  /** @type {Actions} */
  actions = {};
  keys = KEYS;
  qrShown = false;
  /** The id of the piece of work that is on screen, for the address. */
  work = "";
  /** Called after each frame in which the picture has come to rest. */
  onRest = () => {};
  /**
   * Takes the clicker's presses at either end, where the player is part of other slides.
   * @type {((name: string) => void) | undefined}
   */
  passOn;
  /** @type {Part[]} */
  #parts = [];
  #definition = definition(this.root);
  /** @type {Part | undefined} */
  #qr;
  #shape = "";
  #frame = 0;
  #lastText = 0;
  #sliding = 0;
  #attachment = new AbortController();

  constructor() {
    this.stage.repaint = () => {
      if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#paint());
    };
    this.stage.paintNow = () => {
      cancelAnimationFrame(this.#frame);
      this.#paint();
    };
  }

  /**
   * @param {Element} host
   * @param {EventTarget} keyScope The window, or `root` where a page holds several players.
   */
  attach(host, keyScope) {
    this.detach();
    host.append(this.root);
    const { signal } = (this.#attachment = new AbortController());
    this.takeKeys(keyScope, signal);
    const observer = new ResizeObserver(() => this.restyle());
    observer.observe(this.root);
    document.fonts.addEventListener("loadingdone", () => this.restyle(), { signal });
    for (const type of [PREFERENCE_EVENT, "resize"]) {
      addEventListener(type, () => this.restyle(), { signal });
    }
    signal.onabort = () => observer.disconnect();
  }

  /**
   * @param {EventTarget} scope
   * @param {AbortSignal} signal
   */
  takeKeys(scope, signal) {
    const actionOf = (/** @type {string} */ name) => {
      if (this.qrShown && name !== "qr") return undefined; // the room is scanning this place
      const [action, { passOn }] = [this.actions[name], this];
      if (passOn && this.isAtEnd(name)) return () => passOn(name);
      return action && ((/** @type {string} */ key) => this.#act(() => action(key)));
    };
    listenForKeys(scope, signal, () => this.keys, actionOf);
  }

  /**
   * Whether this action is "next" or "back", and has nowhere to go.
   * @param {string} name
   */
  isAtEnd(name) {
    const { step, steps, phase } = this.stage.timeline;
    return name === "next" ? step === steps : name === "back" && step + phase === 0;
  }

  /** The playhead, zoom and layers stay, ready for the next `attach`. */
  detach() {
    this.#attachment.abort();
    this.stage.timeline.playing = false;
    this.root.remove();
  }

  /** @param {Show} show */
  load(show) {
    const { stage, root } = this;
    stage.load(show);
    root.lang = show.language;
    root.dataset.layout = show.layout;
    root.ariaLabel = stage.text("name");
    this.restyle();
  }

  /**
   * As `load`, for one show after another: the picture at once, and its text now and then.
   * Returns whether it has, which it cannot where the parts have to be built again.
   * @param {Show} show
   */
  slideTo(show) {
    const { stage } = this;
    if (!stage.show) return false;
    stage.load(show);
    if (!this.#shape.startsWith(`${this.shapeOf(show)} `)) return false;
    clearTimeout(this.#sliding);
    this.#sliding = setTimeout(() => ((this.#sliding = 0), stage.repaint()), TEXT_INTERVAL_MS);
    stage.paintNow();
    return true;
  }

  rebuild() {
    this.#shape = "";
    this.restyle();
  }

  /**
   * Parts outlive a show of the same shape, so that a drag or the focus is not lost to new runs.
   * @param {Show} show
   */
  shapeOf(show) {
    const { runs, run } = this.stage;
    return String([
      show.layout,
      show.language,
      runs.length,
      show.drawable,
      run.multiclass,
      hasBars(run),
    ]);
  }

  /** @returns {Part[]} */
  build() {
    const { stage } = this;
    // The link holds the step, so the code would not keep still while the run plays.
    const qr = stage.show.link && (() => ((stage.timeline.playing = false), this.toggleQr()));
    this.actions = { ...actionsOf(stage, this.root), qr };
    const main = group("ml-main", ...LAYOUTS[stage.show.layout](stage));
    const words = isDocked(stage) && said(stage);
    return [
      main,
      group(
        "ml-dock",
        words,
        transport(stage, this.actions, () => this.address),
      ),
    ];
  }

  /**
   * @param {Viewpoint} view
   * @param {boolean} [isWhole] Whether what it does not name is to be as the show opens.
   */
  look(view, isWhole = false) {
    const usual = { step: 0, layers: {}, zoom: null, panel: [], why: "none", turn: [] };
    const unasked = { cutoff: 0, counted: "held_out", ask: [] };
    this.stage.look(isWhole ? { ...usual, ...unasked, ...view } : view);
    this.stage.repaint();
  }

  /** The keys of the address of what is on screen, down to the zoom. */
  get query() {
    const { show, chosen } = this.stage;
    const link = new URLSearchParams(show.link?.query);
    if (show.link && show.sweep && chosen !== show.sweep.chosen) {
      link.set(show.sweep.key, show.sweep.stops[chosen]);
    }
    if (this.work) link.set("work", this.work);
    return queryOf(viewpointOf(this.stage), String(link));
  }

  get address() {
    return new URL(`?${this.query}`, location.href).href;
  }

  /** @returns {string} The key of the words for what the address cannot carry, if anything. */
  get leftOut() {
    return this.stage.show.link?.whole ? "" : "qr.no_data";
  }

  toggleQr() {
    this.qrShown = !this.qrShown;
  }

  /**
   * Where the reader is and how they have set the picture, for `resume` after a reload.
   * @returns {Record<string, unknown>}
   */
  get place() {
    const { timeline, layers, cameras, show, why, asked, panels, cutoff, counted, point } =
      this.stage;
    const { step, phase, detailed, chosenRate: rate } = timeline;
    const looking = {
      layers,
      cameras,
      frame: show.frame,
      why: why.key,
      turn: why.turn,
      asked,
      panels,
      ...{ cutoff, counted, point },
    };
    return { step, phase, detailed, rate: String(rate), ...looking };
  }

  /**
   * @param {any} place It comes from storage, so each part is checked.
   * @param {boolean} [staysPut] Whether to take only what the reader has made there.
   */
  resume(place, staysPut = false) {
    if (staysPut) return;
    const { stage } = this;
    const { timeline, layers, show } = stage;
    timeline.seek(like(place.step, timeline.step));
    timeline.detailed = like(place.detailed, false);
    if ([1, 2, 3].includes(place.phase) && timeline.step < timeline.steps) {
      timeline.phase = place.phase;
    }
    if (Number(place.rate) > 0) timeline.chosenRate = Number(place.rate);
    for (const { key: name } of OPTIONAL) {
      if (typeof place.layers?.[name] === "boolean") layers[name] = place.layers[name];
    }
    for (const [name, box] of Object.entries(
      place.frame === show.frame ? { ...place.cameras } : {},
    )) {
      const { x, y, width, height } = { ...box };
      if ([x, y, width, height].every(Number.isFinite) && width > 0 && height > 0) {
        stage.cameras[name] = { x, y, width, height };
      }
    }
    stage.asked = { text: like(place.asked?.text, ""), word: like(place.asked?.word, "") };
    stage.look({ cutoff: like(place.cutoff, 0), counted: like(place.counted, stage.counted) });
    if (Array.isArray(place.point)) stage.point = place.point.filter(Number.isFinite);
    if (Array.isArray(place.panels)) stage.panels = place.panels.map(String);
    if (show.layout === "single" && suitedTo(stage.run).includes(place.why))
      stage.why.key = place.why;
    if ([place.turn?.[0], place.turn?.[1]].every(Number.isFinite)) stage.why.turnTo(place.turn);
    stage.paintNow();
  }

  /**
   * The root's data attributes, for tests and embedders.
   * @returns {Record<string, number>}
   */
  get hooks() {
    const { step, steps, phase } = this.stage.timeline;
    return { step, steps, phase };
  }

  restyle() {
    const { stage, root } = this;
    if (!stage.show || !root.isConnected) return;
    root.toggleAttribute("data-large", preferred("large", false));
    stage.touch = matchMedia("(hover: none)").matches;
    this.#takeForm();
    const shape = `${this.shapeOf(stage.show)} ${stage.form} ${stage.low}`;
    if (shape !== this.#shape) {
      this.#shape = shape;
      stage.rows = {};
      this.#parts = [...this.build(), this.#definition];
      if (stage.show.link) this.#parts.push((this.#qr ??= qrDialog(this)));
      root.replaceChildren(...this.#parts.map((part) => part.element));
    }
    const { fontSize, fontFamily, width, height } = getComputedStyle(root);
    stage.palette = applyTheme(root, stage.show.palettes);
    stage.font = { size: parseFloat(fontSize), family: fontFamily };
    const fonts = [...document.fonts].filter(({ status }) => status === "loaded").length;
    stage.room = `${width} ${height} ${fonts}`;
    stage.repaint();
  }

  /** By the room that the window leaves, since the player's own height depends on the answer. */
  #takeForm() {
    const { stage, root } = this;
    if (stage.show.layout === "editor") return; // its preview is a projector's, in any window
    const [width, em] = [root.offsetWidth, parseFloat(getComputedStyle(root).fontSize)];
    const header = document.fullscreenElement ? 0 : HEADER_PIXELS;
    const height = root.matches(".ml-cell > :not(:fullscreen)")
      ? CELL_PIXELS
      : innerHeight - header;
    const fits = width >= WIDE_EMS[0] * em && height >= WIDE_EMS[1] * em;
    // An upright phone's keyboard can make the window low too, and must not rebuild its text box.
    const isLow = height < LOW_PIXELS && innerWidth > 1.5 * innerHeight;
    stage.low = root.toggleAttribute("data-low", isLow);
    stage.form = width < COLUMN_PIXELS && !stage.low ? "column" : fits ? "wide" : "tight";
    root.dataset.form = stage.form;
  }

  /**
   * Painting at once gets the picture into the very next frame. A glide is about to paint anyway.
   * @param {() => unknown} action
   */
  #act(action) {
    const gliding = this.stage.timeline.progress < 1;
    action();
    if (!gliding) this.stage.paintNow();
  }

  #paint() {
    const { timeline } = this.stage;
    const moving = this.stage.tick();
    this.#frame = 0;
    if (!this.root.isConnected || !this.stage.show) return;
    const now = performance.now();
    const hurried =
      (timeline.rushing || this.#sliding > 0) && now - this.#lastText < TEXT_INTERVAL_MS;
    if (!hurried) this.#lastText = now;
    this.root.toggleAttribute("data-plain", this.stage.plain);
    for (const part of this.#parts) part.paint(hurried);
    const hooks = { ...this.hooks, moving: moving || this.#sliding > 0 };
    for (const [name, value] of Object.entries(hooks))
      setAttribute(this.root, `data-${name}`, value);
    if (moving) this.stage.repaint();
    else this.onRest();
  }
}
