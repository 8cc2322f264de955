// Everything that a key or a transport button can do.

/** @import { Stage } from "./stage.js" */
import { prefer, preferred } from "./preferences.js";
import { disagree, hasDisagreementAhead } from "./verdicts.js";

/** @typedef {Record<string, ((key?: string) => unknown) | undefined>} Actions */

/**
 * How each arrow key turns a picture in three dimensions, in degrees.
 * @type {Record<string, number[]>}
 */
export const TURNS = {
  ArrowLeft: [-10, 0],
  ArrowRight: [10, 0],
  ArrowUp: [0, -5],
  ArrowDown: [0, 5],
};

/** @type {(stage: Stage) => Actions[string]} */
export const turning = (stage) => (key) => stage.why.turnBy(TURNS[key ?? ""]);

/**
 * The keys of each action, as `KeyboardEvent.key` names them. Clickers send the page keys.
 * @type {Record<string, string[]>}
 */
export const KEYS = {
  next: ["ArrowRight", "PageDown"],
  back: ["ArrowLeft", "PageUp"],
  play: [" "],
  start: ["Home"],
  end: ["End"],
  next_update: ["u"],
  previous_update: ["Shift+u"],
  next_pass: ["p"],
  disagree: ["x"],
  detailed: ["d"],
  slower: ["-"],
  faster: ["+", "="],
  turn: Object.keys(TURNS).map((key) => `Shift+${key}`),
  zoom_reset: ["0"],
  full_screen: ["f"],
  large: ["l"],
  qr: ["q"],
  help: ["?"],
};

/**
 * @param {Stage} stage
 * @param {HTMLElement} root
 * @returns {Actions}
 */
export function actionsOf(stage, root) {
  const { timeline } = stage;
  const live = () => stage.runs.filter((run) => !run.finished);
  /** @param {number} step */
  const updates = (step) => live().some((run) => run.updated[step / (run.pace ?? 1) - 1]);
  const stepsInPass = () =>
    live().some((run) => run.online || run.solver) ? stage.run.points.y.length : 1;
  const nextDisagreement = () => {
    if (hasDisagreementAhead(stage)) timeline.find(1, (step) => disagree(stage, step));
  };
  return {
    next: () => timeline.next(),
    back: () => timeline.back(),
    play: () => timeline.toggle(),
    start: () => timeline.seek(0),
    end: () => timeline.seek(timeline.steps),
    next_update: () => timeline.find(1, updates),
    previous_update: () => timeline.find(-1, updates),
    next_pass: () => timeline.find(1, (step) => step % stepsInPass() === 0),
    disagree: stage.runs.length > 1 ? nextDisagreement : undefined,
    detailed: ["single", "steps", "words"].includes(stage.show.layout)
      ? () => timeline.toggleDetail()
      : undefined,
    slower: () => timeline.changeSpeed(-1),
    faster: () => timeline.changeSpeed(1),
    turn: stage.show.layout === "single" || "scenes" in stage.show ? turning(stage) : undefined,
    zoom_reset: () => ((stage.cameras = {}), stage.why.turnTo([])),
    full_screen: () => toggleFullScreen(root),
    large: toggleLarge,
    help: () => openDialog(root, ".ml-keys"),
  };
}

/** @type {(root: Element, selector: string) => void} */
export const openDialog = (root, selector) =>
  /** @type {HTMLDialogElement} */ (root.querySelector(selector)).showModal();

export const toggleLarge = () => prefer("large", !preferred("large", false));

/** @param {HTMLElement} element */
export function toggleFullScreen(element) {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) element.requestFullscreen();
}
