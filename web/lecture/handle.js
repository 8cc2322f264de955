// Something on a plane to take hold of, with a mouse, a finger or the arrow keys.

/** @import { Part } from "../core/part.js" */
/** @import { Point } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Board } from "../parts/board.js" */
import { el } from "../core/dom.js";
import { number } from "../core/format.js";
import { featuresOf } from "../core/points.js";
import { choose } from "../parts/sweep.js";

const NUDGE = 12; // pixels for each key press
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * It lies over the board, at `place()` in the plane's own units.
 * @type {(board: Board, name: string, place: () => Point, move: (to: Point) => void, look?: string) => Part["paint"]}
 */
export function handle(board, name, place, move, look = "") {
  const element = el("div", {
    class: `ml-handle ${look}`,
    role: "slider",
    tabindex: 0,
    "aria-label": name,
  });
  const moveTo = (/** @type {Point} */ pixel) =>
    board.view && move(board.view.data(board.inside(pixel)));
  element.onpointerdown = ({ pointerId }) => element.setPointerCapture(pointerId);
  element.onpointermove = ({ pointerId, clientX, clientY }) => {
    const { left, top } = board.canvas.getBoundingClientRect();
    if (element.hasPointerCapture(pointerId)) moveTo([clientX - left, clientY - top]);
  };
  element.onkeydown = (event) => {
    const [way, at] = [ARROWS[event.key], board.view?.pixel(place())];
    if (!way || !at) return;
    event.preventDefault();
    moveTo([at[0] + NUDGE * way[0], at[1] + NUDGE * way[1]]);
  };
  board.element.append(element);
  return () => {
    const [x, y] = board.inside(board.view?.pixel(place()) ?? [0, 0]);
    Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    element.ariaValueNow = String(place()[1]);
    element.ariaValueText = place()
      .map((value) => number(value, 2))
      .join(", ");
  };
}

/**
 * Carries a point along its track, on which each place has its own run.
 * @type {(board: Board, stage: Stage) => Part["paint"]}
 */
export function onTrack(board, stage) {
  const [i] = stage.run.dragged ?? [];
  const placeAt = (/** @type {number} */ k) =>
    /** @type {Point} */ (featuresOf(stage.show.runs[k].points, i));
  /** @param {Point} to */
  function move([x1, x2]) {
    const away = stage.show.runs.map((_, k) => Math.hypot(placeAt(k)[0] - x1, placeAt(k)[1] - x2));
    choose(stage, away.indexOf(Math.min(...away)), true);
  }
  return handle(
    board,
    stage.text("label.sample", { point: i + 1 }),
    () => placeAt(stage.chosen),
    move,
    "ml-light",
  );
}
