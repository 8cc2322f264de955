// Draw the line: the reader's own, the whole room's, the widest street, and fresh points.

/** @import { Part } from "../core/part.js" */
/** @import { SceneRun } from "../core/types.js" */
/** @import { Shape } from "../picture/shapes.js" */
/** @import { View } from "../picture/view.js" */
/** @import { Cursor } from "./cursor.js" */
import { memo } from "../core/dom.js";
import { clamp, count, number, percent } from "../core/format.js";
import { group, part } from "../core/part.js";
import { Board } from "../parts/board.js";
import { pointShapes } from "../picture/marks.js";
import { halfPlane } from "../picture/regions.js";
import { line, markers } from "../picture/shapes.js";
import { streetShapes } from "../picture/street.js";
import { boxAround } from "../picture/view.js";
import { NO_ROUNDS } from "../room/room.js";
import { classKey } from "./gather.js";
import { firstEnds, gapOf, lineHandles, rowsMissed, weightsThrough } from "./lines.js";

/** @typedef {{w: number[], gap: number, error: number}} Judged */

const SHORTEST = 30; // pixels between a line's two rings
const SLACK = 2; // A line holds up within this many percentage points of the street's error.

/** @type {(w: number[], run: SceneRun) => Judged} */
const judged = (w, { points, fresh }) => ({
  ...{ w, gap: gapOf(w, points) },
  error: fresh ? rowsMissed(w, fresh).length / fresh.y.length : NaN,
});

/** @type {(view: View, lines: Judged[], limit: number) => Shape[]} */
function roomShapes(view, lines, limit) {
  const opacity = clamp(4 / Math.sqrt(lines.length), 0.15, 0.8);
  const width = lines.length > 30 ? 1 : 1.8; // A hairline is several times quicker to draw.
  return lines.map(({ w, error }) => {
    const colour = Number.isNaN(limit) ? "muted" : error <= limit ? "update" : "alert";
    return line(halfPlane(view, w).edge, {
      colour,
      width,
      opacity: colour === "alert" ? Math.sqrt(opacity) : opacity,
    });
  });
}

/** @type {(lecture: Cursor) => Part} */
export function drawPanel(lecture) {
  const { stage } = lecture;
  const run = /** @type {SceneRun} */ (stage.run);
  const [{ points, fresh }, board] = [run, new Board(stage, "plane", stage.text("plane"))];
  const box = boxAround([points.X], 0.3);
  const judge = (/** @type {number[]} */ ends) => judged(weightsThrough(ends, points), run);
  /** @type {(key: string, values?: Record<string, string | number>) => string} */
  const text = (key, values) => stage.text(`draw.${key}`, values);

  const phase = () => lecture.position.beat - lecture.asked;
  const isDrawing = () => lecture.canAnswer;
  const ends = () => lecture.answer ?? firstEnds(box, 0.46);
  const judgeOwn = memo((/** @type {number[]} */ ...each) => judge(each));
  const own = () => (lecture.answer || isDrawing() ? judgeOwn(...ends()) : undefined);
  /** @type {Map<string, Judged>} Most of a room's lines are the same from one frame to the next. */
  let known = new Map();
  const judgeAll = memo((/** @type {number[][][]} */ rounds) => {
    const all = rounds[rounds.length - 1].map((each) => known.get(String(each)) ?? judge(each));
    known = new Map(all.map((each, k) => [String(rounds[rounds.length - 1][k]), each]));
    return all;
  });
  const lines = () => judgeAll(lecture.room?.asking(lecture.asked).rounds ?? NO_ROUNDS);
  const { reference } = stage.show;
  const street = reference ? judged([...reference.weights], run) : undefined;
  const limit = () => (phase() > 1 && street ? (Math.ceil(100 * street.error) + SLACK) / 100 : NaN);

  const overlaid = memo(roomShapes);
  const dots = memo((/** @type {View} */ view, /** @type {boolean} */ hasFresh) => [
    ...(hasFresh && fresh ? pointShapes(view, fresh, Math.max(2, view.em / 8)) : []),
    ...pointShapes(
      view,
      points,
      clamp(view.width / 8 / Math.sqrt(points.y.length), 2, view.em / 2.6),
    ),
  ]);
  /** @param {View} view */
  function groups(view) {
    const mine = own();
    const missed = mine && !phase() ? rowsMissed(mine.w, points) : [];
    const rings = missed.flatMap((i) => view.pixel(points.X, i));
    const ink = mine && [
      line(halfPlane(view, mine.w).edge, { colour: "ink", width: view.em / 5 }),
      markers("circle", rings, 0.72 * view.em, { colour: "alert", width: 2 }),
    ];
    return [
      { key: "room", shapes: overlaid(view, lines(), limit()), still: true },
      { key: "street", shapes: phase() && street ? streetShapes(view, street.w, street.gap) : [] },
      { key: "points", shapes: dots(view, phase() > 1), still: true },
      { key: "own", shapes: ink ?? [] },
    ].map((each) => ({ ...each, clip: view.area }));
  }

  /** @type {(name: string, each: Judged) => string} */
  function about(name, { w, gap, error }) {
    const wrong = rowsMissed(w, points).length;
    const values = { gap: number(gap, 3), count: wrong, total: points.y.length };
    const held = phase() > 1 && text("error", { error: percent(error) });
    const facts = [
      text(wrong ? "wrong" : run.units ? "gap_standardised" : "gap", values),
      held,
    ].filter(Boolean);
    return `${text(name)} ${facts.join(" · ")}`;
  }
  function aboutOwn() {
    const mine = own();
    if (!mine || phase()) return mine ? about("yours", mine) : "";
    const wrong = rowsMissed(mine.w, points).length;
    return stage.text(wrong ? "lecture.astray" : "lecture.solved", {
      count: wrong,
      total: points.y.length,
    });
  }
  function aboutRoom() {
    const [all, mine] = [lines(), lecture.answer && own()];
    if (isDrawing()) return text("how");
    if (!phase() || !all.length) return "";
    const among = (/** @type {(each: Judged) => boolean} */ test) => count(all.filter(test).length);
    const total = count(all.length);
    const place = (/** @type {(each: Judged) => boolean} */ isBetter) =>
      count(1 + all.filter(isBetter).length);
    if (mine && phase() > 1)
      return text("rank_error", { place: place((n) => n.error < mine.error), total });
    if (mine) return text("rank_gap", { place: place((n) => n.gap > mine.gap), total });
    if (phase() === 1) return text("separating", { count: among(({ gap }) => gap > 0), total });
    return text("held_up", {
      count: among((n) => n.error <= limit()),
      total,
      limit: percent(limit()),
    });
  }

  /** @param {number[]} to */
  function lay(to) {
    const rounded = to.map((value) => Number(value.toPrecision(7)));
    const [from, end] = [0, 1].map((k) => board.view?.pixel(rounded, k) ?? [0, 0]);
    if (Math.hypot(end[0] - from[0], end[1] - from[1]) >= SHORTEST) lecture.respond(rounded);
  }
  const handles = lineHandles(board, ends, lay);
  board.grips = isDrawing;
  board.onPress = (start) =>
    isDrawing()
      ? (pixel) => lay([start, pixel].flatMap((at) => board.view?.data(board.inside(at)) ?? at))
      : null;
  board.element.classList.add("ml-plane");
  function paint() {
    board.element.toggleAttribute("data-still", !isDrawing());
    board.draw(box, points.axes[0] === "x₁" ? [] : [...points.axes], groups, false, run.units);
    handles(false);
  }
  const aboutStreet = () =>
    phase() && street ? about(street.gap > 0 ? "street" : "soft", street) : "";
  return group(
    "ml-stack",
    { element: board.element, paint },
    points.classes.every(Boolean) && classKey(points.classes, () => false),
    group(
      { class: "ml-verdicts", role: "status" },
      part("p", "ml-of-street", aboutStreet),
      part("p", "ml-of-reader", aboutOwn),
      part("p", {}, aboutRoom),
    ),
  );
}
