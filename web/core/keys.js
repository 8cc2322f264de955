// Decides whether a key press belongs to the player or to the control that has the focus.

const TYPING =
  "textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])";
const OWNS_ARROWS = "input, select, [role=slider], [role=radio], [role=tab]";
const OWNS_SPACE = "button, summary, a, input:not([type=range]), select";
const OWNS_PAGES = "[role=listbox], [role=combobox][aria-expanded=true]";

/**
 * @param {KeyboardEvent} event
 * @param {boolean} focusedByPointer
 */
function belongsToControl({ key, target }, focusedByPointer) {
  if (!(target instanceof Element)) return false;
  if (key.startsWith("Page")) return !!target.closest(OWNS_PAGES); // a clicker always works
  if (target.closest(`dialog, ${OWNS_PAGES}`)) return true;
  // After a click or a drag a control keeps the focus, but its user has finished with it.
  if (focusedByPointer) return target.matches(TYPING) && !target.matches("[role=combobox]");
  if (target.matches(TYPING)) return true;
  if (key === " ") return target.matches(OWNS_SPACE);
  return key.length > 1 && target.matches(OWNS_ARROWS);
}

/**
 * @param {EventTarget} scope The window, or in a notebook one player.
 * @param {AbortSignal} signal
 * @param {() => Record<string, string[]>} keysNow
 * @param {(name: string) => ((key: string) => void) | undefined} actionOf
 */
export function listenForKeys(scope, signal, keysNow, actionOf) {
  let focusedByPointer = false;
  const early = { capture: true, signal };
  scope.addEventListener("pointerdown", () => (focusedByPointer = true), early);
  scope.addEventListener(
    "keydown",
    (plain) => {
      const event = /** @type {KeyboardEvent} */ (plain);
      if (event.key === "Tab") focusedByPointer = false;
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      const isLetter = /^[a-z]$/i.test(event.key);
      const shift = event.shiftKey && (isLetter || event.key.startsWith("Arrow")) ? "Shift+" : "";
      const key = shift + (isLetter ? event.key.toLowerCase() : event.key);
      const keys = keysNow();
      const action = actionOf(Object.keys(keys).find((name) => keys[name].includes(key)) ?? "");
      if (!action || belongsToControl(event, focusedByPointer)) return;
      event.preventDefault();
      event.stopPropagation();
      // Otherwise letting go of Space would also press the focused button.
      if (key === " " && event.target instanceof HTMLElement && event.target !== scope) {
        if (event.target.matches(OWNS_SPACE))
          event.target.addEventListener("keyup", cancel, { once: true });
      }
      if (event.target instanceof Element) event.target.closest("dialog")?.close();
      action(event.key);
    },
    early,
  );
}

/** @param {Event} event */
function cancel(event) {
  event.preventDefault();
}
