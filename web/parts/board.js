// A sheet with equal axes that can be zoomed and panned: the plane, and weight space.

/** @import { Box, Point, Run } from "../core/types.js" */
/** @import { Follower } from "../core/gestures.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Group } from "../picture/shapes.js" */
import { el, memo } from "../core/dom.js";
import { clamp } from "../core/format.js";
import { onDrag } from "../core/gestures.js";
import { group } from "../core/part.js";
import { Sheet } from "../canvas.js";
import { planeAxes } from "../picture/axes.js";
import { Composer } from "../picture/composer.js";
import { View } from "../picture/view.js";
import { iconButton } from "./buttons.js";
import { explainLabels } from "./terms.js";

const DRAG_PIXELS = 4;
const MOST_ZOOM = 1e4;

export class Board extends Sheet {
  /** @type {(pixel: Point | null) => void} */
  onHover = () => {};
  /** @type {View | null} */
  view = null;
  /** @type {(pixel: Point) => void} */
  onClick = () => {};
  /**
   * May take over a press from panning, by returning what to do as it moves and ends.
   * @type {(pixel: Point, isTouch: boolean) => Follower | null}
   */
  onPress = () => null;
  /**
   * Whether a finger here carries something, and so may not scroll the page.
   * @type {(pixel: Point) => boolean}
   */
  grips = () => false;
  #terms = el("div", "ml-hotspots");
  /** @type {Box | undefined} */
  #box;
  #fullWidth = 1;
  #axes = memo(planeAxes);
  composer = new Composer();

  /** @type {(box: Box, width: number, height: number, em: number, titled: boolean) => View} */
  #project = memo((box, width, height, em, titled) => {
    const [left, below] = titled ? [2.9 * em, 2.85 * em] : [2 * em, 1.3 * em];
    return View.fitting({ left, top: 1, right: width - 1, bottom: height - below }, box, em);
  });

  /**
   * @param {Stage} stage
   * @param {string} camera Boards with the same camera zoom together.
   * @param {string} description
   */
  constructor(stage, camera, description) {
    super(stage);
    this.camera = camera;
    this.canvas.role = "img";
    this.canvas.ariaLabel = description;
    const zoom = group(
      "ml-zoom",
      iconButton(stage, "zoom_in", () => this.#zoom(1 / 1.5)),
      iconButton(stage, "zoom_out", () => this.#zoom(1.5)),
      iconButton(stage, "zoom_reset", () => this.#look(undefined)),
    );
    this.element.append(this.#terms, zoom.element);
    this.#listen();
  }

  /**
   * Paints a picture over its axes. Returns its groups; none while there is no room for it.
   * @param {Box} everything
   * @param {string[]} titles
   * @param {(view: View) => Group[]} pictureIn
   * @param {boolean} [unitless] Whether the upright axis goes without numbers.
   * @param {Run["units"]} [units]
   */
  draw(everything, titles, pictureIn, unitless = false, units = null) {
    const { cameras, font } = this.stage;
    if (!this.hasRoom || Math.min(this.width, this.height) < 4 * font.size) return [];
    this.#box = cameras[this.camera] ?? everything;
    this.#fullWidth = Math.max(everything.width, everything.height);
    const view = this.#project(this.#box, this.width, this.height, font.size, titles.length > 0);
    const groups = pictureIn((this.view = view));
    const all = [
      this.#axes(view, titles[0], titles[1], unitless, view.area.left, units),
      ...groups,
    ];
    this.show(all);
    const { playing, progress } = this.stage.timeline;
    explainLabels(
      this.stage,
      this.#terms,
      playing || progress < 1 || this.stage.sliding ? [] : all,
    );
    return groups;
  }

  /** Keeps the present view, whatever happens to the points. */
  hold() {
    if (!this.stage.cameras[this.camera]) this.#look(this.#box);
  }

  /**
   * The nearest pixel that is within the axes.
   * @param {Point} pixel
   * @returns {Point}
   */
  inside([x, y]) {
    const { left = x, right = x, top = y, bottom = y } = this.view?.area ?? {};
    return [clamp(x, left, right), clamp(y, top, bottom)];
  }

  /** @param {Box | undefined} box */
  #look(box) {
    this.stage.cameras[this.camera] = box;
    this.stage.repaint();
  }

  /**
   * @param {number} factor
   * @param {Point} [pixel] Stays where it is.
   */
  #zoom(factor, pixel) {
    const { view } = this;
    if (!view) return;
    const width = view.width / view.scale;
    const by = clamp(factor, this.#fullWidth / MOST_ZOOM / width, (this.#fullWidth * 100) / width);
    const fixed = pixel ? view.data(pixel) : view.centre;
    const [x, y] = view.centre.map((value, k) => fixed[k] + (value - fixed[k]) * by);
    this.#look({ x, y, width: width * by, height: (view.height / view.scale) * by });
  }

  /**
   * @param {Point} start
   * @param {boolean} isTouch
   * @returns {Follower}
   */
  #pan(start, isTouch) {
    const { view } = this;
    let dragged = false;
    return (pixel, ended) => {
      const [dx, dy] = [pixel[0] - start[0], pixel[1] - start[1]];
      dragged ||= Math.hypot(dx, dy) > (isTouch ? 4 : 1) * DRAG_PIXELS;
      if (dragged && view) {
        const { centre, scale, width, height } = view;
        const size = { width: width / scale, height: height / scale };
        this.#look({ x: centre[0] - dx / scale, y: centre[1] + dy / scale, ...size });
      } else if (ended) {
        this.onClick(pixel);
        this.onHover(pixel); // a finger cannot hover
      }
    };
  }

  #listen() {
    const { canvas } = this;
    onDrag(
      canvas,
      (start, isTouch) => this.onPress(start, isTouch) ?? this.#pan(start, isTouch),
      (pixel) => this.grips(pixel),
    );
    canvas.onpointermove = ({ buttons, offsetX, offsetY }) =>
      this.onHover(buttons ? null : [offsetX, offsetY]);
    canvas.onmouseleave = () => this.onHover(null);
    canvas.onwheel = (event) => {
      if (this.stage.form === "column" && !event.ctrlKey) return; // the page has to scroll
      event.preventDefault();
      this.#zoom(Math.exp(clamp(event.deltaY, -120, 120) / 500), [event.offsetX, event.offsetY]);
    };
  }
}
