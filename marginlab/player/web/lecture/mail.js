// The spam scene: typed text becomes a point, which the learnt model scores.

/** @import { Part } from "../core/types.js" */
/** @import { Lecture } from "./lecture.js" */
import { el, memo } from "../core/dom.js";
import { label, number } from "../core/format.js";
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
      ? tokens.filter((token) => token.replace(/s$/, "") === word).length
      : text.split(word).length - 1;
  return words.reduce((sum, word) => sum + of(word), 0);
}

/**
 * @param {Lecture} lecture
 * @returns {Part[]}
 */
export function mail(lecture) {
  const { stage, scene } = lecture;
  const attributes = { "aria-label": stage.text("lecture.mail"), rows: 3, maxlength: 2000 };
  const oninput = () => {
    lecture.leave("mail", input.value);
    stage.repaint();
  };
  const input = el("textarea", { ...attributes, oninput }, lecture.recall("mail", scene.sample));
  const sums = el("div");
  const plane = new Plane(stage, () => stage.runs);
  const counts = () => scene.words.map((words) => occurrences(input.value, words));

  /** @type {(x1: number, x2: number, scored: boolean) => void} */
  const write = memo((x1, x2, scored) => {
    const { run } = stage;
    const { axes, classes } = run.points;
    const model = stage.modelOf(run);
    const [w1, w2, b] = (model.w ?? []).map((w) => (w < 0 ? `(${number(w)})` : number(w)));
    const score = model.score(x1, x2);
    const sum = `${w1} × ${x1} + ${w2} × ${x2} + ${b}`;
    sums.replaceChildren(
      ...[x1, x2].map((value, k) =>
        el(
          "p",
          {},
          el("b", {}, `${axes[k]}: ${value} `),
          el("small", "ml-muted", scene.words[k].join(", ")),
        ),
      ),
      ...(scored
        ? [
            el("p", {}, stage.text("lecture.spam_score", { sum, score: number(score) })),
            el("p", "ml-formula", `${label(score)}: ${classes[score >= 0 ? 1 : 0]}`),
          ]
        : []),
    );
    stage.cameras.plane = undefined; // the e-mail has moved, perhaps out of view
  });

  plane.over = (view) => {
    const [x1, x2] = counts();
    const side = stage.modelOf(stage.run).score(x1, x2) || 1;
    // Until it is scored, the e-mail has no class to take a colour from.
    return focusOn(view.pixel([x1, x2]), stage.shows("boundary") ? side : 0, 8, "ink");
  };
  function paintPlane() {
    stage.cameras.plane ??= boxAround([stage.run.points.X, counts()]);
    plane.paint();
  }
  const paint = () => write(counts()[0], counts()[1], stage.shows("boundary"));
  return [
    { element: el("div", "ml-mail", input, sums), paint },
    { element: plane.element, paint: paintPlane },
  ];
}
