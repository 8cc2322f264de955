/** @import { Layer } from "../composer.js" */
import { classArrows } from "../class-arrows.js";
import { isViewed } from "../projection.js";
import { arrow as arrowFrom } from "../shapes.js";
import { arrowsOf, nameBeyond, roomAtRest, scaleNote } from "../vectors.js";

/**
 * The weight vector w, or one for each class.
 * @type {Layer}
 */
export const arrow = {
  depth: 80,
  shown: true,
  technical: true,
  offered: ({ run }) => run.multiclass || !isViewed(run),
  shapes(moment, view, below) {
    if (moment.run.multiclass) return classArrows(moment, view, below);
    const arrows = arrowsOf(moment, view);
    if (!arrows) return [];
    const { start, now, old, scale } = arrows;
    const shapes = arrowFrom(start, now, { colour: "ink", width: view.em / 7.5 });
    const room = roomAtRest(moment, view, below, shapes);
    const name = nameBeyond(old ? "w′" : "w", now, start, "ink", view.em, room);
    const names = String(now) !== String(start) ? [name] : [];
    return [...shapes, ...names, ...scaleNote(moment, view, scale, room)];
  },
};
