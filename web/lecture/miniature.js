// A beat's planes, small and still: for the gallery, the editor's list and the presenter.

/** @import { Part } from "../core/part.js" */
/** @import { Stage } from "../core/stage.js" */
/** @import { Press, Slide } from "../core/types.js" */
import { Sheet } from "../canvas.js";
import { memo } from "../core/dom.js";
import { spanOf } from "../core/model.js";
import { group, part } from "../core/part.js";
import { Timeline } from "../core/timeline.js";
import { Composer } from "../picture/composer.js";
import { OPTIONAL, everything, only, planeGroups } from "../picture/plane.js";
import { scoreAxis } from "../picture/score-axis.js";
import { View } from "../picture/view.js";
import { imageOf } from "./images.js";

/** The layers of a beat that names none. */
export const usualLayers = () => OPTIONAL.filter(({ shown }) => shown).map(({ key }) => key);

/**
 * A plane for each run. `scale` is the size of its marks.
 * @type {(stage: Stage, scene: Slide, beat: Press, scale?: number) => Part[]}
 */
export function littlePlanes(stage, { pictures }, beat, scale = 0.7) {
  const { runs: all, sweep, reference } = pictures[beat.picture];
  const runs = sweep ? [all[beat.stop ?? sweep.chosen]] : all;
  const timeline = new Timeline(() => {});
  timeline.resize(Math.max(0, ...runs.map(spanOf)), false);
  timeline.seek(beat.step);
  timeline.phase = beat.phase;
  const named = beat.layers ? only(beat.layers) : { ...only(usualLayers()), ...beat.switched };
  const layers = { ...named, labels: false };
  const { layout, language, text, palettes } = stage.show;
  return runs.map((run) => {
    const show = { layout, language, text, palettes, runs: [run], layers, reference };
    const own = Object.create(stage, { show: { value: show }, timeline: { value: timeline } });
    const sheet = new Sheet(stage);
    const draw = memo((/** @type {string} */ _look) => {
      const area = { left: 0, top: 0, right: sheet.width, bottom: sheet.height };
      if (run.words) {
        return sheet.show([
          { key: "texts", ...scoreAxis(own, run, area, scale * stage.font.size) },
        ]);
      }
      const view = View.fitting(
        area,
        beat.zoom ?? everything(show, beat.step),
        scale * stage.font.size,
      );
      sheet.show(planeGroups(new Composer(), own, [run], view));
    });
    return { element: sheet.element, paint: () => sheet.hasRoom && draw(sheet.look) };
  });
}

/**
 * Its image and its planes, side by side; nothing if it has only text.
 * @type {(stage: Stage, scene: Slide, beat: Press, scale?: number) => Part | false}
 */
export function miniature(stage, scene, beat, scale) {
  const src = imageOf(scene, beat.image);
  const image = src ? [part("img", { src, alt: "", draggable: "false" })] : [];
  const parts = [...image, ...littlePlanes(stage, scene, beat, scale)];
  return parts.length > 0 && group({ class: "ml-miniature", "aria-hidden": "true" }, ...parts);
}
