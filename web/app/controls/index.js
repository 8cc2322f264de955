// Draws the controls that Python declares. One that stays keeps its element, and so the focus.

/** @import { Control } from "../../core/types.js" */
/** @import { Lab } from "../lab.js" */
import { el } from "../../core/dom.js";
import { capture } from "./capture.js";
import { chart } from "./chart.js";
import { chooser } from "./chooser.js";
import { fold, form, group } from "./groups.js";
import { button, files, link, menu, radios, several, slider, text, toggle } from "./inputs.js";
import { points } from "./point-table.js";
import { large, more } from "./preferences.js";
import { paper, prose, table } from "./prose.js";
import { stored, work } from "./work.js";

/**
 * @typedef {object} Drawn
 * @property {HTMLElement} element
 * @property {(control: Control, isSettled: boolean) => void} show Unsettled, its value is out of date.
 * @property {() => void} [flush]
 */
/**
 * What a control can ask of the list that it is in.
 * @typedef {object} Context
 * @property {Lab} lab
 * @property {(value?: unknown, held?: boolean) => void} send
 * @property {(isForm?: boolean) => ControlList} list For the controls inside it.
 * @property {boolean} inForm Whether its value waits for the form's button.
 */
/** @typedef {(context: Context, first: Control) => Drawn} Kind */

/** @type {Record<string, Kind>} */
const KINDS = {
  ...{ button, link, slider, switch: toggle, several, text, files, points },
  ...{ group, fold, form, prose, table, chart, paper, large, more, stored, work, capture },
  choice(context, control) {
    const { look = "" } = control;
    const kind = /cards|pictures/.test(look)
      ? chooser
      : /segments|pills/.test(look)
        ? radios
        : menu;
    return kind(context, control);
  },
};

export class ControlList {
  element = el("div", "lab-controls");
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();
  /** @type {Control[]} */
  #controls = [];
  #lab;
  #inForm;

  /** @param {Lab} lab */
  constructor(lab, inForm = false) {
    this.#lab = lab;
    this.#inForm = inForm;
  }

  /** @param {Control[]} controls */
  show(controls) {
    const [old, drawn] = [this.#drawn, new Map()];
    [this.#drawn, this.#controls] = [drawn, controls];
    for (const control of controls) {
      let key = `${control.kind} ${control.look} ${control.id}`;
      while (drawn.has(key)) key += "+";
      drawn.set(key, old.get(key) ?? this.#draw(control));
    }
    for (const [key, each] of old) if (!drawn.has(key)) each.element.remove();
    [...drawn.values()].forEach((each, k) => {
      const there = this.element.children[k];
      if (there !== each.element) this.element.insertBefore(each.element, there ?? null);
      each.show(controls[k], !this.#lab.client.awaits(controls[k].id ?? ""));
    });
  }

  /** For what a control reads from the browser itself. */
  refresh() {
    this.show(this.#controls);
  }

  flush() {
    for (const each of this.#drawn.values()) each.flush?.();
  }

  /** @param {Control} control */
  #draw(control) {
    const [lab, inForm, { id = "", kind, look }] = [this.#lab, this.#inForm, control];
    /** @type {Context} */
    const context = {
      ...{ lab, inForm, send: (value, held) => lab.act(id, value, held) },
      list: (isForm) => new ControlList(lab, isForm || inForm),
    };
    const drawn = KINDS[kind](context, control);
    if (id) drawn.element.dataset.control = id;
    if (look) drawn.element.dataset.look = look;
    return drawn;
  }
}
