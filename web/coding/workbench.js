// Where a user edits a rule: their code on one side, and its run on the other.

/** @import { Lab } from "../app/lab.js" */
/** @import { RunEditing } from "../core/types.js" */
import { bodyOf } from "../app/server.js";
import { el, setText } from "../core/dom.js";
import { save } from "../core/saving.js";
import { Player } from "../player.js";
import { CodeBox } from "./code-box.js";
import { KeptCode, fileOf } from "./kept-code.js";
import { Sandbox, Stopped } from "./sandbox.js";

/**
 * @typedef {object} Asked
 * @property {string} slot Names the place in which its code is kept.
 * @property {string} name
 * @property {string} code To start from.
 * @property {string} [link] Of its run, if that is not the page's own.
 * @property {(Node | string)[]} [brief] What to write.
 * @property {string} [aim] Code that is to "match" is checked at each run, and a "race" starts as one.
 * @property {() => unknown} [onward] Goes to the next task.
 */
/** @typedef {Asked & RunEditing} Task */

const [USERS_MS, OURS_MS] = [2700, 60_000]; // that a stage may be silent for, by whose code it runs
const sandbox = new Sandbox();
addEventListener("pagehide", () => sandbox.stop());

export class Workbench {
  #player = new Player();
  #said = el("p", { class: "lab-code-said", role: "status" });
  #report = el("pre", { class: "lab-code-report", tabindex: 0, hidden: "" });
  #printed = el("pre", { class: "lab-code-printed", hidden: "" });
  #offers = el("div", "lab-actions");
  #data = el("select", { onchange: () => this.#runAgain() });
  #race = el("input", { type: "checkbox", onchange: () => this.#runAgain() });
  #picture = el("div", "lab-code-picture");
  #dialog = el("dialog", "lab-code");
  /** The code that the picture is of, and what it printed at each step. */
  #last = { code: "", printed: [""] };
  #isBusy = false;
  /** @type {CodeBox | undefined} */
  #box;
  #lab;
  #task;

  /**
   * @param {Lab} lab
   * @param {Task} task
   */
  constructor(lab, task) {
    this.#lab = lab;
    this.#task = task;
    this.#player.onRest = () => this.#followStep();
    this.#dialog.ariaLabel = task.name;
    this.#dialog.addEventListener("keydown", (event) => this.#runOnKey(event), true);
    // The page's own player must not take these keys.
    this.#dialog.onkeydown = (event) => event.stopPropagation();
    this.#dialog.onclose = () => {
      this.#player.detach();
      this.#box?.destroy();
      this.#dialog.remove();
    };
  }

  /** @type {(key: string, values?: Record<string, string | number>) => string} */
  #text(key, values) {
    return this.#lab.text(`lab.code.${key}`, values);
  }

  /** @type {(key: string, onclick: () => unknown, look?: string) => HTMLElement} */
  #button(key, onclick, look) {
    const named = { type: "button", class: "lab-button", "data-code": key, "data-look": look };
    return el("button", { ...named, onclick }, this.#text(key));
  }

  /** @param {KeyboardEvent} event */
  #runOnKey(event) {
    if (event.key === "Escape" && this.#box?.element.contains(document.activeElement))
      event.preventDefault(); // It leaves the text, and not the dialog.
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    this.#run();
  }

  async open() {
    const [lab, task] = [this.#lab, this.#task];
    const place = { page: lab.client.page, link: location.search.slice(1) };
    const [kept, left] = [
      new KeptCode(task, place),
      el("div", "lab-code-side lab-controls", this.#said),
    ];
    const close = this.#button("close", () => this.#dialog.close());
    const header = el("header", "lab-controls", el("h2", {}, task.name), close);
    this.#picture.append(el("p", {}, this.#text("about")));
    this.#race.checked = task.aim === "race";
    this.#dialog.append(header, left, this.#picture);
    lab.frame.root.append(this.#dialog);
    this.#dialog.showModal();
    this.#say(this.#text("loading"));
    const box = (this.#box = await CodeBox.made(this.#text("box")).catch(() => undefined));
    if (!box) return this.#say(this.#text("no_python"), "error");
    sandbox.start().catch(() => {});
    this.#data.append(new Option(this.#text("these"), ""));
    this.#data.ariaLabel = this.#text("data");
    const tools = el(
      "div",
      "lab-actions",
      this.#button("run", () => this.#run(), "primary"),
      this.#data,
      el("label", {}, this.#race, this.#text("race")),
    );
    const download = () => save("my_rule.py", fileOf({ ...task, code: box.text }));
    close.before(
      this.#button(
        "reset",
        () => ((box.text = task.code), this.#say(this.#text("was_reset")), this.#clear()),
      ),
      this.#button("download", download),
    );
    const brief = el("div", { hidden: !task.brief && "" }, ...(task.brief ?? []));
    left.replaceChildren(
      brief,
      box.element,
      el("small", "lab-code-names", this.#text("names")),
      tools,
      this.#said,
      this.#offers,
      this.#printed,
      this.#report,
    );
    box.begin(
      (await kept.read()) ?? task.code,
      () => (kept.write(box.text), box.mark([]), this.#followStep()),
    );
    this.#say("");
  }

  /** @type {(words: string, look?: string) => void} */
  #say(words, look = "") {
    setText(this.#said, words);
    this.#said.dataset.look = look;
  }

  /** @type {(stage: string, patience: number, more?: object) => Promise<any>} */
  async #ask(stage, patience, more) {
    const [{ hand, language, client }, { link }] = [this.#lab, this.#task];
    const name = link === undefined && stage === "prepare" && hand.names.points;
    const contents = name ? { [name]: await hand.contentOf("points") } : {};
    const message = { link: link ?? client.link, language, own: name ? { points: name } : {} };
    const body = bodyOf({ ...message, ...more }, contents);
    const reply = await sandbox.ask(`code/${stage}?lang=${language}`, body, patience);
    if (!reply.failure) return reply;
    this.#box?.mark(reply.line > 0 ? [reply.line - 1] : [], "failed");
    throw new Error(reply.failure);
  }

  #clear() {
    this.#offers.replaceChildren();
    this.#report.hidden = true;
  }

  /** @param {() => Promise<unknown>} work If it fails, the last good picture stays. */
  async #attempt(work) {
    if (this.#isBusy) return;
    this.#dialog.ariaBusy = String((this.#isBusy = true));
    this.#clear();
    await work().catch((error) => {
      this.#say(error instanceof Stopped ? this.#text(error.message) : error.message, "error");
      if (error instanceof Stopped && error.message !== "no_python")
        sandbox.start().catch(() => {});
    });
    this.#dialog.ariaBusy = String((this.#isBusy = false));
  }

  /** Code that the user has not run themselves does not run at the change of a setting. */
  #runAgain() {
    if (this.#box?.text === this.#last.code) this.#run();
  }

  #run() {
    const code = this.#box?.text ?? "";
    return this.#attempt(async () => {
      this.#say(this.#text("starting"));
      const { data } = await this.#ask("prepare", OURS_MS, { data: this.#data.value });
      if (this.#data.length === 1)
        this.#data.append(...Object.entries(data).map(([key, name]) => new Option(name, key)));
      this.#say(this.#text("running"));
      const { isProgram, printed } = await this.#ask("run", USERS_MS, { code });
      if (isProgram) return (this.#print(printed[0], "printed_by_program"), this.#check());
      const { show, differs, words } = await this.#ask("show", OURS_MS, {
        race: this.#race.checked,
      });
      this.#last = { code, printed };
      this.#show(show);
      this.#followStep();
      const { aim } = this.#task;
      if (aim === "match") await this.#check();
      else this.#say(words);
      const check = () => this.#attempt(() => this.#check());
      const there = () => this.#player.look({ step: differs, move: true });
      if (differs && aim === "match") there();
      if (differs && aim !== "race") this.#offers.append(this.#button("there", there));
      if (!aim) this.#offers.append(this.#button(differs ? "slip" : "check", check));
    });
  }

  async #check() {
    this.#say(this.#text("checking"));
    const { verdict, passed, case: shown } = await this.#ask("check", USERS_MS);
    this.#say(String(verdict), passed ? "success" : "warning");
    setText(this.#report, `${this.#text("case")}\n\n${shown}`);
    this.#report.hidden = !shown;
    const { onward } = this.#task;
    const leave = () => (this.#dialog.close(), onward?.());
    if (passed && onward) this.#offers.append(this.#button("onward", leave, "primary"));
  }

  /** @type {(words: string, key: string, step?: number) => void} */
  #print(words, key, step = 0) {
    setText(this.#printed, `${this.#text(key, { step })}\n${words}`);
    this.#printed.hidden = !words;
  }

  /** @param {any} made It is the code's own work, so it brings no words, colours or links. */
  #show({ runs, frame }) {
    const [player, { words, language }] = [this.#player, this.#lab];
    const isFirst = !player.stage.show;
    if (isFirst) {
      this.#picture.replaceChildren();
      player.root.tabIndex = 0;
      player.attach(this.#picture, player.root);
    }
    const layout = runs.length > 1 ? "side" : "single";
    const show = { runs, frame, layout, language, text: words.player, palettes: words.palettes };
    player.load(/** @type {any} */ (show));
    if (runs.length > 1) player.look({ step: Infinity });
    else if (isFirst) player.look({ step: 1, move: true, panel: ["arithmetic"] });
  }

  /** The lines that ran in the step on screen are lit, and what it printed is shown. */
  #followStep() {
    const [{ stage }, { code, printed }] = [this.#player, this.#last];
    if (!stage.show) return;
    const [step, { workings }] = [stage.workedStepOf(stage.run), stage.run];
    const isOld = this.#picture.toggleAttribute("data-old", this.#box?.text !== code);
    this.#print(isOld ? "" : (printed[step] ?? ""), "printed", step);
    if (isOld || this.#said.dataset.look === "error") return;
    this.#box?.mark(workings?.paths[workings.pathOfStep[step - 1]] ?? []);
  }
}
