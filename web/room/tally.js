// A closed vote as bars: one for each choice, or two if it was asked again.

/** @import { Part } from "../core/part.js" */
/** @import { Cursor } from "../lecture/cursor.js" */
import { el } from "../core/dom.js";
import { count } from "../core/format.js";
import { changing, group } from "../core/part.js";
import { written } from "../lecture/words.js";

/** @type {(votes: number[][], choice: number, name: string) => HTMLElement} */
function bar(votes, choice, name) {
  const own = votes.filter(([k]) => k === choice).length;
  const filled = el("i", { style: `width: ${(100 * own) / votes.length}%` });
  const [track, number] = [el("span", "ml-vote-track", filled), el("b", {}, count(own))];
  return el("div", "ml-vote", name && el("small", "ml-muted", name), track, number);
}

/** @type {(lecture: Cursor) => Part} */
export function tally(lecture) {
  const { stage } = lecture;
  /** It stays for one press after its question. */
  function shown() {
    const { room, asked, scene, position } = lecture;
    const isNear = scene.beats[asked]?.asks === "vote" && position.beat <= asked + 1;
    const asking = isNear ? room?.asking(asked) : undefined;
    return asking?.isOpen ? undefined : asking?.rounds;
  }
  function make() {
    const { scene, asked, beat } = lecture;
    const all = shown()?.filter(({ length }) => length) ?? [];
    const rounds = all.slice(-2);
    const nameOf = (/** @type {number} */ k) =>
      all.length > 1
        ? stage.text("room.round", { number: all.length - rounds.length + k + 1 })
        : "";
    return (rounds.length ? scene.beats[asked].choices : []).map((text, choice) =>
      group(
        { "data-right": choice === beat.answer, "data-choice": choice },
        el("p", {}, choice === beat.answer && "✓ ", ...written(scene, text)),
        ...rounds.map((votes, k) => bar(votes, choice, nameOf(k))),
      ),
    );
  }
  return changing("ml-votes", () => [lecture.beat, shown()], make);
}
