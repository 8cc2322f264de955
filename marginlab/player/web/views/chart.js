// A line chart with a playhead. Hovering reads a value; clicking or dragging moves the playhead.

/** @import { Point } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Tick } from "../draw/axes.js" */
import { el, memo, setText } from "../core/dom.js";
import { clamp, count } from "../core/format.js";
import { indexAt } from "../core/model.js";
import { Projection, drawAxes, roundUp, ticks } from "../draw/axes.js";
import { Sheet, circle, fillPath, freshPen, polyline, stroke } from "../draw/canvas.js";

/**
 * @typedef {object} Series
 * @property {ArrayLike<number>} at Ascending.
 * @property {ArrayLike<number>} values NaN leaves a gap.
 * @property {string} colour A key of the palette.
 * @property {string} [name] Only named series are read out; "" reads out the value alone.
 * @property {boolean} [dashed]
 */

/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {Series[]} series
 * @property {number} last The horizontal axis runs from 0 to this.
 * @property {(value: number) => string} format
 * @property {(at: number) => string} place Names a position on the horizontal axis.
 * @property {number} [top] Caps the vertical axis.
 * @property {Tick[]} [ticks] For an axis that is not time, and so has no faded future.
 */

export class Chart {
  #heading = el("div", "ml-chart-heading");
  #lines = el("canvas");
  /** @type {number | null} */
  #hover = null;
  /** @type {Projection | null} */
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
    const reading = this.#hover ?? cursor;
    const values = plot.series.map(({ at, values }) => values[indexAt(at, reading)]);
    if (!stage.hurried) this.#writeHeading(plot, values);
    const pen = sheet.pen();
    if (!pen) return;
    const { view, across, up } = this.#prepare(
      plot,
      sheet.width,
      sheet.height,
      stage.palette,
      stage.font.size,
    );
    const { top, bottom } = (this.#view = view).area;
    drawAxes(pen, stage, view, across, up);
    pen.globalAlpha = plot.ticks ? 1 : 0.28;
    sheet.paste(this.#lines, pen);
    pen.globalAlpha = 1;
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, Math.round(view.x(cursor)), sheet.height);
    pen.clip();
    if (!plot.ticks) sheet.paste(this.#lines, pen);
    pen.restore();

    const upright = (/** @type {number} */ at) =>
      polyline([
        [view.x(at), top],
        [view.x(at), bottom],
      ]);
    stroke(pen, upright(cursor), stage.palette.ink, 1.5);
    if (this.#hover !== null) stroke(pen, upright(reading), stage.palette.muted, 1, [3, 3]);
    plot.series.forEach(({ colour, name }, k) => {
      const dot = circle([view.x(reading), view.y(values[k])], 4);
      if (name !== undefined) fillPath(pen, dot, stage.palette[colour]);
    });
  }

  /**
   * @param {Plot} plot
   * @param {number[]} values
   */
  #writeHeading(plot, values) {
    const title = this.#hover === null ? plot.title : plot.place(this.#hover);
    const readings = plot.series.flatMap(({ name, colour }, k) =>
      name === undefined ? [] : [[`${name} ${plot.format(values[k])}`.trim(), colour]],
    );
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

  #prepare = memo(
    (
      /** @type {Plot} */ plot,
      /** @type {number} */ width,
      /** @type {number} */ height,
      /** @type {Record<string, string>} */ palette,
      /** @type {number} */ em,
    ) => {
      let highest = 0;
      for (const { values } of plot.series) {
        for (let k = 0; k < values.length; k++) if (values[k] > highest) highest = values[k];
      }
      const ceiling = 1.05 * Math.min(highest, plot.top || Infinity) || 1;
      const area = { left: 2.5 * em, top: 4, right: width - 5, bottom: height - 1.2 * em };
      const view = new Projection(area, [0, plot.last || 1], [0, ceiling]);
      const pen = freshPen(this.#lines, width, height);
      pen.lineJoin = "bevel"; // a jagged curve has hundreds of joins, and round ones are slow
      for (const series of plot.series) {
        const dash = series.dashed ? [4, 4] : [];
        stroke(
          pen,
          trace(view, series),
          palette[series.colour],
          em / (series.dashed ? 10 : 7.5),
          dash,
        );
      }
      const spacing = Math.max(1, roundUp((3.6 * em) / view.scale));
      return {
        view,
        across: plot.ticks ?? ticks(view.across, spacing, count),
        up: ticks(
          view.up,
          roundUp(Math.min(ceiling / 2.2, (1.6 * em) / view.scaleUp)),
          plot.format,
        ),
      };
    },
  );
}

/**
 * A series as a path. Each pixel column keeps only its extremes, however many steps fall in it.
 * @param {Projection} view
 * @param {Series} series
 */
function trace(view, { at, values }) {
  const path = new Path2D();
  /** @type {Point[]} */
  let piece = [];
  for (let k = 0; k < at.length; ) {
    const x = view.x(at[k]);
    let [low, high, last] = [Infinity, -Infinity, NaN];
    const first = k;
    for (; k < at.length && view.x(at[k]) < x + 1; k++) {
      last = Math.max(-10, view.y(values[k]));
      if (last < low) low = last;
      if (last > high) high = last;
    }
    if (k - first > 1 && low < high) piece.push([x, low], [x, high]);
    if (!Number.isNaN(last)) piece.push([x, last]);
    if (Number.isNaN(last) || k === at.length) {
      polyline(piece.concat(piece.slice(-1)), path); // the repeat makes a lone value a dot
      piece = [];
    }
  }
  // A run that stops early holds its last value.
  path.lineTo(view.area.right, view.y(values[values.length - 1]));
  return path;
}
