// Edit mode: its tools, and what a click or a drag on the plane does.

/** @import { Point, Part } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Sketch } from "../core/sketch.js" */
/** @import { Board } from "./board.js" */
import { el, setText } from "../core/dom.js";
import { sketchOf } from "../core/sketch.js";
import { icon, iconButton } from "./icons.js";

const DRAG_PIXELS = 3;
/** @type {Sketch["tool"][]} */
const TOOLS = ["positive", "negative", "flip", "erase"];

/**
 * On the grid, or else with no more decimals than a pixel can tell apart.
 * @param {Board} board
 * @param {Point} pixel
 * @returns {Point}
 */
function placeAt(board, pixel) {
  const { stage, view, spacing } = board;
  if (!view) return [0, 0];
  const unit = sketchOf(stage).snap ? spacing : 10 ** Math.floor(Math.log10(2 / view.scale));
  const [x1, x2] = view.data(board.inside(pixel)).map((value) => Math.round(value / unit) * unit);
  return [Number(x1.toPrecision(12)), Number(x2.toPrecision(12))];
}

/**
 * A press on a point may become a drag; a press elsewhere is left to pan, or to `clickToAdd`.
 * @param {Board} board
 * @param {Point} start
 * @param {PointerEvent} event
 * @returns {ReturnType<Board["onPress"]>}
 */
export function pressOnPoint(board, start, event) {
  const sketch = sketchOf(board.stage);
  const reach = event.pointerType === "touch" ? 22 : 10;
  const i = board.view ? board.view.pointAt(sketch.points.X, start, reach) : -1;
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
  const label = { positive: 1, negative: -1, flip: 0, erase: 0 }[sketch.tool];
  if (!label || String(board.inside(pixel)) !== String(pixel)) return;
  board.hold();
  sketch.add(placeAt(board, pixel), label);
}

/**
 * @param {Stage} stage
 * @param {string} name
 * @param {() => void} change
 * @param {Node} [symbol]
 */
function textButton(stage, name, change, symbol) {
  const onclick = () => {
    change();
    stage.repaint();
  };
  const attributes = { title: stage.text(`draw.${name}_help`), "data-action": name, onclick };
  return el("button", { type: "button", ...attributes }, symbol, stage.text(`draw.${name}`));
}

/**
 * Opens edit mode at the end of the run, where an edit shows its whole effect.
 * @param {Stage} stage
 * @returns {Part}
 */
export function drawButton(stage) {
  const sketch = sketchOf(stage);
  const open = () => {
    sketch.active = true;
    stage.timeline.seek(stage.timeline.steps);
  };
  const element = textButton(stage, "draw", open, icon("draw"));
  element.classList.add("ml-draw");
  return { element, paint: () => (element.hidden = !stage.show.editable || sketch.active) };
}

/**
 * @param {Stage} stage
 * @returns {Part}
 */
export function drawingTools(stage) {
  const sketch = sketchOf(stage);
  const tools = TOOLS.map((tool, k) => {
    const swatch = k < 2 ? el("i", `ml-swatch ml-swatch-${tool}`) : undefined;
    return textButton(stage, tool, () => (sketch.tool = tool), swatch);
  });
  const snap = textButton(stage, "snap", () => (sketch.snap = !sketch.snap));
  const undo = iconButton(stage, "undo", () => sketch.undo());
  const redo = iconButton(stage, "redo", () => sketch.redo());
  const clear = textButton(stage, "clear", () => sketch.clear());
  const done = textButton(stage, "done", () => (sketch.active = false));
  done.classList.add("ml-primary");
  const hint = el("p", "ml-muted");
  const element = el(
    "div",
    { class: "ml-tools", role: "toolbar", "aria-label": stage.text("draw.draw") },
    el("div", "ml-row", ...tools),
    el("div", "ml-row", snap, undo, redo, clear),
    done,
    hint,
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
    element.hidden = !sketch.active;
    const root = /** @type {HTMLElement} */ (element.closest("[data-player]"));
    // A new layout takes away the button that had the focus, and with it the keys.
    const lostFocus = root.onkeydown !== onKey && document.activeElement === document.body;
    if (sketch.active && lostFocus) root.focus({ preventScroll: true });
    root.onkeydown = onKey;
    root.classList.toggle("ml-drawing", sketch.active);
    tools.forEach((button, k) => (button.ariaPressed = String(TOOLS[k] === sketch.tool)));
    snap.ariaPressed = String(sketch.snap);
    undo.disabled = !sketch.past.length;
    redo.disabled = !sketch.future.length;
    clear.disabled = !sketch.points.y.length;
    setText(hint, stage.text(`draw.${sketch.tool}_help`));
  }
  return { element, paint };
}
