// What the presenter sees of a room: the screen for joining, and the strip under each slide.

/** @import { Part } from "../core/part.js" */
/** @import { Lecture } from "../lecture/lecture.js" */
/** @import { RoomRecord } from "./host.js" */
import { el, memo } from "../core/dom.js";
import { count } from "../core/format.js";
import { addressFor } from "../core/pages.js";
import { changing, group, part } from "../core/part.js";
import { reasonOf } from "../deck/server.js";
import { button, dialog, textButton } from "../parts/buttons.js";
import { codeOf, isOnlyHere } from "../parts/qr.js";
import { hasAnswers, host } from "./host.js";
import { tally } from "./tally.js";

/** A presenter can stay on localhost, where their work is, while the room uses another address. */
function joinPage() {
  const [here, { home }] = [addressFor("join"), host().way];
  return isOnlyHere(here) && home && !isOnlyHere(home) ? `${home}join` : here;
}

/** Empty until the server has opened the room. */
export const joinAddress = () =>
  host().way.home ? `${joinPage()}?code=${host().record?.code}` : "";

const typed = () => joinPage().replace(/^http:\/\//, "");

/** @type {(lecture: Lecture) => number} Of the last question in this scene. */
export const answersSoFar = ({ room, asked }) => room?.asking(asked).rounds.at(-1)?.length ?? 0;

/** @type {(lecture: Lecture) => Part} */
export function joinDialog(lecture) {
  const [{ stage }, room] = [lecture, host()];
  let [picture, failure] = ["", ""];
  const draw = memo(async (/** @type {string} */ address, /** @type {boolean} */ _isUp) => {
    picture = (address && ((await codeOf(address)).picture ?? picture)) || "";
    stage.repaint();
  });
  /** @param {RoomRecord | undefined} record */
  async function download(record) {
    failure = "";
    if (record) await room.download(record).catch((error) => (failure = reasonOf(stage, error)));
    stage.repaint();
  }
  const isShut = () => !joinAddress();
  const notice = () =>
    room.problem ||
    failure ||
    (isShut() ? stage.text(room.record ? "room.opening" : "room.was_closed") : "");
  /** @param {RoomRecord} record */
  function earlier(record) {
    const when = new Date(record.used).toLocaleString(lecture.root.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return button(
      stage,
      () => download(record),
      { "data-action": "download_last" },
      stage.text("room.download_last", { when }),
    );
  }
  const clear = () => room.command("clear", lecture.asked);
  const box = dialog(
    stage,
    "ml-join",
    stage.text("room.join"),
    group(
      { class: "ml-qr-warning", role: "alert", hidden: () => isShut() || !isOnlyHere(joinPage()) },
      el("p", {}, stage.text("room.only_here")),
      part("code", {}, () => room.way.command),
    ),
    part("p", { class: "ml-join-notice", role: "alert", hidden: () => !notice() }, notice),
    group(
      { class: "ml-join-ways", hidden: isShut },
      group(
        "ml-qr-code",
        part("img", {
          alt: stage.text("qr.title"),
          src: () => picture || false,
          hidden: () => !picture,
        }),
      ),
      group(
        {},
        el("p", "ml-muted", stage.text("room.scan")),
        part("p", "ml-join-address", typed),
        part("p", "ml-join-code", () => room.record?.code ?? ""),
        part("p", {}, () => stage.text("room.present", { count: count(room.phones) })),
      ),
    ),
    group(
      "ml-row",
      changing(
        "ml-row",
        () => [room.closed],
        () => room.closed.map(earlier),
      ),
      textButton(stage, "room.download", () => download(room.record), {
        hidden: () => !hasAnswers(room.record),
      }),
      textButton(stage, "room.clear", clear, { hidden: () => !answersSoFar(lecture) }),
      textButton(stage, "room.open", () => room.open(lecture), { hidden: () => !!room.record }),
      textButton(stage, "room.shut", () => room.close(), { hidden: () => !room.record }),
    ),
  );
  const element = /** @type {HTMLDialogElement} */ (box.element);
  element.addEventListener("keydown", ({ key }) => key.toLowerCase() === "j" && element.close());
  const paint = () => element.open && (draw(joinAddress(), room.isUp), box.paint(false));
  return { element, paint };
}

/** @type {(lecture: Lecture) => Part} */
export function roomStrip(lecture) {
  const [{ stage }, room] = [lecture, host()];
  const kind = () => {
    const { scene, asked, position, beat } = lecture;
    const isNear = position.beat <= asked + 1 || beat.beat === scene.beats[asked]?.beat;
    return (isNear && scene.beats[asked]?.asks) || "";
  };
  const isOpen = () => room.asking(lecture.asked).isOpen;
  const cloud = () => room.clouds.of(lecture.scene);
  function progress() {
    const values = {
      count: count(kind() ? answersSoFar(lecture) : room.phones),
      total: count(Math.max(room.phones, answersSoFar(lecture))),
    };
    return stage.text(!room.isUp ? "room.away" : kind() ? "room.answered" : "room.present", values);
  }
  const dropped = () => room.record?.polls[room.keyOf(lecture.asked)]?.dropped.length;
  const isStandIn = () => lecture.isAfterGathering && !cloud()?.slide;
  const href = () => lecture.playground(`${cloud()?.link}&work=${cloud()?.work}`);
  /** @type {(name: string, isShown: () => unknown) => Part} */
  const offer = (name, isShown) =>
    textButton(stage, `room.${name}`, () => lecture.actions[name]?.(), {
      hidden: () => !isShown(),
    });
  return group(
    { class: "ml-room", hidden: () => !lecture.room && !room.isElsewhere(lecture) },
    tally(lecture),
    group(
      { class: "ml-row", hidden: () => !!lecture.room },
      textButton(stage, "room.fetch", () => lecture.actions.join?.()),
    ),
    group(
      { class: "ml-row", hidden: () => !lecture.room },
      part("b", "ml-room-count", progress),
      offer("reveal", () => kind() === "vote" && isOpen() && answersSoFar(lecture)),
      offer("reopen", () => lecture.asked === lecture.position.beat && !isOpen()),
      offer("again", () => kind() === "vote" && answersSoFar(lecture)),
      part(
        "span",
        {
          class: "ml-muted",
          hidden: () => kind() !== "gather" || !answersSoFar(lecture) || !!dropped(),
        },
        stage.text("room.drop"),
      ),
      offer("undrop", () => kind() === "gather" && dropped()),
      part("span", { hidden: () => !isStandIn() }, stage.text("room.stand_in")),
      part("a", { target: "_blank", href, hidden: () => !cloud()?.work }, stage.text("room.kept")),
      part(
        "span",
        "ml-room-way",
        () => `${typed()} · `,
        part("b", {}, () => room.record?.code ?? ""),
      ),
    ),
  );
}
