// A plane on which the reader lays the line, by its two handles.

/** @import { Cursor } from "./cursor.js" */
import { group, part } from "../core/part.js";
import { Plane } from "../parts/plane.js";
import { markers } from "../picture/shapes.js";
import { boxAround } from "../picture/view.js";
import { withWeights, wrongRows } from "./by-hand.js";
import { firstEnds, lineHandles, weightsThrough } from "./lines.js";

const NAMES = ["x0", "y0", "x1", "y1"];

/** @param {Cursor} lecture */
export function lineByHand(lecture) {
  const { stage } = lecture;
  const { points } = stage.run;
  let ends = firstEnds(boxAround([points.X])).map((start, k) => lecture.recall(NAMES[k], start));
  let run = stage.run;

  /** @param {number[]} to */
  function lay(to) {
    run = withWeights(stage.run, weightsThrough((ends = to), points));
    ends.forEach((value, k) => lecture.leave(NAMES[k], value));
    stage.repaint();
  }
  lay(ends);

  const plane = new Plane(stage, () => [run]);
  plane.over = (view) => {
    const at = wrongRows(run).flatMap((i) => view.pixel(points.X, i));
    return [markers("circle", at, 0.72 * view.em, { colour: "alert", width: 2 })];
  };
  const handles = lineHandles(plane.board, () => ends, lay);
  const { board } = plane;
  // Dragging anywhere else carries the whole line.
  board.onPress = (start) => {
    const before = [0, 1].map((k) => board.view?.pixel(ends, k) ?? start);
    return ([across, down]) => {
      const pixels = before.map(([u, v]) =>
        board.inside([u + across - start[0], v + down - start[1]]),
      );
      lay(pixels.flatMap((at) => board.view?.data(at) ?? at));
    };
  };
  const paint = () => (plane.paint(), handles(false));
  const [wrong, total] = [() => wrongRows(run).length, points.y.length];
  const state = { class: "ml-stats ml-tally", role: "status", "data-solved": () => !wrong() };
  const tally = part("p", state, () =>
    stage.text(wrong() ? "lecture.astray" : "lecture.solved", { count: wrong(), total }),
  );
  return group("ml-stack", { element: plane.element, paint }, tally);
}
