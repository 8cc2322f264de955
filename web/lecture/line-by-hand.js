// A plane on which the reader lays the line, by its two handles.

/** @import { Point } from "../core/types.js" */
/** @import { Cursor } from "./cursor.js" */
import { group, part } from "../core/part.js";
import { Plane } from "../parts/plane.js";
import { markers } from "../picture/shapes.js";
import { boxAround } from "../picture/view.js";
import { withWeights, wrongRows } from "./by-hand.js";
import { handle } from "./handle.js";

/** @param {Cursor} lecture */
export function lineByHand(lecture) {
  const { stage } = lecture;
  const { X, y } = stage.run.points;
  const box = boxAround([X]);
  /** @type {Point[]} */
  const ends = [-0.36, 0.36].map((share, k) => [
    lecture.recall(`x${k}`, box.x + share * box.width),
    lecture.recall(`y${k}`, box.y - share * box.height),
  ]);
  let run = stage.run;

  /** Each side takes the colour that most of its points have. */
  function lay() {
    const [[x0, y0], [x1, y1]] = ends;
    const w = [y0 - y1, x1 - x0, x0 * y1 - x1 * y0];
    const ways = [1, -1].map((sign) =>
      withWeights(
        stage.run,
        w.map((each) => sign * each),
      ),
    );
    run = ways[+(wrongRows(ways[0]).length > y.length / 2)];
    ends.forEach((end, k) => end.forEach((value, axis) => lecture.leave("xy"[axis] + k, value)));
    stage.repaint();
  }
  lay();

  const plane = new Plane(stage, () => [run]);
  const { board } = plane;
  plane.over = (view) => {
    const at = wrongRows(run).flatMap((i) => view.pixel(X, i));
    return [markers("circle", at, 0.72 * view.em, { colour: "alert", width: 2 })];
  };
  // Dragging anywhere else carries the whole line.
  board.onPress = (start) => {
    const before = ends.map((end) => board.view?.pixel(end) ?? end);
    return ([across, down]) => {
      before.forEach(([u, v], k) => {
        const pixel = board.inside([u + across - start[0], v + down - start[1]]);
        ends[k] = board.view?.data(pixel) ?? ends[k];
      });
      lay();
    };
  };
  const handles = ends.map((_, k) => {
    const name = stage.text("lecture.handle", { number: k + 1 });
    return handle(
      board,
      name,
      () => ends[k],
      (to) => ((ends[k] = to), lay()),
    );
  });
  const paint = () => (plane.paint(), handles.forEach((each) => each(false)));
  const wrong = () => wrongRows(run).length;
  const state = { class: "ml-stats ml-tally", role: "status", "data-solved": () => !wrong() };
  const tally = part("p", state, () =>
    stage.text(wrong() ? "lecture.astray" : "lecture.solved", { count: wrong(), total: y.length }),
  );
  return group("ml-stack", { element: plane.element, paint }, tally);
}
