// The bar under the pictures: scrubber, buttons, speed and position.

/** @import { Actions } from "../core/actions.js" */
/** @import { Child, Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
import { el, memo } from "../core/dom.js";
import { position } from "../core/names.js";
import { group, part } from "../core/part.js";
import { prefer, preferred } from "../core/preferences.js";
import { PHASES } from "../core/timeline.js";
import { hasDisagreementAhead, sampleAt } from "../core/verdicts.js";
import { button, iconButton, textButton, turnButton } from "./buttons.js";
import { icon } from "./icons.js";
import { helpDialog, layersMenu, linkButton } from "./menus.js";
import { scrubber } from "./scrubber.js";
import { explained } from "./terms.js";

/** @param {Stage} stage */
function speedMenu(stage) {
  const { timeline } = stage;
  const title = stage.text("speed.label");
  const onchange = () => (timeline.chosenRate = Number(element.value));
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
 */
export function phases(stage) {
  const { timeline } = stage;
  const current = () => timeline.phase || (stage.workedStepOf(stage.run) ? PHASES : 0);
  const names = [1, 2, 3, 4].map((k) =>
    part("li", { "aria-current": () => k === current() && "step" }, stage.text(`phase.${k}`)),
  );
  return part("ol", { class: "ml-phases", hidden: () => !timeline.detailed }, ...names);
}

/** @type {(stage: Stage, actions: Actions) => Part} */
function stepButtons(stage, actions) {
  const { timeline } = stage;
  const now = () =>
    timeline.playing ? "pause" : timeline.step < timeline.steps ? "play" : "again";
  const title = () => stage.text(`button.${now()}`);
  const word = () => stage.text(`word.${now()}`);
  const playing = { class: "ml-primary", "data-action": now, "aria-label": word, title };
  const symbols = ["play", "pause", "again"].map(icon);
  return group(
    "ml-row ml-steps",
    turnButton(stage, "back", actions.back),
    button(stage, actions.play, playing, ...symbols, part("b", {}, word)),
    turnButton(stage, "next", actions.next),
  );
}

/** @param {Stage} stage */
function where(stage) {
  const words = explained(stage, () => position(stage));
  return part("span", "ml-position", words);
}

/**
 * The little of the transport that a scene needs, off its script. Hidden while there is no run.
 * @type {(stage: Stage, actions: Actions, ...more: Child[]) => Part}
 */
export function stepper(stage, actions, ...more) {
  return group(
    { class: "ml-transport", hidden: () => !stage.run },
    scrubber(stage),
    stepButtons(stage, actions),
    iconButton(stage, "next_update", actions.next_update),
    where(stage),
    layersMenu(stage),
    ...more,
  );
}

/**
 * Back, Play and Next say what they do. The rest wait behind More, for a newcomer and where room is short.
 * @type {(stage: Stage, actions: Actions, address: () => string) => Part}
 */
export function transport(stage, actions, address) {
  const { timeline } = stage;
  const choice = stage.form === "wide" ? "transport" : "small_transport";
  const hidden = () => !preferred(choice, stage.form === "wide" && !stage.isNewcomer);
  const more = (/** @type {Child[]} */ ...children) =>
    group({ class: "ml-row ml-more", hidden }, ...children);
  const icons = (/** @type {string[]} */ ...names) =>
    names.map((name) => iconButton(stage, name, actions[name]));
  const agreed = () => !hasDisagreementAhead(stage);
  const disagree = {
    title: () => stage.text(agreed() ? "button.agreed" : "button.disagree_help"),
    "aria-disabled": agreed,
    hidden: () => !sampleAt(stage.runs, 1), // without shared samples there is nothing to compare
  };
  const detailed = { "aria-pressed": () => timeline.detailed };
  return group(
    "ml-transport",
    scrubber(stage),
    stepButtons(stage, actions),
    more(...icons("start", "previous_update", "next_update", "next_pass", "end")),
    more(
      speedMenu(stage),
      actions.disagree &&
        button(
          stage,
          actions.disagree,
          { ...disagree, "data-action": "disagree" },
          stage.text("button.disagree"),
        ),
      actions.detailed && textButton(stage, "button.detailed", actions.detailed, detailed),
    ),
    where(stage),
    // The app has its switch for large text in the sidebar.
    more(
      layersMenu(stage),
      linkButton(stage, actions, address) ?? icons("large")[0],
      ...icons("full_screen", "help"),
    ),
    button(
      stage,
      () => prefer(choice, hidden()),
      { "data-action": "more", "aria-expanded": () => !hidden(), title: stage.text("button.more") },
      () => stage.text(hidden() ? "word.more" : "word.less"),
    ),
    helpDialog(stage, actions),
  );
}
