// Terms that explain themselves on hover, focus or tap.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Group } from "../picture/shapes.js" */
import { el, memo } from "../core/dom.js";
import { clamp } from "../core/format.js";
import { glossaryOf } from "../core/glossary.js";
import { ems } from "../picture/shapes.js";

/**
 * Text, with its terms marked. Of those in `seen`, and of repeats, none is a stop for Tab.
 * @type {(stage: Stage, text: string, seen?: Set<string>, isFormula?: boolean) => (Node | string)[]}
 */
export function withTerms(stage, text, seen = new Set(), isFormula = false) {
  return glossaryOf(stage.show)
    .split(text, isFormula)
    .map(({ text, key = "", says }) => {
      if (!says) return text;
      const tabindex = !seen.has(key) && seen.add(key) && 0;
      return el("span", { "data-term": key, "data-says": says, tabindex }, text);
    });
}

/**
 * Words that may change, as a part.
 * @type {(stage: Stage, words: () => string) => Part}
 */
export function explained(stage, words) {
  const element = el("span");
  /** @type {(text: string, glossary: unknown) => void} */
  const write = memo((text, _glossary) => element.replaceChildren(...withTerms(stage, text)));
  return { element, paint: (hurried) => hurried || write(words(), glossaryOf(stage.show)) };
}

/**
 * What the first term in a text means, for the `data-says` of a control that bears it.
 * @type {(stage: Stage, text: string) => string | undefined}
 */
export function meaningOf(stage, text) {
  return glossaryOf(stage.show)
    .split(text)
    .find(({ says }) => says)?.says;
}

/**
 * Lays an element over each term that is painted on a canvas, to be hovered, focused or tapped.
 * @type {(stage: Stage, holder: HTMLElement, groups: Group[]) => void}
 */
export function explainLabels(stage, holder, groups) {
  const labels = groups.flatMap(({ shapes }) => shapes).filter((shape) => shape.kind === "label");
  const spots = labels.flatMap(({ text, at, size, upright, baseline, align }) => {
    const says = /^[−\d.]+$/.test(text) ? "" : meaningOf(stage, text); // a tick's −1 is no class
    const [width, height] = upright ? [size, ems(text) * size] : [ems(text) * size, size];
    const x = at[0] - (upright || align === "left" ? 0 : width / 2);
    const y = at[1] - height * (upright || !baseline ? 0.5 : +(baseline === "bottom"));
    const style = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    const named = { role: "img", "aria-label": text, "data-says": says, tabindex: 0 };
    return says ? [el("span", { style, ...named })] : [];
  });
  // New elements would lose the focus.
  const [before, after] = [[...holder.children], spots].map((all) =>
    all.map((each) => `${each.ariaLabel} ${each.getAttribute("style")}`).join(),
  );
  if (before !== after) holder.replaceChildren(...spots);
}

/**
 * The one card that shows what the term under the pointer, or with the focus, means.
 * @param {HTMLElement} root
 * @returns {Part}
 */
export function definition(root) {
  const id = `ml-${Math.random().toString(36).slice(2)}`;
  const element = el("p", { id, class: "ml-definition", role: "tooltip", hidden: "" });
  /** @type {HTMLElement | null} */
  let term = null;
  /** @param {EventTarget | null} target */
  function explain(target) {
    term?.removeAttribute("aria-describedby");
    term = target instanceof Element ? target.closest("[data-says]") : null;
    element.hidden = !term;
    if (!term) return;
    term.setAttribute("aria-describedby", id);
    element.textContent = term.dataset.says ?? "";
    const [at, frame] = [term, root].map((each) => each.getBoundingClientRect());
    const { offsetWidth: width, offsetHeight: height } = element;
    const left = clamp((at.left + at.right - width) / 2 - frame.left, 0, frame.width - width);
    // Above all of the dock, so as to cover neither its sentence nor its buttons.
    const dock = term.closest(".ml-dock")?.getBoundingClientRect();
    const fitsBelow = !dock && at.bottom + height + 8 < Math.min(innerHeight, frame.bottom);
    const top =
      (fitsBelow ? at.bottom + 6 : (dock ?? at).top - height - 6) - frame.top + root.scrollTop;
    Object.assign(element.style, { left: `${left}px`, top: `${top}px` });
  }
  root.addEventListener("pointermove", ({ pointerType, target, buttons }) => {
    if (buttons) explain(null);
    else if (pointerType === "mouse" && !term?.contains(/** @type {Node} */ (target)))
      explain(target);
  });
  root.addEventListener("mouseleave", () => explain(null));
  root.addEventListener("click", ({ target }) => {
    explain(
      target instanceof Element && target.closest("button, label, .ml-scrubber") ? null : target,
    );
  });
  root.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible")) explain(target);
  });
  root.addEventListener("focusout", ({ target }) => target === term && explain(null));
  root.addEventListener("keydown", ({ key }) => key === "Escape" && explain(null));
  return { element, paint: () => term && !term.isConnected && explain(null) };
}
