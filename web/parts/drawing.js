// Edit mode: its tools, and what a click or a drag on the plane does.

/** @import { Point } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Board } from "./board.js" */
import { scrollerOf } from "../core/dom.js";
import { changing, group, part } from "../core/part.js";
import { MOST_CLASSES, colourOf } from "../core/points.js";
import { sketchOf } from "../core/sketch.js";
import { gridSpacing } from "../picture/axes.js";
import { button, iconButton, textButton } from "./buttons.js";
import { icon } from "./icons.js";
import { swatch } from "./swatch.js";

const DRAG_PIXELS = 3;
const EDITS = /** @type {const} */ (["flip", "erase"]);

/**
 * On the grid, or else with no more decimals than a pixel can tell apart.
 * @param {Board} board
 * @param {Point} pixel
 * @returns {Point}
 */
function placeAt(board, pixel) {
  const { stage, view } = board;
  if (!view) return [0, 0];
  const finest = 10 ** Math.floor(Math.log10(2 / view.scale));
  const unit = sketchOf(stage).snap ? gridSpacing(view) : finest;
  const [x1, x2] = view.data(board.inside(pixel)).map((value) => Math.round(value / unit) * unit);
  return [Number(x1.toPrecision(12)), Number(x2.toPrecision(12))];
}

/**
 * The point under a mouse or a finger, or −1.
 * @type {(board: Board, pixel: Point, isTouch: boolean) => number}
 */
export function pointUnder({ view, stage }, pixel, isTouch) {
  return view ? view.pointAt(sketchOf(stage).points.X, pixel, isTouch ? 22 : 10) : -1;
}

/**
 * A press on a point may become a drag; a press elsewhere is left to pan, or to `clickToAdd`.
 * @param {Board} board
 * @param {Point} start
 * @param {boolean} isTouch
 * @returns {ReturnType<Board["onPress"]>}
 */
export function pressOnPoint(board, start, isTouch) {
  const sketch = sketchOf(board.stage);
  const i = pointUnder(board, start, isTouch);
  if (i < 0 || !board.view) return null;
  const [x, y] = board.view.pixel(sketch.points.X, i);
  let dragged = false;
  board.hold();
  return (pixel, ended) => {
    const [dx, dy] = [pixel[0] - start[0], pixel[1] - start[1]];
    dragged ||= Math.hypot(dx, dy) > DRAG_PIXELS;
    if (dragged) sketch.move(i, placeAt(board, [x + dx, y + dy]), ended);
    else if (ended && (sketch.tool === "flip" || sketch.tool === "erase")) sketch[sketch.tool](i);
  };
}

/**
 * @param {Board} board
 * @param {Point} pixel
 */
export function clickToAdd(board, pixel) {
  const sketch = sketchOf(board.stage);
  if (typeof sketch.tool !== "number" || String(board.inside(pixel)) !== String(pixel)) return;
  board.hold();
  sketch.add(placeAt(board, pixel), sketch.tool);
}

/**
 * Opens edit mode at the end of the run, where an edit shows its whole effect.
 * @param {Stage} stage
 */
export function drawButton(stage) {
  const sketch = sketchOf(stage);
  const open = () => {
    sketch.active = true;
    stage.timeline.seek(stage.timeline.steps);
    scrollerOf(draw.element).scrollTo(0, 0); // where the tools are
  };
  const look = { class: "ml-draw", hidden: () => !stage.show.drawable || sketch.active };
  const draw = textButton(stage, "draw.draw", open, look, icon("draw"));
  return draw;
}

/**
 * A button for each class, one for a new class where the learners take it, and the edits.
 * @param {Stage} stage
 */
function toolButtons(stage) {
  const sketch = sketchOf(stage);
  const { classes } = sketch.points;
  const count = Math.min(MOST_CLASSES, classes.length + +!!stage.show.manyClasses);
  if (Number(sketch.tool) >= count) sketch.tool = 1;
  const tools = classes.length > 2 ? [...Array(count).keys()] : [1, 0, 2].slice(0, count);
  return [...tools, ...EDITS].map((tool) => {
    const [choose, state] = [
      () => (sketch.tool = tool),
      { "aria-pressed": () => sketch.tool === tool },
    ];
    if (typeof tool === "string") return textButton(stage, `draw.${tool}`, choose, state);
    if (tool < 2 && classes.length === 2) {
      return textButton(stage, `draw.${colourOf(tool)}`, choose, state, swatch(tool));
    }
    const name = classes[tool] ?? stage.text("draw.new_class");
    return button(stage, choose, { ...state, "data-class": tool }, swatch(tool), name);
  });
}

/** @param {Stage} stage */
function toolHelp(stage) {
  const { tool, points } = sketchOf(stage);
  if (typeof tool === "string") return stage.text(`draw.${tool}_help`);
  const isNamed = points.classes.length > 2 || tool > 1;
  return stage.text(`draw.${isNamed ? "class" : colourOf(tool)}_help`);
}

/** @param {Stage} stage */
export function drawingTools(stage) {
  const sketch = sketchOf(stage);
  const causes = () => [String(sketch.points.classes), stage.show.manyClasses];
  const [snapping, empty] = [() => sketch.snap, () => !sketch.points.y.length];
  const name = stage.text("draw.draw");
  const bar = group(
    { class: "ml-tools", role: "toolbar", "aria-label": name, hidden: () => !sketch.active },
    changing("ml-row ml-brushes", causes, () => toolButtons(stage)),
    group(
      "ml-row",
      textButton(stage, "draw.snap", () => (sketch.snap = !sketch.snap), {
        "aria-pressed": snapping,
      }),
      iconButton(stage, "undo", () => sketch.undo(), { disabled: () => !sketch.past.length }),
      iconButton(stage, "redo", () => sketch.redo(), { disabled: () => !sketch.future.length }),
      textButton(stage, "draw.clear", () => sketch.clear(), { disabled: empty }),
    ),
    textButton(stage, "draw.done", () => (sketch.active = false), { class: "ml-primary" }),
    part("p", "ml-muted", () => toolHelp(stage)),
  );

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = event.key.toLowerCase();
    if (!sketch.active || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) sketch.redo();
    else sketch.undo();
  }

  function paint() {
    sketch.follow();
    const root = /** @type {HTMLElement} */ (bar.element.closest("[data-player]"));
    // A new layout takes away the button that had the focus, and with it the keys.
    const lostFocus = root.onkeydown !== onKey && document.activeElement === document.body;
    if (sketch.active && lostFocus) root.focus({ preventScroll: true });
    root.onkeydown = onKey;
    root.classList.toggle("ml-drawing", sketch.active);
    bar.paint(false);
  }
  return { element: bar.element, paint };
}
