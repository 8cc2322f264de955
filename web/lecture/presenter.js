// The presenter's window. This page draws it and takes its keys, so the two cannot fall out of step.

/** @import { Part } from "../core/part.js" */
/** @import { Lecture } from "./lecture.js" */
/** @import { Press, Slide } from "../core/types.js" */
import { el } from "../core/dom.js";
import { changing, group, part } from "../core/part.js";
import { button, textButton, turnButton } from "../parts/buttons.js";
import { roomStrip } from "../room/leading.js";
import { place, planned, remarksOf } from "./footer.js";
import { miniature } from "./miniature.js";
import { written } from "./words.js";

const NAME = "marginlab-presenter";

/** @param {number} milliseconds */
function minutes(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(scene: Slide, beat: Press) => Part[]} */
const said = (scene, beat) => [
  part("h2", {}, ...written(scene, scene.headline)),
  group("ml-prose", ...written(scene, beat.say, "blocks")),
];

/**
 * None if the window is another site's. To a browser, a file that was reloaded is one.
 * @param {Window | null} other
 */
function bodyOf(other) {
  try {
    return other?.document.body;
  } catch {
    return null;
  }
}

export class Presenter {
  /** When the clock was started, in milliseconds. */
  since = 0;
  /** @type {Window | null} */
  #window = null;
  /** @type {Part | undefined} */
  #view;
  #timer = 0;
  #listening = new AbortController();
  #lecture;

  /** @param {Lecture} lecture */
  constructor(lecture) {
    this.#lecture = lecture;
  }

  get isOpen() {
    return !!this.#window && !this.#window.closed;
  }

  /** A window that this page left behind is taken up again. Returns whether there is one. */
  open() {
    if (this.isOpen) return (this.#window?.focus(), true);
    const named = () => window.open("", NAME, "popup,width=1000,height=640");
    this.#window = named();
    if (this.#window && !bodyOf(this.#window)) {
      this.#window.close();
      this.#window = named();
    }
    this.since ||= Date.now();
    this.#view = undefined;
    clearInterval(this.#timer);
    this.#timer = setInterval(() => (this.isOpen ? this.paint() : clearInterval(this.#timer)), 500);
    this.paint();
    return this.isOpen;
  }

  paint() {
    const body = this.isOpen && bodyOf(this.#window);
    if (!this.#window || !body) return;
    const { root } = this.#lecture;
    // Its own reload empties it.
    if (
      !this.#view ||
      this.#view.element.lang !== root.lang ||
      !body.contains(this.#view.element)
    ) {
      this.#view = this.#furnish(this.#window);
    }
    this.#view.element.style.cssText = root.style.cssText;
    this.#view.element.dataset.theme = root.dataset.theme;
    this.#view.paint(false);
  }

  /** @param {Window} other */
  #furnish(other) {
    const [lecture, view] = [this.#lecture, this.#build()];
    const title = el("title", {}, lecture.stage.text("lecture.presenter"));
    const styles = el("style", {}, document.getElementById("ml-styles")?.textContent);
    other.document.head.replaceChildren(title, styles);
    other.document.body.replaceChildren(view.element);
    this.#listening.abort();
    const { signal } = (this.#listening = new AbortController());
    lecture.takeKeys(other, signal);
    other.addEventListener("resize", () => this.paint(), { signal });
    return view;
  }

  #build() {
    const lecture = this.#lecture;
    const { stage } = lecture;
    const heading = (/** @type {string} */ key) => el("h3", {}, stage.text(`lecture.${key}`));
    const strayed = () =>
      lecture.free && { step: stage.timeline.step, phase: stage.timeline.phase };
    const now = () => {
      const { scene, beat } = lecture;
      const remarks = remarksOf(lecture).map((words) => el("p", "ml-muted", words));
      const notes = group(
        "ml-prose ml-notes",
        ...written(scene, scene.notes, "blocks"),
        ...remarks,
      );
      const choices = beat.choices.map((text) => el("li", {}, ...written(scene, text)));
      const offered = choices.length > 0 && group("ml-prose", el("ul", {}, ...choices));
      const noted = !!(scene.notes || remarks.length) && notes;
      return [
        ...said(scene, beat),
        offered,
        noted,
        miniature(stage, scene, { ...beat, ...strayed() }),
      ];
    };
    const next = () => {
      const [scene, beat] = lecture.upcoming ?? [];
      if (!scene || !beat) return [part("p", {}, stage.text("lecture.the_end"))];
      const answer = beat.choices[beat.answer ?? -1];
      const right = !!answer && part("b", {}, "✓ ", ...written(scene, answer));
      return [...said(scene, beat), right, miniature(stage, scene, beat)];
    };
    const act = (/** @type {string} */ name) => () => (lecture.actions[name]?.(), stage.paintNow());
    const restart = () => ((this.since = Date.now()), this.paint());
    const clock = { class: "ml-clock", title: stage.text("lecture.clock") };
    const time = () => new Date().toLocaleTimeString(lecture.root.lang, { timeStyle: "short" });
    const causes = () => [
      lecture.upcoming?.[1],
      this.#window?.innerWidth,
      this.#window?.innerHeight,
    ];
    return group(
      { class: "ml-player ml-presenter", lang: lecture.root.lang },
      part(
        "section",
        {},
        heading("now"),
        changing("ml-now", () => [lecture.beat, JSON.stringify(strayed()), ...causes()], now),
      ),
      part("section", {}, heading("upcoming"), changing("ml-upcoming", causes, next)),
      lecture.canHost && roomStrip(lecture),
      group(
        "ml-row",
        turnButton(stage, "back", act("back")),
        turnButton(stage, "next", act("next"), { class: "ml-primary" }),
        textButton(stage, "lecture.blank", act("blank"), { "aria-pressed": () => lecture.blank }),
        textButton(stage, "lecture.script", act("script"), { hidden: () => !lecture.free }),
        part("span", "ml-where", () => place(lecture)),
        part("span", "ml-muted", time),
        part("span", "ml-planned", () => planned(lecture, lecture.position.scene)),
        button(stage, restart, clock, () => minutes(Date.now() - this.since)),
      ),
    );
  }
}
