/** @import { Layer } from "../composer.js" */
import { classArrows } from "../class-arrows.js";
import { isViewed } from "../projection.js";
import { arrow as arrowFrom } from "../shapes.js";
import { arrowsOf, nameBeyond, scaleNote } from "../vectors.js";

/**
 * The weight vector w, or one for each class.
 * @type {Layer}
 */
export const arrow = {
  depth: 80,
  shown: true,
  technical: true,
  offered: ({ run }) => run.multiclass || !isViewed(run),
  shapes(moment, view) {
    if (moment.run.multiclass) return classArrows(moment, view);
    const arrows = arrowsOf(moment, view);
    if (!arrows) return [];
    const { start, now, old, scale } = arrows;
    const name = nameBeyond(old ? "w′" : "w", now, start, "ink", view.em);
    return [
      ...arrowFrom(start, now, { colour: "ink", width: view.em / 7.5 }),
      ...(String(now) !== String(start) ? [name] : []),
      ...scaleNote(moment, view, scale),
    ];
  },
};
