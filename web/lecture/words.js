// A scene's text as elements. Its marks come as a tree of known tags, never as HTML.

/** @import { Stage } from "../core/stage.js" */
/** @import { Span, Slide } from "../core/types.js" */
import { el } from "../core/dom.js";
import { withTerms } from "../parts/terms.js";

/** @typedef {(text: string) => (Node | string)[]} Lettering */

/** @param {NonNullable<Span["formula"]>} formula */
function outlines({ latex, svg, width, height, depth }) {
  const style = `width: ${width}em; aspect-ratio: ${width / height}; vertical-align: ${-depth}em`;
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return el("img", { class: "ml-maths", role: "math", alt: latex, src, style, draggable: "false" });
}

/** @type {(pieces: Span[], letter: Lettering) => (Node | string)[]} */
function nodesOf(pieces, letter) {
  return pieces.flatMap(({ text = "", formula, tag, set, inside = [] }) => {
    if (!tag) return letter(text);
    const within = nodesOf(inside, ["code", "pre", "a"].includes(tag) ? (each) => [each] : letter);
    const attributes = tag === "a" ? { ...set, target: "_blank", rel: "noreferrer" } : set;
    const name = /** @type {"span"} */ (tag);
    return [el(name, attributes, ...(formula ? [outlines(formula)] : within))];
  });
}

/**
 * One of a scene's texts: a line, "blocks" or a "formula". Given a stage, its terms are explained.
 * @type {(scene: Slide, text: string, kind?: string, stage?: Stage) => (Node | string)[]}
 */
export function written({ typeset }, text, kind = "", stage) {
  const seen = new Set();
  const found = typeset.find((each) => each.text === text && each.kind === kind);
  const plain = kind === "blocks" ? { tag: "p", inside: [{ text }] } : { text };
  return nodesOf(found?.pieces ?? [plain], (each) =>
    stage ? withTerms(stage, each, seen) : [each],
  );
}
