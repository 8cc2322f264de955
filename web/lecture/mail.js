// The spam scene: typed text becomes a point, which the learnt model scores.

/** @import { Cursor } from "./cursor.js" */
import { el } from "../core/dom.js";
import { number } from "../core/format.js";
import { group, part } from "../core/part.js";
import { focusOn } from "../picture/marks.js";
import { boxAround } from "../picture/view.js";
import { Plane } from "../parts/plane.js";

/**
 * An English word has to stand alone, or be a plural; Japanese has no spaces to go by.
 * @param {string} text
 * @param {string[]} words
 */
function occurrences(text, words) {
  const tokens = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const of = (/** @type {string} */ word) =>
    /^[a-z]+$/.test(word)
      ? tokens.filter((token) => [word, `${word}s`].includes(token)).length
      : text.split(word).length - 1;
  return words.reduce((sum, word) => sum + of(word), 0);
}

/** @param {Cursor} lecture */
export function mail(lecture) {
  const { stage, scene } = lecture;
  const attributes = { "aria-label": stage.text("lecture.mail"), rows: 3, maxlength: 2000 };
  const oninput = () => {
    lecture.leave("mail", input.value);
    lecture.leave("asked", undefined); // a later beat asks about this new e-mail
    stage.cameras.plane = undefined; // the e-mail has moved, perhaps out of view
    stage.repaint();
  };
  const input = el("textarea", { ...attributes, oninput }, lecture.sample);
  const plane = new Plane(stage);
  const counts = () => scene.words.map((words) => occurrences(input.value, words));
  const score = () => stage.modelOf(stage.run).score(counts());
  const verdict = () => stage.modelOf(stage.run).predicted(counts());
  const { axes, classes, labels } = stage.run.points;
  const counted = scene.words.map((words, k) => {
    const total = part("b", {}, () => `${axes[k]}: ${counts()[k]} `);
    return part("p", {}, total, el("small", "ml-muted", words.join(", ")));
  });
  const hidden = () => !stage.shows("boundary");
  const worked = part("p", { hidden }, () => {
    const [{ w }, [x1, x2]] = [stage.modelOf(stage.run), counts()];
    const [w1, w2, b] = (w ?? []).map((each) => (each < 0 ? `(${number(each)})` : number(each)));
    const sum = `${w1} × ${x1} + ${w2} × ${x2} + ${b}`;
    return stage.text("lecture.spam_score", { sum, score: number(score()) });
  });
  const name = () => `${labels[verdict()]}: ${classes[verdict()]}`;
  const sums = group({}, ...counted, worked, part("p", { class: "ml-formula", hidden }, name));

  // Until it is scored, the e-mail has no class to take a colour from.
  plane.over = (view) => focusOn(view.pixel(counts()), hidden() ? null : verdict(), 8, "ink");
  function paint() {
    stage.cameras.plane ??= boxAround([stage.run.points.X, counts()]);
    plane.paint();
  }
  return [group("ml-mail", input, sums), { element: plane.element, paint }];
}
