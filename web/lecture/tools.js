// Over a scene: the pointer, the pen's ink, and the blank screen.

/** @import { Part } from "../core/part.js" */
/** @import { Lecture } from "./lecture.js" */
import { el } from "../core/dom.js";
import { group, part } from "../core/part.js";

const SVG = "http://www.w3.org/2000/svg";
const UNITS = 2000; // across and down, so that the ink grows with the slide

/** @type {(element: Element, event: PointerEvent) => string} */
function placeOn(element, { clientX, clientY }) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const shares = [(clientX - left) / width, (clientY - top) / height];
  return shares.map((share) => Math.round(UNITS * share)).join(" ");
}

/**
 * Each scene keeps its own ink, as one SVG path.
 * @type {(lecture: Lecture) => Part}
 */
export function ink(lecture) {
  const [sheet, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  sheet.setAttribute("viewBox", `0 0 ${UNITS} ${UNITS}`);
  sheet.setAttribute("preserveAspectRatio", "none");
  sheet.append(path);
  const draw = () => path.setAttribute("d", lecture.recall("ink", ""));
  /** @param {string} more */
  function extend(more) {
    lecture.leave("ink", lecture.recall("ink", "") + more);
    draw();
  }
  /** @param {PointerEvent} event */
  function onpointerdown(event) {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    extend(`M${placeOn(element, event)}h0`);
  }
  const onpointermove = (/** @type {PointerEvent} */ event) =>
    element.hasPointerCapture(event.pointerId) && extend(`L${placeOn(element, event)}`);
  const held = () => lecture.tool === "pen";
  const { element, paint } = group(
    { class: "ml-ink", "aria-hidden": "true", "data-held": held, onpointerdown, onpointermove },
    sheet,
  );
  return { element, paint: (hurried) => (paint(hurried), hurried || draw()) };
}

/**
 * A red spot under the mouse or the finger. What lies beneath still takes clicks.
 * @type {(lecture: Lecture, over: HTMLElement) => Part}
 */
export function pointer(lecture, over) {
  const spot = el("div", "ml-spot");
  for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
    over.addEventListener(type, ({ clientX, clientY }) => {
      const { left, top } = over.getBoundingClientRect();
      spot.style.translate = `${clientX - left}px ${clientY - top}px`;
    });
  }
  const paint = () => over.toggleAttribute("data-pointing", lecture.tool === "pointer");
  return { element: spot, paint };
}

/**
 * A dialog, as only that covers the whole window. Any key or click ends it, and does no more.
 * @type {(lecture: Lecture) => Part}
 */
export function blankScreen(lecture) {
  const { stage } = lecture;
  /** @param {Event} event */
  function end(event) {
    event.preventDefault();
    lecture.blank = false;
    stage.paintNow();
  }
  const named = { class: "ml-blank", "aria-label": stage.text("lecture.blank") };
  const box = part("dialog", { ...named, onclick: end, onkeydown: end, oncancel: end });
  const element = /** @type {HTMLDialogElement} */ (box.element);
  const paint = () =>
    lecture.blank !== element.open && (lecture.blank ? element.showModal() : element.close());
  return { element, paint };
}
