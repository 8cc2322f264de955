// Names the marks that are on the planes.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Entry } from "../picture/legend.js" */
/** @import { Plane } from "./plane.js" */
import { thumbnail } from "../canvas.js";
import { el, memo } from "../core/dom.js";
import { nameOf } from "../core/names.js";
import { legendOf, swatchOf } from "../picture/legend.js";
import { withTerms } from "./terms.js";

/**
 * @param {Stage} stage
 * @param {Plane[]} planes
 * @returns {Part}
 */
export function legend(stage, planes) {
  const element = el("ul", "ml-legend");
  /** @type {Entry[]} */
  let entries = [];
  const release = memo((/** @type {unknown[]} */ ..._causes) => (element.style.minHeight = ""));
  const write = memo((/** @type {unknown[]} */ ..._causes) => {
    const [width, height] = [1.2, 0.85].map((share) => Math.round(share * stage.font.size));
    const area = { left: 0, top: 0, right: width, bottom: height };
    const swatch = (/** @type {Entry} */ entry) =>
      thumbnail(swatchOf(entry, area), width, height, stage);
    element.replaceChildren(
      ...entries.map((entry) =>
        el("li", {}, swatch(entry), el("span", {}, ...withTerms(stage, entry.text))),
      ),
    );
    // It gives no room back, or the plane would change its size from step to step.
    element.style.minHeight = `${element.offsetHeight}px`;
  });
  function paint() {
    const drawn = legendOf(
      planes.map(({ groups, runs }) => ({ name: nameOf(stage, runs()[0]), groups })),
    );
    // Entries that come and go with the steps would flicker in a playback or a drag.
    const passing = entries.filter(({ text }) => drawn.every((entry) => entry.text !== text));
    const { playing, rushing } = stage.timeline;
    entries = playing || rushing || stage.sliding ? [...drawn, ...passing] : drawn;
    release(stage.room, stage.plain);
    write(String(entries.map(({ text }) => text).sort()), stage.room, stage.palette);
  }
  return { element, paint };
}
