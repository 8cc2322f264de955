// A line chart with a playhead. Hovering reads a value; clicking or dragging moves the playhead.

/** @import { Stage } from "../core/stage.js" */
/** @import { Plot } from "../picture/chart.js" */
/** @import { View } from "../picture/view.js" */
import { Sheet } from "../canvas.js";
import { el, memo, setText } from "../core/dom.js";
import { clamp } from "../core/format.js";
import { chartOf, readingsOf } from "../picture/chart.js";

export class Chart {
  #heading = el("div", "ml-chart-heading");
  /** @type {number | null} */
  #hover = null;
  /** @type {View | null} */
  #view = null;

  /**
   * @param {Stage} stage
   * @param {(at: number, ended: boolean) => void} seek
   */
  constructor(stage, seek) {
    this.stage = stage;
    this.sheet = new Sheet(stage);
    this.element = el("div", "ml-chart", this.#heading, this.sheet.element);
    const { canvas } = this.sheet;
    canvas.ariaHidden = "true"; // the heading holds the values
    canvas.onpointerdown =
      canvas.onpointermove =
      canvas.onpointerup =
        (event) => {
          if (!this.#view) return;
          if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
          this.#hover = Math.round(
            clamp(this.#view.data([event.offsetX, 0])[0], ...this.#view.across),
          );
          if (canvas.hasPointerCapture(event.pointerId))
            seek(this.#hover, event.type === "pointerup");
          stage.repaint();
        };
    canvas.onpointerleave = () => {
      this.#hover = null;
      stage.repaint();
    };
  }

  /**
   * @param {Plot} plot The lines are drawn again only when this is a new object.
   * @param {number} cursor
   */
  paint(plot, cursor) {
    const { sheet, stage } = this;
    if (!stage.hurried) this.#writeHeading(plot, this.#hover ?? cursor);
    if (sheet.hasRoom) this.#draw(plot, cursor, this.#hover, sheet.look);
  }

  /** @type {(plot: Plot, cursor: number, hover: number | null, look: string) => void} */
  #draw = memo((plot, cursor, hover, look) => {
    const { view, axes, at } = this.#prepare(plot, look);
    this.#view = view;
    this.sheet.show([axes, ...at(cursor, hover)]);
  });

  #prepare = memo((/** @type {Plot} */ plot, /** @type {string} */ _look) => {
    const [{ width, height }, em] = [this.sheet, this.stage.font.size];
    return chartOf(
      plot,
      { left: 2.5 * em, top: 4, right: width - 5, bottom: height - 1.2 * em },
      em,
    );
  });

  /**
   * @param {Plot} plot
   * @param {number} at
   */
  #writeHeading(plot, at) {
    const title = this.#hover === null ? plot.title : plot.place(this.#hover);
    const readings = readingsOf(plot, at);
    const parts = this.#headingParts(String(readings.map(([, colour]) => colour)));
    [title, ...readings.map(([text]) => ` ${text}`)].forEach((text, k) => setText(parts[k], text));
  }

  #headingParts = memo((/** @type {string} */ colours) => {
    const spans = (colours.match(/\w+/g) ?? []).map((colour) =>
      el("span", { style: `color: var(--ml-${colour})` }),
    );
    this.#heading.replaceChildren(el("b"), ...spans);
    return this.#heading.children;
  });
}
