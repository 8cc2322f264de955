// Names what is on the plane, and what the margin and the rings mean for this learner.

/** @import { View } from "../core/types.js" */
/** @import { Stage } from "../core/stage.js" */
import { el, memo } from "../core/dom.js";
import { label, number } from "../core/format.js";

/**
 * @param {Stage} stage
 * @returns {[swatch: string, text: string][]}
 */
function entries(stage) {
  const { run, runs, show } = stage;
  /** @type {[string, string][]} */
  const found = [1, -1].map((y) => {
    const name = run.points.classes[y > 0 ? 1 : 0];
    const text = name ? stage.text("legend.class", { name, label: label(y) }) : label(y);
    return [y > 0 ? "positive" : "negative", text];
  });
  /** @type {(wanted: unknown, swatch: string, key: string) => void} */
  const add = (wanted, swatch, key) => {
    const text = stage.text(`legend.${key}`, { cost: number(show.reference?.cost ?? NaN, 3) });
    if (wanted && !found.some((entry) => entry[1] === text)) found.push([swatch, text]);
  };
  for (const { band, gaussian, loss, online } of show.layout === "overlay" ? [] : runs) {
    add(stage.shows("band") && band.drawn, "band", `band_${band.kind}`);
    add(stage.shows("rings"), "ring", `rings_${band.kind}`);
    add(stage.shows("rings") && band.cap !== null, "square", online ? "capped" : "bound");
    add(stage.shows("fan") && gaussian, "thin", "fan");
    add(stage.shows("regions") && loss.shape === "logistic", "shade", "probability");
  }
  add(stage.shows("sample") && runs.some((each) => each.iterates), "working", "working");
  const ghost = run.original ? "original" : "ghost";
  add(stage.shows("ghost") && (run.original || show.layout === "single"), "ghost", ghost);
  add(show.sweep, "thin", "sweep");
  const exact = show.reference?.margin !== null;
  add(stage.shows("reference") && show.reference, "dotted", exact ? "reference" : "soft_reference");
  return found;
}

/**
 * @param {Stage} stage
 * @returns {View}
 */
export function legend(stage) {
  const element = el("ul", "ml-legend");
  const write = memo((/** @type {string} */ json) =>
    element.replaceChildren(
      ...JSON.parse(json).map((/** @type {string[]} */ [swatch, text]) =>
        el("li", {}, el("i", `ml-swatch ml-swatch-${swatch}`), text),
      ),
    ),
  );
  return { element, paint: () => write(JSON.stringify(entries(stage))) };
}
