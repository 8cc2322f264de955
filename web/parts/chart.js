// A line chart with a playhead. Hovering reads a value; clicking or dragging moves the playhead.

/** @import { Follower } from "../core/gestures.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Plot } from "../picture/chart.js" */
/** @import { View } from "../picture/view.js" */
import { Sheet } from "../canvas.js";
import { el, memo, setText } from "../core/dom.js";
import { clamp } from "../core/format.js";
import { onDrag } from "../core/gestures.js";
import { chartOf, readingsOf } from "../picture/chart.js";
import { meaningOf } from "./terms.js";

export class Chart {
  #heading = el("div", "ml-chart-heading");
  /** @type {number | null} */
  #hover = null;
  /** @type {{plot: Plot, cursor: number, view: View} | null} */
  #shown = null;

  /**
   * @param {Stage} stage
   * @param {(at: number, ended: boolean) => void} seek
   */
  constructor(stage, seek) {
    this.sheet = new Sheet(stage);
    this.element = el("div", "ml-chart", this.#heading, this.sheet.element);
    const { canvas } = this.sheet;
    canvas.ariaHidden = "true"; // the heading holds the values
    /** @param {number} x */
    const placeOf = (x) => {
      const view = this.#shown?.view;
      return view ? Math.round(clamp(view.data([x, 0])[0], ...view.across)) : 0;
    };
    /** @type {Follower} */
    const follow = ([x], ended) => seek(placeOf(x), ended);
    onDrag(canvas, (start) => (follow(start, false), follow));
    canvas.onpointermove = canvas.onpointerleave = ({ type, pointerType, offsetX }) => {
      this.#hover = type === "pointermove" && pointerType === "mouse" ? placeOf(offsetX) : null;
      if (this.#shown) this.paint(this.#shown.plot, this.#shown.cursor);
    };
  }

  /**
   * @param {Plot} plot The lines are drawn again only when this is a new object.
   * @param {number} cursor
   */
  paint(plot, cursor, hurried = false) {
    if (!hurried) this.#writeHeading(plot, this.#hover ?? cursor);
    if (this.sheet.hasRoom) this.#draw(plot, cursor, this.#hover, this.sheet.look);
  }

  /** @type {(plot: Plot, cursor: number, hover: number | null, look: string) => void} */
  #draw = memo((plot, cursor, hover, look) => {
    const { view, axes, at } = this.#prepare(plot, look);
    this.#shown = { plot, cursor, view };
    this.sheet.show([axes, ...at(cursor, hover)]);
  });

  #prepare = memo((/** @type {Plot} */ plot, /** @type {string} */ _look) => {
    const [{ width, height }, em] = [this.sheet, this.sheet.stage.font.size];
    const area = { left: 2.5 * em, top: 4, right: width - 5, bottom: height - 1.2 * em };
    return chartOf(plot, area, em);
  });

  /** @type {(plot: Plot, at: number) => void} */
  #writeHeading(plot, at) {
    const title = this.#hover === null ? plot.title : plot.place(this.#hover);
    const readings = readingsOf(plot, at);
    const parts = this.#headingParts(plot);
    [title, ...readings.map(([text]) => ` ${text}`)].forEach((text, k) => setText(parts[k], text));
  }

  #headingParts = memo((/** @type {Plot} */ plot) => {
    /** @param {string} text */
    const term = (text) => {
      const says = meaningOf(this.sheet.stage, text);
      return says ? { "data-says": says, tabindex: 0 } : {};
    };
    const spans = readingsOf(plot, 0).map(([text, colour]) =>
      el("span", { style: `color: var(--ml-${colour})`, ...term(text.replace(/\S+$/, "")) }),
    );
    this.#heading.replaceChildren(el("b", term(plot.title)), ...spans);
    return this.#heading.children;
  });
}
