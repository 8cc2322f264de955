// Controls that show a value of the deck, and change it as they are used.

/** @import { Child, Part } from "../core/part.js" */
import { el, memo } from "../core/dom.js";
import { part } from "../core/part.js";

/**
 * It is rewritten only when its value was changed from elsewhere, so the caret stays.
 * @type {(tag: "input" | "textarea", attributes: object, read: () => string, write: (text: string) => void) => Part}
 */
export function textField(tag, attributes, read, write) {
  /** @type {string | undefined} */
  let known;
  const oninput = () => (write(element.value), (known = read()));
  const field = part(tag, { maxlength: 20_000, autocomplete: "off", ...attributes, oninput });
  const element = /** @type {HTMLInputElement} */ (field.element);
  /** @type {(text: string, width: number) => void} */
  const grow = memo((_text, _width) => {
    if (element.scrollHeight > element.clientHeight)
      element.style.height = `${element.scrollHeight + 2}px`;
  });
  /** @param {boolean} hurried */
  function paint(hurried) {
    field.paint(hurried);
    if (read() !== known) element.value = known = read();
    if (tag === "textarea") grow(element.value, element.offsetWidth);
  }
  return { element, paint };
}

/** @type {(options: () => Record<string, string>, read: () => string, write: (key: string) => void) => Part} */
export function menuField(options, read, write) {
  const element = el("select", { onchange: () => write(element.value) });
  const fill = memo((/** @type {string} */ _all) =>
    element.replaceChildren(
      ...Object.entries(options()).map(([key, text]) => new Option(text, key)),
    ),
  );
  return { element, paint: () => (fill(JSON.stringify(options())), (element.value = read())) };
}

/** @type {(name: string, text: string, read: () => boolean, write: (on: boolean) => void, attributes?: object) => Part} */
export function tick(name, text, read, write, attributes = {}) {
  const element = el("input", { type: "checkbox", name, onchange: () => write(element.checked) });
  return part("label", attributes, { element, paint: () => (element.checked = read()) }, text);
}

/** @type {(text: string, field: Child, attributes?: object) => Part} */
export const labelled = (text, field, attributes) =>
  part("label", { class: "ml-field", ...attributes }, el("span", {}, text), field);

/**
 * Opens the browser's own file dialog.
 * @type {(name: string, attributes: object, take: (files: File[]) => unknown) => HTMLInputElement}
 */
export function filePicker(name, attributes, take) {
  const onchange = () => {
    const files = [...(element.files ?? [])];
    element.value = ""; // so that the same file can be chosen again
    if (files.length) take(files);
  };
  const element = el("input", { type: "file", name, hidden: "", onchange, ...attributes });
  return element;
}
