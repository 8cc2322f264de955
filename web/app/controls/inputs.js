// The controls that take a value. Each is the browser's own element, so its keys are the usual ones.

/** @import { Control } from "../../core/types.js" */
/** @import { Kind } from "./index.js" */
import { el, memo, setText } from "../../core/dom.js";
import { hrefFor } from "../../core/pages.js";
import { Slider } from "../../parts/slider.js";
import { randomName } from "../../work/store.js";

const LARGEST_FILE_MB = 20;

/**
 * An input under its label, which has its help beside it.
 * @param {HTMLElement} input
 * @param {string} className
 */
export function field(input, className = "", shown = input) {
  const [name, help] = [
    el("label"),
    el("span", { class: "ml-help", tabindex: 0, role: "img" }, "?"),
  ];
  name.htmlFor = input.id = `ml-${randomName()}`;
  const element = el("div", `lab-field ${className}`, el("div", "label", name, help), shown);
  /** @param {Control} control */
  function label(control) {
    setText(name, control.label ?? "");
    help.hidden = !control.help;
    help.dataset.help = help.ariaLabel = control.help ?? "";
  }
  return { element, label };
}

/** @type {Kind} */
export function button({ lab, send }, { look = "" }) {
  const element = el("button", {
    class: "lab-button",
    type: look.includes("submit") ? "submit" : "button",
  });
  return {
    element,
    show({ label = "", help = "", order }) {
      setText(element, label);
      element.title = help;
      if (element.type === "button") element.onclick = () => (order ? lab.download(order) : send());
    },
  };
}

/** @type {Kind} */
export function link() {
  const element = el("a", "lab-button");
  return {
    element,
    show: ({ label, value }) => {
      const [page, query] = value.split("?");
      Object.assign(element, { textContent: label, href: hrefFor(page, query) });
    },
  };
}

/** @type {Kind} */
export function slider({ lab, send }) {
  const inner = new Slider((value, ended) => send(value, !ended));
  return {
    element: inner.element,
    show({ label = "", help = "", stops = [], value }, isSettled) {
      const typed = lab.text("controls.value", { name: label });
      inner.show({ label, help, stops, chosen: stops.indexOf(value), typed }, isSettled);
    },
  };
}

/** @type {Kind} */
export function toggle({ send }) {
  const input = el("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => send(input.checked),
  });
  const { element, label } = field(input, "lab-toggle");
  return {
    element,
    show(control, isSettled) {
      label(control);
      if (isSettled) input.checked = control.value;
    },
  };
}

/** @type {Kind} */
export function menu({ send }) {
  const select = el("select", { onchange: () => send(select.value) });
  const { element, label } = field(select);
  const fillWith = memo((/** @type {string} */ json) => {
    /** @type {Control} */
    const { options = [], placeholder = "" } = JSON.parse(json);
    const none = el("option", { disabled: "", hidden: "" }, placeholder);
    select.replaceChildren(none, ...options.map((each) => new Option(each.label, each.value)));
  });
  return {
    element,
    show(control, isSettled) {
      const { options = [], placeholder, value } = control;
      label(control);
      if (!isSettled && select.length) return;
      fillWith(JSON.stringify({ options, placeholder }));
      select.selectedIndex = 1 + options.findIndex((option) => option.value === value);
    },
  };
}

/**
 * A box or a radio button for each option.
 * @type {(type: string, name: string, holder: HTMLElement) => (control: Control) => HTMLInputElement[]}
 */
function boxes(type, name, holder) {
  const made = memo((/** @type {string} */ json) => {
    /** @type {NonNullable<Control["options"]>} */
    const options = JSON.parse(json);
    const inputs = options.map(({ value }) => el("input", { type, name, value }));
    holder.replaceChildren(...inputs.map((input, k) => el("label", {}, input, options[k].label)));
    return inputs;
  });
  return ({ options }) => made(JSON.stringify(options));
}

/** @type {Kind} */
export function radios({ lab, send, inForm }, { id = "" }) {
  const row = el("div", { class: "lab-radios", role: "radiogroup" });
  const [{ element, label }, inputsFor] = [field(row), boxes("radio", id, row)];
  if (!inForm) row.onchange = ({ target }) => send(/** @type {HTMLInputElement} */ (target).value);
  return {
    element,
    show(control, isSettled) {
      label(control);
      row.ariaLabel = control.label ?? "";
      const value = inForm ? lab.drafts[id] : control.value;
      for (const input of inputsFor(control)) if (isSettled) input.checked = input.value === value;
    },
  };
}

/** @type {Kind} */
export function several({ send }, { id = "" }) {
  const [summary, list] = [el("summary"), el("div")];
  const { element, label } = field(summary, "", el("details", "lab-several", summary, list));
  const inputsFor = boxes("checkbox", id, list);
  return {
    element,
    show(control, isSettled) {
      const [inputs, { options = [], value, placeholder = "" }] = [inputsFor(control), control];
      label(control);
      list.onchange = () => send(inputs.filter((each) => each.checked).map((each) => each.value));
      const names = options.filter((each) => value.includes(each.value)).map((each) => each.label);
      setText(summary, names.join(", ") || placeholder);
      summary.ariaLabel = `${control.label}: ${summary.textContent}`;
      for (const input of inputs) if (isSettled) input.checked = value.includes(input.value);
    },
  };
}

/**
 * What is typed stays until Python has another value, so that a refused one can be mended.
 * @type {Kind}
 */
export function text({ lab, send, inForm }, { id = "", look }) {
  const plain = { name: id, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = look === "lines" ? el("textarea", plain) : el("input", { type: "text", ...plain });
  const { element, label } = field(input);
  if (!inForm) input.onchange = () => send(input.value);
  const key = `${lab.client.page}:${id}`;
  input.oninput = () => look === "lines" && (lab.drafts[key] = input.value);
  /** @type {string | undefined} */
  let known;
  return {
    element,
    show(control) {
      label(control);
      input.placeholder = control.placeholder ?? "";
      const draft =
        known === undefined && inForm ? lab.drafts[look === "lines" ? key : id] : undefined;
      if (control.value !== known) input.value = draft ?? control.value;
      if (control.value === input.value) delete lab.drafts[key];
      known = control.value;
    },
  };
}

/** @type {Kind} */
export function files({ lab, send }, { id = "", look }) {
  const input = el("input", { type: "file", multiple: look === "several" && "" });
  const [choose, chosen] = [el("span", "lab-button"), el("span")];
  const { element, label } = field(input, "", el("div", "lab-drop", input, choose, chosen));
  input.onchange = () => {
    const picked = [...(input.files ?? [])];
    const large = picked.find(({ size }) => size > LARGEST_FILE_MB * 2 ** 20);
    input.value = ""; // so that the same file can be chosen again
    if (large) {
      return lab.frame.tell(
        lab.text("lab.file_large", { name: large.name, size: LARGEST_FILE_MB }),
        "error",
      );
    }
    if (!picked.length) return;
    // A file that is saved again on the disk can no longer be read, so this holds a copy.
    lab.frame.setState("asking");
    Promise.all(picked.map(async (file) => new Blob([await file.arrayBuffer()]))).then((copies) => {
      lab.hand.holdFiles(id, copies);
      send(picked.map(({ name }) => name));
    });
  };
  return {
    element,
    show(control) {
      label(control);
      setText(choose, lab.text(look === "several" ? "lab.choose_files" : "lab.choose_file"));
      setText(chosen, control.value || lab.text("lab.drop"));
    },
  };
}
