// The app's screen around the player: the sidebar, the notices, the dialog, and the word on a wait.

/** @import { Control, Reply } from "../core/types.js" */
/** @import { Status } from "./client.js" */
/** @import { Lab } from "./lab.js" */
/** @import { Wait } from "./server.js" */
import { el, setAttribute, setText } from "../core/dom.js";
import { count } from "../core/format.js";
import { pageIn, rootPath } from "../core/pages.js";
import { PREFERENCE_EVENT, preferred } from "../core/preferences.js";
import { applyTheme } from "../core/theme.js";
import { icon } from "../parts/icons.js";
import { definition } from "../parts/terms.js";
import { workStore } from "../work/store.js";
import { ControlList } from "./controls/index.js";

const NARROW = matchMedia("(width < 768px)");

export class Frame {
  stage = el("div", "lab-stage");
  #top = el("div", "lab-top");
  #main = el("main", "lab-scroller", this.#top, this.stage);
  #aside = el("aside", "lab-sidebar");
  #corner = el("div", "lab-corner");
  #opener = el("button", { type: "button", class: "lab-opener", onclick: () => this.#toggle() });
  #closer = el(
    "button",
    { type: "button", class: "lab-closer", onclick: () => this.#slide(false) },
    icon("back"),
  );
  #title = el("h2");
  #shut = el("button", { type: "button", onclick: () => this.#dialog.close() }, icon("close"));
  /** @type {HTMLDialogElement} */
  #dialog = el("dialog", "lab-window", el("header", {}, this.#title, this.#shut));
  #waitWords = el("span");
  #bar = el("progress");
  #cancel = el("button", { type: "button" });
  #wait = el(
    "div",
    { class: "lab-wait", role: "status", hidden: "" },
    this.#waitWords,
    this.#bar,
    this.#cancel,
  );
  #body = el("div", "lab-body", this.#aside, this.#main);
  root = el(
    "div",
    { class: "lab", "data-lab": "asking" },
    this.#opener,
    this.#corner,
    this.#body,
    this.#dialog,
    this.#wait,
  );
  /** @type {Control[]} Notices that stand until the next change. */
  lasting = [];
  /** @type {Control[]} */
  #told = [];
  /** @type {Control[]} */
  #controls = [];
  /** @type {Map<string, number>} How far each page is scrolled. */
  #scrolled = new Map();
  /** Why the controls will not work, for as long as that is so. */
  #warning = "";
  #lists;
  #lab;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    const list = () => new ControlList(lab);
    const lists = (this.#lists = { sidebar: list(), main: list(), dialog: list() });
    this.#aside.append(this.#closer, definition(this.#aside).element);
    this.#top.append(lists.main.element, definition(this.#top).element);
    this.#dialog.append(lists.dialog.element, definition(this.#dialog).element);
    this.#dialog.onclose = () => {
      if (this.#dialog.open) return; // It has been opened again since.
      if (lab.choices.open) lab.closeDialog();
      this.tell("", "warning");
    };
    this.#dialog.onmousedown = ({ target, offsetX: x, offsetY: y, detail }) => {
      const { offsetWidth: width, offsetHeight: height } = this.#dialog;
      const isOutside = x < 0 || y < 0 || x > width || y > height;
      if (target === this.#dialog && isOutside && detail < 2) this.#dialog.close();
    };
    this.root.addEventListener("click", (event) => this.#follow(event));
    this.#main.onscroll = () =>
      lab.reply && this.#scrolled.set(lab.reply.page, this.#main.scrollTop);
    // A press beside a drawer puts it away.
    // It does nothing else, such as flip the label of a point that lay behind.
    const putAway = (/** @type {Event} */ event) => {
      const isCovered =
        NARROW.matches && this.root.matches("[data-has-sidebar][data-sidebar-open]");
      this.root.removeAttribute("data-corner-open");
      if (isCovered) (this.#slide(false), event.stopPropagation());
    };
    this.#main.addEventListener("pointerdown", putAway, true);
    // The second click of a double one would land on whatever the first has brought.
    for (const type of ["mousedown", "click"]) this.root.addEventListener(type, onceOnly, true);
    // The host's theme can change at any time, and the style sheet makes a transition of that.
    this.root.addEventListener(
      "transitionend",
      ({ target }) => target === this.root && this.restyle(),
    );
    addEventListener(PREFERENCE_EVENT, () => this.restyle());
    workStore().addEventListener("change", () => this.restyle());
    NARROW.addEventListener("change", () => this.#slide(!NARROW.matches));
    new ResizeObserver(() => requestAnimationFrame(() => this.#measure())).observe(this.#top);
    this.#slide(!NARROW.matches);
  }

  /** A link to one of the app's pages keeps the tab as it is, and is much quicker. */
  #follow(/** @type {MouseEvent} */ event) {
    const link = event.target instanceof Element && event.target.closest("a[href]:not([target])");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    const isBeside = link.href.startsWith(location.origin + rootPath());
    if (!isBeside || !/^[a-z]+$/.test(pageIn(new URL(link.href)))) return;
    event.preventDefault();
    this.#lab.go(link.href);
  }

  /** The host has moved the app, which closes a modal dialog and loses the theme and the scroll. */
  remount() {
    this.#dialog.close();
    this.restyle();
    this.#measure();
    this.#lab.players.current?.restyle();
    this.scrollBack();
  }

  scrollBack() {
    const top = this.#scrolled.get(this.#lab.reply?.page ?? "");
    if (top) this.#main.scrollTop = top;
  }

  #toggle() {
    if (this.root.hasAttribute("data-has-sidebar"))
      this.#slide(!this.root.hasAttribute("data-sidebar-open"));
    else this.root.toggleAttribute("data-corner-open");
  }

  /** @param {boolean} isOpen */
  #slide(isOpen) {
    const hadFocus = [this.#opener, this.#closer].some((each) => each === document.activeElement);
    this.root.toggleAttribute("data-sidebar-open", isOpen);
    if (hadFocus) (isOpen ? this.#closer : this.#opener).focus();
  }

  /** The player fills the window below whatever stands above it. */
  #measure() {
    const above = this.#main.getBoundingClientRect().top + this.#top.offsetHeight;
    this.stage.style.setProperty("--above", `${Math.round(above)}px`);
  }

  restyle() {
    const [{ words, players }, page] = [this.#lab, document.documentElement];
    page.toggleAttribute("data-large", preferred("large", false));
    page.toggleAttribute("data-teaching", preferred("teaching", false));
    page.toggleAttribute("data-settings", preferred("settings", !this.#lab.remembered.welcome));
    if (!words || !this.root.isConnected) return;
    const theme = this.root.dataset.theme;
    applyTheme(this.root, words.palettes);
    if (theme && theme !== this.root.dataset.theme) players.current?.restyle();
    this.#lists.sidebar.refresh();
    this.showMain(this.#controls);
  }

  /** @param {"asking" | "writing" | "settled"} state */
  setState(state) {
    setAttribute(this.root, "data-lab", state);
  }

  /** Nothing of one page may be taken for the next one's. */
  clear() {
    const { reply, players } = this.#lab;
    // Only a gallery is returned to where it was left.
    if (reply && players.show?.layout !== "gallery") this.#scrolled.delete(reply.page);
    this.#lab.players.leave();
    this.#lab.reply = undefined;
    this.#told = this.#controls = [];
    for (const list of Object.values(this.#lists)) list.show([]);
    this.#dialog.close();
    if (NARROW.matches) this.#slide(false);
  }

  /** @param {Reply} reply */
  show({ sidebar = [], main = [], dialog, hasSidebar, language, page }) {
    const [lab, lists] = [this.#lab, this.#lists];
    Object.assign(this.root, { lang: language }).dataset.page = page;
    this.root.toggleAttribute("data-has-sidebar", !!hasSidebar);
    const holder = hasSidebar ? this.#aside : this.#corner;
    if (lists.sidebar.element.parentElement !== holder) holder.append(lists.sidebar.element);
    setText(this.#opener, lab.text("lab.settings"));
    this.#aside.ariaLabel = lab.text("lab.settings");
    this.#closer.ariaLabel = this.#closer.title = lab.text("lab.hide_settings");
    this.#shut.ariaLabel = lab.words.player["button.close"];
    lists.sidebar.show(sidebar);
    [this.#told, this.#controls, this.lasting] = [[], [...this.lasting, ...main], []];
    setText(this.#title, (this.#dialog.ariaLabel = dialog?.label ?? ""));
    this.#dialog.dataset.name = lab.choices.open;
    if (dialog && lab.choices.open) this.#dialog.open || this.#dialog.showModal();
    else this.#dialog.close();
    this.restyle();
    this.#measure();
  }

  /** @param {Control[]} controls While the dialog covers the page, its refusals stand in it. */
  showMain(controls) {
    const [lab, { unkept }] = [this.#lab, workStore()];
    this.#controls = controls;
    const save = { kind: "link", label: lab.text("lab.save"), value: "work" };
    const warning = { kind: "prose", look: "warning", value: lab.text("lab.unkept") };
    const atRisk = unkept.size
      ? [{ ...warning, controls: lab.reply?.page === "work" ? [] : [save] }]
      : [];
    const isTold = this.#told.some(({ value }) => value === this.#warning);
    if (this.#warning && lab.reply?.hasSidebar && !isTold)
      atRisk.push({ ...warning, value: this.#warning, controls: [] });
    const inDialog = this.#dialog.open ? (lab.reply?.dialog?.controls ?? []) : undefined;
    const refusals = inDialog ? controls.filter(({ id }) => id === "refusal") : [];
    this.#lists.main.show([
      ...atRisk,
      ...(inDialog ? [] : this.#told),
      ...controls.filter((each) => !refusals.includes(each)),
    ]);
    this.#lists.dialog.show(inDialog ? [...inDialog, ...refusals, ...this.#told] : []);
  }

  /**
   * A notice of the browser's own. It goes with the next answer, or with its dialog.
   * @param {string} words
   * @param {"warning" | "error"} look
   */
  tell(words, look) {
    this.#told = words ? [{ kind: "prose", id: "told", look, value: words }] : [];
    this.showMain(this.#controls);
  }

  /** @param {string} words They stand on each page that has a sidebar. */
  warn(words) {
    if (words === this.#warning) return;
    this.#warning = words;
    if (this.#lab.words) this.showMain(this.#controls);
  }

  /** Sends what has been typed, and would have gone after a pause. */
  flush() {
    this.#lists.sidebar.flush();
  }

  /** @param {Status} status */
  showWait({ trouble, progress, seconds }) {
    const lab = this.#lab;
    setAttribute(this.root, "data-wait", trouble ?? (seconds ? "training" : ""));
    // Before the first picture, there is nothing that Cancel could go back to.
    if (progress?.starting)
      return this.#sayStarting(progress.starting, lab.reply && (() => lab.cancel()));
    const [[done, total], [finished, runs]] = [progress?.steps ?? [0, 0], progress?.runs ?? [0, 1]];
    const key =
      progress?.steps === null
        ? "queued"
        : runs > 1
          ? "runs"
          : total
            ? "steps_of"
            : done
              ? "steps"
              : "time";
    const numbers = runs > 1 ? [finished, runs] : [done, total];
    const values = { seconds: seconds ?? 0, done: count(numbers[0]), total: count(numbers[1]) };
    const words = trouble
      ? lab.text(`lab.${trouble}`)
      : seconds
        ? lab.text(`progress.${key}`, values)
        : "";
    const share = (finished + (total && done / total)) / runs;
    this.#sayWait(words, share, trouble ? undefined : () => lab.cancel());
  }

  /** @type {(bytes: number[], cancel?: () => void) => void} */
  #sayStarting([loaded, all], cancel) {
    const [done, total] = [loaded, all].map((bytes) => (bytes / 1e6).toFixed(1));
    const key = loaded < all ? "progress.fetching" : "progress.starting";
    this.#sayWait(this.#lab.text(key, { done, total }), loaded < all ? loaded / all : NaN, cancel);
    this.#bar.hidden = false;
  }

  /** @type {(progress: Wait | undefined, seconds: number, cancel: () => void) => void} */
  showMaking(progress, seconds, cancel) {
    if (progress?.starting) return this.#sayStarting(progress.starting, cancel);
    const [done, total] = progress?.steps ?? [0, 0];
    const values = { done, total, seconds: Math.round(seconds) };
    this.#sayWait(
      this.#lab.text(total ? "lab.making_of" : "lab.making", values),
      total && done / total,
      cancel,
    );
  }

  /** @type {(words: string, share: number, cancel?: () => void) => void} */
  #sayWait(words, share, cancel) {
    if (!words && this.#wait.hidden) return;
    // Nothing outside a modal dialog can be pressed.
    const holder = this.#dialog.open ? this.#dialog : this.root;
    if (this.#wait.parentElement !== holder) holder.append(this.#wait);
    this.#wait.hidden = !words;
    this.#wait.toggleAttribute("data-alone", !this.#lab.reply);
    this.#bar.hidden = this.#cancel.hidden = !cancel;
    if (Number.isNaN(share)) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
    this.#bar.ariaLabel = words;
    this.#cancel.onclick = cancel ?? null;
    setText(this.#waitWords, words);
    setText(this.#cancel, this.#lab.text("progress.cancel"));
  }
}

/** @param {Event} event */
function onceOnly(event) {
  const { target, detail } = /** @type {MouseEvent} */ (event);
  const isButton =
    target instanceof Element && target.closest(".lab-button, .ml-typed button, [data-once]");
  if (!isButton || detail !== 2) return;
  event.preventDefault();
  event.stopPropagation();
}
