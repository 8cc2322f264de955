// A why picture on screen: its shapes, the numbers under it, and the Playground's choice of them.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
import { Sheet } from "../canvas.js";
import { TURNS } from "../core/actions.js";
import { el, memo, setText, shrinkToFit } from "../core/dom.js";
import { onDrag } from "../core/gestures.js";
import { hrefFor } from "../core/pages.js";
import { changing, group, part } from "../core/part.js";
import { WHY_PICTURES, drawWhy, suitedTo } from "../picture/why/index.js";
import { button, iconButton } from "./buttons.js";

const DEGREES_A_PIXEL = 0.4;
const LIFTS = ["raw", "bowl", "saddle", "trough", "cone"];

/**
 * While it turns, nothing else on screen changes, so it paints itself.
 * @type {(stage: Stage, sheet: Sheet, paint: () => void) => void}
 */
function makeTurnable(stage, { canvas }, paint) {
  let frame = 0;
  const repaint = () => (frame ||= requestAnimationFrame(() => ((frame = 0), paint())));
  Object.assign(canvas, { role: "slider", tabIndex: 0, title: stage.text("why.lift.turn") });
  canvas.classList.add("ml-turnable");
  onDrag(canvas, (start) => {
    const [around, above] = stage.why.turn;
    return ([x, y], ended) => {
      const by = [x - start[0], y - start[1]].map((pixels) => DEGREES_A_PIXEL * pixels);
      stage.why.turnTo([around + by[0], above + by[1]]);
      (ended ? stage.repaint : repaint)();
    };
  });
  canvas.onkeydown = (event) => {
    if (!TURNS[event.key]) return;
    event.preventDefault();
    stage.why.turnBy(TURNS[event.key]);
    repaint();
  };
  canvas.onkeyup = () => stage.repaint();
}

/** @type {(stage: Stage, key: string, name?: string) => Part} */
export function whyPicture(stage, key, name = stage.text(`why.${key}.name`)) {
  const [sheet, words] = [new Sheet(stage), el("p", "ml-why-words")];
  Object.assign(sheet.canvas, { role: "img", ariaLabel: name });
  if (key === "lift") makeTurnable(stage, sheet, () => paint(false));
  const element = el(
    "div",
    { class: "ml-why-picture", "data-why-picture": key },
    sheet.element,
    words,
  );
  const refit = memo((/** @type {unknown[]} */ ..._causes) => words.style.removeProperty("--fit"));
  const write = memo((/** @type {string} */ text, /** @type {string} */ _room) => {
    setText(words, text);
    shrinkToFit(words);
  });
  /** @param {boolean} hurried */
  function paint(hurried) {
    if (!sheet.hasRoom) return;
    const area = { left: 0, top: 0, right: sheet.width, bottom: sheet.height };
    const { groups, words: lines } = drawWhy(key, stage, area, stage.font.size);
    sheet.show(groups);
    element.toggleAttribute("data-bare", !groups.length);
    if (key === "lift") sheet.canvas.ariaValueNow = String(Math.round(stage.why.turn[0]));
    refit(stage.room, stage.run);
    if (!hurried) write(lines.join("\n"), stage.room);
  }
  return { element, paint };
}

/** @param {Stage} stage */
function liftMenu(stage) {
  const options = LIFTS.map((name) => new Option(stage.text(`why.lift.by.${name}`), name));
  const onchange = () => stage.send("lift", element.value, true);
  const element = el("select", { onchange }, ...options);
  const paint = () => stage.awaiting || (element.value = stage.run.lift?.name ?? "raw");
  const hidden = () => {
    const { show, run } = stage;
    const canLift = run.points.axes.length === 2 ? run.weights : run.lift;
    return !(show.editable && stage.why.key === "lift" && canLift);
  };
  return part("label", { hidden }, stage.text("why.lift.third"), { element, paint });
}

/** @type {(stage: Stage, key: string) => Part} */
function lessons(stage, key) {
  const { deck = "why", scenes } = WHY_PICTURES[key];
  const links = scenes.map((scene) => {
    const query = new URLSearchParams({ deck, scene, lang: stage.show.language });
    return el(
      "a",
      { href: hrefFor("lecture", query), target: "_blank" },
      stage.text(`why.scene.${scene}`),
    );
  });
  return part("p", "ml-lessons", el("span", {}, stage.text("why.lessons")), ...links);
}

/**
 * The Playground's tab: whichever why pictures suit the run, one at a time.
 * @param {Stage} stage
 */
export function whyTab(stage) {
  const choices = changing(
    "ml-row",
    () => [String(suitedTo(stage.run))],
    () =>
      suitedTo(stage.run).map((key) => {
        const state = { "data-why": key, "aria-pressed": () => key === stage.why.key };
        return button(stage, () => stage.openWhy(key), state, stage.text(`why.${key}.name`));
      }),
  );
  const again = iconButton(stage, "again", () => stage.openWhy(stage.why.key), {
    ...{ title: stage.text("why.again"), "aria-label": stage.text("why.again") },
    "data-action": "replay-why",
  });
  const open = changing(
    "ml-stack",
    () => [stage.why.key],
    () => [whyPicture(stage, stage.why.key), !!stage.show.link && lessons(stage, stage.why.key)],
  );
  return group("ml-stack ml-why", group("ml-row", choices, again, liftMenu(stage)), open);
}
