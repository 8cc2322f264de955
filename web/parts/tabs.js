/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
import { group } from "../core/part.js";
import { prefer, preferred } from "../core/preferences.js";
import { hasBars } from "../picture/bars.js";
import { suitedTo } from "../picture/why/index.js";
import { button, iconButton } from "./buttons.js";
import { meaningOf } from "./terms.js";

const FURTHER = ["why", "evaluation", "ask"];

const hasLookedFurther = () =>
  ["transport", "small_transport", "settings"].some((name) => preferred(name, false));

/**
 * Parts that take turns in one place; the browser remembers which. Those `beside` end the row of
 * tabs. The "detail" tabs can be closed, unless the curves are one of them.
 * @type {(stage: Stage, name: string, parts: Record<string, Part>, ...beside: Part[]) => Part}
 */
export function tabs(stage, name, parts, ...beside) {
  const keys = Object.keys(parts);
  stage.rows[name] = keys;
  const closes = name === "detail" && !parts.curves;
  const open = () => (keys.includes(stage.tab(name)) ? stage.tab(name) : closes ? "" : keys[0]);
  /** @param {string} key */
  function choose(key) {
    stage.panels = stage.panels.filter((each) => !keys.includes(each));
    prefer(name, key);
  }
  /** @param {string} key A why picture belongs to the run, so it is not remembered beyond it. */
  function turnTo(key) {
    // The line goes back to the model's own once the threshold is out of sight.
    if (parts.evaluation && !["evaluation", "ask"].includes(key)) stage.cutoff = 0;
    if (key === "why") return stage.why.key || stage.openWhy(suitedTo(stage.run)[0]);
    if (parts.why) stage.why.key = "";
    choose(key);
    // Whoever opens an empty box types next, and their letters must not reach the player's keys.
    stage.paintNow();
    const box = /** @type {HTMLInputElement | null} */ (
      parts[key].element.querySelector(".ml-asking")
    );
    if (box && !box.value) box.focus();
  }
  const buttons = keys.map((key) => {
    const text = stage.text(`tab.${key === "weights" && hasBars(stage.run) ? "bars" : key}`);
    const state = { "aria-pressed": () => key === open(), "data-says": meaningOf(stage, text) };
    // A newcomer meets these once they have opened something else.
    const hidden = () =>
      (FURTHER.includes(key) && stage.plain && !hasLookedFurther()) ||
      (key === "why" && !suitedTo(stage.run).length);
    return button(stage, () => turnTo(key), { "data-tab": key, hidden, ...state }, text);
  });
  const close = () => (choose("curves"), buttons[0].element.focus());
  const closer = closes && iconButton(stage, "close", close, { hidden: () => !open() });
  const pages = keys.map((key) => group("ml-stack", parts[key]));
  const whole = group(
    { class: `ml-tabs ml-tabs-${name}`, "data-open": open },
    group("ml-tab-bar", ...buttons, ...beside, closer),
    ...pages,
  );
  /** @param {boolean} hurried */
  function paint(hurried) {
    // The others go first, so that the open one measures the room that it really has.
    pages.forEach(({ element }, k) => element.toggleAttribute("hidden", keys[k] !== open()));
    whole.paint(hurried);
  }
  return { ...whole, paint };
}
