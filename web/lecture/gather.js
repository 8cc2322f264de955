// Be the data: each reader gives one point, by a tap or as two numbers, and its class.

/** @import { Part } from "../core/part.js" */
/** @import { Gathering, Point } from "../core/types.js" */
/** @import { View } from "../picture/view.js" */
/** @import { Cursor } from "./cursor.js" */
import { el, memo } from "../core/dom.js";
import { clamp, number } from "../core/format.js";
import { group, part } from "../core/part.js";
import { Board } from "../parts/board.js";
import { button } from "../parts/buttons.js";
import { focusOn, pointShapes } from "../picture/marks.js";

const AIR = 1.06;

/** @type {(classes: readonly string[], k: number) => (Node | string)[]} With its marker. */
const namedClass = (classes, k) => [
  el("span", { class: `ml-class-${k}`, "aria-hidden": "true" }, `${"▲●"[k]} `),
  classes[k],
];

/** @type {(classes: readonly string[], hidden: () => boolean) => Part} */
export const classKey = (classes, hidden) =>
  part(
    "p",
    { class: "ml-stats", hidden },
    ...[0, 1].map((k) => el("span", {}, ...namedClass(classes, k))),
  );

/** @type {(lecture: Cursor) => Part} */
export function gatherPanel(lecture) {
  const { stage } = lecture;
  const { X, y, axes, classes, limits, link } = /** @type {Gathering} */ (lecture.beat.gathering);
  const ranges = [limits.slice(0, 2), limits.slice(2)];
  const board = new Board(stage, "gathering", stage.text("plane"));
  const standIns = Array.from(y, (label, i) => [X[2 * i], X[2 * i + 1], label]);
  const rows = () => lecture.room?.asking(lecture.asked).rounds.at(-1) ?? standIns;
  /** It is an answer once it has both numbers and a class. */
  let draft = [...(lecture.answer ?? [NaN, NaN, NaN])];
  const restart = memo((/** @type {boolean} */ hasAnswer) => {
    if (hasAnswer || draft.every(Number.isFinite)) draft = [...(lecture.answer ?? [NaN, NaN, NaN])];
  });

  /** The two features have their own units, so each range fills its side of the picture. */
  const frameOf = memo((/** @type {number} */ across, /** @type {number} */ up) => ({
    box: { x: 0, y: 0, width: AIR * across, height: AIR * up },
    units: {
      mean: Float64Array.from(ranges, ([low, high]) => (low + high) / 2),
      spread: Float64Array.from(ranges, ([low, high], j) => (high - low) / [across, up][j]),
    },
  }));
  const frame = () =>
    frameOf(board.width - 2.9 * stage.font.size, board.height - 2.85 * stage.font.size);
  /** @param {number[]} row */
  const placeOf = (row) =>
    [0, 1].map((j) => (row[j] - frame().units.mean[j]) / frame().units.spread[j]);
  const isInside = (/** @type {number} */ j) =>
    !(draft[j] < ranges[j][0] || draft[j] > ranges[j][1]);

  const isWhole = () => draft.every(Number.isFinite) && isInside(0) && isInside(1);

  /** @type {(j: number, value: number) => void} */
  function change(j, value) {
    draft[j] = value;
    if (isWhole()) lecture.respond([...draft]);
    stage.repaint();
  }
  /** @param {Point} pixel */
  function press(pixel) {
    const [{ view }, { mean, spread }] = [board, frame().units];
    if (!view) return;
    const row = view.pointAt(rows().flatMap(placeOf), pixel);
    if (row >= 0) lecture.room?.drop?.(lecture.asked, row);
    if (!lecture.canAnswer) return;
    const [across, up] = view.data(pixel).map((value, j) => {
      const digits = clamp(Math.ceil(2 - Math.log10(ranges[j][1] - ranges[j][0])), 0, 100);
      return clamp(
        Number((mean[j] + spread[j] * value).toFixed(digits)),
        ranges[j][0],
        ranges[j][1],
      );
    });
    draft[0] = across;
    change(1, up);
  }
  board.onPress = () => (pixel, ended) => (ended || lecture.canAnswer) && press(pixel);

  const radiusIn = (/** @type {View} */ view) =>
    clamp(view.width / 7 / Math.sqrt(rows().length), 2.5, view.em / 2.8);
  const cloud = memo((/** @type {View} */ view, /** @type {number[][]} */ all) =>
    pointShapes(view, { X: all.flatMap(placeOf), y: all.map((row) => row[2]) }, radiusIn(view)),
  );
  /** @param {View} view */
  function groups(view) {
    const [x1, x2, label] =
      lecture.canAnswer && !(lecture.answer && !isWhole()) ? draft : (lecture.answer ?? []);
    const at = view.pixel(placeOf([x1, x2]));
    const own = at.every(Number.isFinite) ? focusOn(at, label || null, radiusIn(view), "ink") : [];
    return [
      { key: "cloud", shapes: cloud(view, rows()), still: true },
      { key: "own", shapes: own },
    ];
  }
  board.element.classList.add("ml-plane", "ml-gathering");
  function paint() {
    restart(!!lecture.answer);
    if (board.hasRoom) board.draw(frame().box, axes, groups, false, frame().units);
  }

  const fields = axes.map((name, j) => {
    const [[min, max], oninput] = [ranges[j], () => change(j, input.valueAsNumber)];
    const input = el("input", { type: "number", step: "any", min, max, oninput });
    const write = () =>
      Object.is(input.valueAsNumber, draft[j]) || (input.valueAsNumber = draft[j]);
    return part("label", {}, name, { element: input, paint: write });
  });
  const kinds = [-1, 1].map((label, k) =>
    button(
      stage,
      () => change(2, label),
      { "aria-pressed": () => draft[2] === label },
      ...namedClass(classes, k),
    ),
  );
  function hint() {
    const j = [0, 1].find((each) => !isInside(each));
    if (j === undefined)
      return draft.every(Number.isFinite)
        ? ""
        : stage.text(`gather.${draft[2] ? "place" : "choose"}`);
    return stage.text(lecture.answer ? "gather.range_kept" : "gather.range", {
      name: axes[j],
      low: number(ranges[j][0]),
      high: number(ranges[j][1]),
    });
  }
  const [isAnswering, isWatching] = [() => lecture.canAnswer, () => !lecture.canAnswer];
  function href() {
    const listed = [...standIns, lecture.answer ?? []].map((row) => row.join("_")).join("~");
    const query = new URLSearchParams({
      data: "own",
      points: [listed, ...axes, ...classes].join("\t"),
    });
    return lecture.playground(`${link}&${query}`);
  }
  const isAlone = () => !lecture.room && lecture.answer && href();
  return group(
    "ml-stack",
    group({ class: "ml-gather-fields", hidden: isWatching }, ...kinds),
    { element: board.element, paint },
    group({ class: "ml-gather-fields", hidden: isWatching }, ...fields),
    classKey(classes, isAnswering),
    part(
      "p",
      { class: "ml-verdicts", role: "status" },
      () => (lecture.canAnswer ? hint() : ""),
      part("a", { target: "_blank", href, hidden: () => !isAlone() }, stage.text("gather.learn")),
    ),
  );
}
