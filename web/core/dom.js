/**
 * Builds an element. Children that are strings stay text, whatever they hold.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, any>} [attributes] A class name, or attributes and `on…` handlers.
 * @param {(Node | string | null | undefined | false)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  const entries = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(entries)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * Leaves unchanged text alone, which spares a layout and a screen reader's repeat.
 * @param {Node} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Leaves an unchanged attribute alone, as any `:has()` that watches it would restyle the ancestors.
 * @type {(element: Element, name: string, value: unknown) => void}
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/**
 * Runs `work` again only when it is called with other arguments than last time.
 * @template {any[]} Arguments
 * @template Result
 * @param {(...args: Arguments) => Result} work
 * @returns {(...args: Arguments) => Result}
 */
export function memo(work) {
  /** @type {{args: Arguments, result: Result} | undefined} */
  let last;
  return (...args) => {
    if (!last || args.some((value, k) => !Object.is(value, last?.args[k]))) {
      last = { args, result: work(...args) };
    }
    return last.result;
  };
}

/**
 * Makes the type smaller until the content fits, but never too small to read; the rest scrolls.
 * It stays so, to keep the text from jumping.
 * @param {HTMLElement} element
 */
export function shrinkToFit(element) {
  let size = Number(element.style.getPropertyValue("--fit") || 1);
  const overflows = () =>
    element.scrollHeight > element.clientHeight + 1 ||
    element.scrollWidth > element.clientWidth + 1;
  const whole = parseFloat(getComputedStyle(element).fontSize) / size;
  const readable = element.closest("[data-large]") ? 17.5 : 12.5;
  const least = Math.max(0.62, (element.closest(".ml-preview") ? 0 : readable) / whole);
  while (size > least && overflows()) element.style.setProperty("--fit", String((size -= 0.04)));
}

/**
 * What scrolls a player is the player itself in full screen, the app's column, or the page.
 * @param {Element} inside
 */
export const scrollerOf = (inside) =>
  inside.closest(":fullscreen, .lab-scroller") ?? document.documentElement;
