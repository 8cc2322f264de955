// The page of a figure: a grid of planes between a heading and a legend. Sizes are in points.

/** @import { Stage } from "../core/stage.js" */
/** @import { Run } from "../core/types.js" */
/** @import { Group, Shape } from "./shapes.js" */
import { memo } from "../core/dom.js";
import { SMALL, planeAxes } from "./axes.js";
import { Composer } from "./composer.js";
import { legendOf, swatchOf } from "./legend.js";
import { axesOf, everything, planeGroups, whyNoLine } from "./plane.js";
import { isViewed } from "./projection.js";
import { ems, label, shortened, wrapped } from "./shapes.js";
import { View } from "./view.js";

export const EM = 14;
export const TYPE = EM * SMALL;
export const MARGINS = { LEFT: 62, RIGHT: 28, GAP: 14, HEADING: 28, TITLE: 24 };
const { LEFT, RIGHT, GAP, HEADING, TITLE } = MARGINS;
const [NOTE, FOOT, LEGEND_ROW, SWATCH] = [15, 42, 19, 17];

/** @typedef {{width: number, height: number, backdrop: Group[], frames: Group[][]}} Figure */

/**
 * One line of small type.
 * @param {string} text
 * @param {number} x
 * @param {number} y Of its middle.
 * @param {string} colour
 * @param {"left" | "right"} [align]
 */
export function words(text, x, y, colour, align = "left") {
  return label(text, [x, y], { colour, size: TYPE, align });
}

/** A grid of planes, each under an optional title, between a heading and the legend. */
export class Layout {
  /** @type {Group[]} */
  backdrop = [];
  /** @type {{name: string, groups: Group[]}[]} */
  #drawn = [];

  /**
   * @param {Stage} stage
   * @param {number} planes How many.
   * @param {number} columns
   * @param {number[]} cell
   * @param {number} [aside] Room on the right.
   */
  constructor(stage, planes, columns, cell, aside = 0) {
    this.stage = stage;
    this.planes = planes;
    this.columns = columns;
    this.cell = cell;
    // The axes of a view follow the model, so each plane names its own.
    this.ownAxes = stage.runs.some(isViewed);
    const below = this.ownAxes ? FOOT : 0;
    this.gap = this.ownAxes ? LEFT + GAP : GAP;
    this.pitch = cell[1] + NOTE + (planes > 1 ? TITLE : 0) + below;
    this.firstFloor = HEADING + this.pitch - below;
    this.floor = this.firstFloor + (Math.ceil(planes / columns) - 1) * this.pitch;
    this.width = LEFT + columns * (cell[0] + this.gap) - this.gap + aside + RIGHT;
  }

  /** @param {Shape[]} shapes */
  add(...shapes) {
    this.backdrop.push({ key: "words", shapes });
  }

  /**
   * Lays out a plane. Returns what draws it at the playhead.
   * @param {number} index
   * @param {Run[]} runs
   * @param {string} title
   * @param {number[]} steps All that the figure shows.
   */
  plane(index, runs, title, steps) {
    const { stage, columns, cell } = this;
    const left = LEFT + (index % columns) * (cell[0] + this.gap);
    const bottom = this.firstFloor + Math.floor(index / columns) * this.pitch;
    const area = { left, top: bottom - cell[1], right: left + cell[0], bottom };
    const view = View.fitting(area, stage.cameras.plane ?? everything(stage.show, ...steps), EM);
    // Of planes that share their axes, only the outer ones have numbers and names.
    const [lowest, first] = [index + columns >= this.planes, index % columns === 0];
    const axes = memo((/** @type {boolean} */ unitless, /** @type {string[]} */ ...titles) => {
      const [across, up] = titles.map((name, k) => shortened(name, 1.2 * cell[k], EM));
      // A view's title is too long for one line under a small plane.
      const lines = this.ownAxes && this.planes > 1 ? wrapped(titles[0], 1.15 * cell[0], TYPE) : [];
      const style = { colour: "ink", size: TYPE };
      const { shapes } = planeAxes(
        view,
        lines.length ? "" : across,
        up,
        unitless,
        LEFT - 8,
        axesOf(stage, runs[0]).units,
      );
      return [
        ...shapes.filter(
          (shape) =>
            this.ownAxes || shape.kind !== "label" || (shape.at[0] < left ? first : lowest),
        ),
        ...lines.map((text, k) => label(text, [left + cell[0] / 2, bottom + 23 + 13 * k], style)),
      ];
    });
    const axesNow = () => {
      const { unitless, titles } = axesOf(stage, runs[0]);
      return axes(unitless, ...titles);
    };
    // The axes of a view change their meaning with the first boundary.
    const isStill = !isViewed(runs[0]);
    const colour = runs.length < stage.runs.length ? `run${stage.runs.indexOf(runs[0])}` : "ink";
    if (isStill) this.add(...axesNow());
    this.add(words(shortened(title, cell[0], TYPE), left, area.top - NOTE - 8, colour));
    const composer = new Composer();
    return () => {
      const groups = planeGroups(composer, stage, runs, view);
      this.#drawn.push({ name: runs[0].name, groups });
      const note = words(whyNoLine(stage, runs, view), left, area.top - 8, "ink");
      const frame = isStill ? [] : [{ key: "axes", shapes: axesNow() }];
      return [...frame, ...groups, { key: "note", shapes: [{ ...note, room: cell[0] }] }];
    };
  }

  /**
   * With the heading above, and below it a legend of all that has been drawn.
   * @param {Group[][]} frames
   * @param {number} [spare] Kept free on the right of the heading.
   * @param {number} [edge] Where the legend's lines have to end.
   * @returns {Figure}
   */
  finish(frames, spare = 0, edge = this.width - GAP) {
    const { width, stage } = this;
    const room = width - LEFT - RIGHT - spare;
    const name = shortened(stage.runs.map((run) => run.name).join(" · "), room, 1.1 * EM);
    const used = ems(name) * 1.1 * EM + 5;
    const settings =
      stage.runs.length === 1 ? shortened(stage.run.settings, room - used, TYPE) : "";
    this.add(
      label(name, [LEFT, HEADING / 2], { colour: "ink", size: 1.1 * EM, align: "left" }),
      words(settings, LEFT + used, HEADING / 2 + 1, "muted"),
    );
    let [x, y] = [LEFT, this.floor + FOOT + LEGEND_ROW / 2];
    for (const entry of legendOf(this.#drawn)) {
      const text = shortened(entry.text, width - LEFT - SWATCH - GAP, TYPE);
      const needed = SWATCH + 6 + ems(text) * TYPE;
      if (x > LEFT && x + needed > edge) [x, y] = [LEFT, y + LEGEND_ROW];
      const swatch = swatchOf(entry, { left: x, top: y - 6, right: x + SWATCH, bottom: y + 6 });
      this.add(...swatch, words(text, x + SWATCH + 6, y, "ink"));
      x += needed + GAP;
    }
    return { width, height: Math.round(y + LEGEND_ROW), backdrop: this.backdrop, frames };
  }
}
