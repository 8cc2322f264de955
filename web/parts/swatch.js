// A class's mark, beside its name in text.

import { el } from "../core/dom.js";
import { colourOf } from "../core/points.js";
import { CLASS_GLYPHS } from "../picture/marks.js";
import { GLYPHS } from "../picture/shapes.js";

/** @param {number} k */
export function swatch(k) {
  const corners = GLYPHS[CLASS_GLYPHS[k]]?.map((at, n) => `${50 + 40 * at}%${n % 2 ? "," : ""}`);
  const outline = corners ? `polygon(${corners.join(" ").slice(0, -1)})` : "circle(42%)";
  const style = `background: var(--ml-${colourOf(k)}); clip-path: ${outline}`;
  return el("i", { class: "ml-swatch", style });
}
