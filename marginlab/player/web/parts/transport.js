// The bar under the pictures: scrubber, buttons, speed and position.

/** @import { Part } from "../core/types.js" */
/** @import { Actions } from "../core/actions.js" */
/** @import { Stage } from "../core/stage.js" */
import { hasDisagreementAhead } from "../core/actions.js";
import { el, memo, setText } from "../core/dom.js";
import { position } from "../core/names.js";
import { PHASES } from "../core/timeline.js";
import { iconButton, setIcon } from "./icons.js";
import { helpDialog, layersMenu, linkButton } from "./menus.js";
import { scrubber } from "./scrubber.js";

const BUTTONS = [
  "start",
  "previous_update",
  "back",
  "play",
  "next",
  "next_update",
  "next_pass",
  "end",
];

/**
 * @param {Stage} stage
 * @returns {Part}
 */
function speedMenu(stage) {
  const { timeline } = stage;
  const title = stage.text("speed.label");
  const onchange = () => (timeline.rate = Number(element.value));
  const element = el("select", { title, "aria-label": title, onchange });
  const write = memo((/** @type {string} */ _rates, /** @type {number} */ chosen) => {
    element.replaceChildren(
      ...timeline.rates.map((rate) => {
        const text = stage.text(rate === Infinity ? "speed.whole" : "speed.rate", { rate });
        return new Option(text, String(rate), false, rate === chosen);
      }),
    );
  });
  return { element, paint: () => write(String(timeline.rates), timeline.rate) };
}

/**
 * Which of the four phases is on screen, in detailed mode.
 * @param {Stage} stage
 * @returns {Part}
 */
export function phases(stage) {
  const names = Array.from({ length: PHASES }, (_, k) =>
    el("li", {}, stage.text(`phase.${k + 1}`)),
  );
  const element = el("ol", "ml-phases", ...names);
  function paint() {
    const { detailed, phase, step } = stage.timeline;
    element.hidden = !detailed;
    const current = phase || (step ? PHASES : 0);
    names.forEach((name, k) => (name.ariaCurrent = k + 1 === current ? "step" : null));
  }
  return { element, paint };
}

/**
 * @param {Stage} stage
 * @param {Actions} actions
 * @returns {Part}
 */
export function transport(stage, actions) {
  const buttons = BUTTONS.map((name) => iconButton(stage, name, actions[name]));
  const play = buttons[BUTTONS.indexOf("play")];
  play.classList.add("ml-primary");
  const [disagree, detailed] = ["disagree", "detailed"].map((name) => {
    const attributes = { title: stage.text(`button.${name}_help`), "data-action": name };
    const onclick = actions[name];
    return (
      onclick &&
      el("button", { type: "button", ...attributes, onclick }, stage.text(`button.${name}`))
    );
  });
  const parts = [scrubber(stage), speedMenu(stage), layersMenu(stage)];
  const where = el("span", "ml-position");
  const element = el(
    "div",
    "ml-transport",
    parts[0].element,
    el("div", "ml-row", ...buttons),
    el("div", "ml-row", parts[1].element, disagree, detailed),
    where,
    el(
      "div",
      "ml-row",
      parts[2].element,
      stage.show.link && linkButton(stage),
      iconButton(stage, "full_screen", actions.full_screen),
      iconButton(stage, "help", actions.help),
    ),
    helpDialog(stage, actions),
  );
  function paint() {
    for (const part of parts) part.paint();
    setIcon(play, stage, stage.timeline.playing ? "pause" : "play");
    if (disagree) {
      const ahead = hasDisagreementAhead(stage);
      disagree.setAttribute("aria-disabled", String(!ahead));
      setText(disagree, stage.text(ahead ? "button.disagree" : "button.agreed"));
    }
    if (detailed) detailed.ariaPressed = String(stage.timeline.detailed);
    if (!stage.hurried) setText(where, position(stage));
  }
  return { element, paint };
}
