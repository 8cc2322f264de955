/** @import { Layer } from "../composer.js" */
/** @import { Point } from "../../core/types.js" */
/** @import { Moment } from "../moment.js" */
/** @import { Shape } from "../shapes.js" */
/** @import { View } from "../view.js" */
import { rowsOf } from "../../core/model.js";
import { classOf, colourOf, written } from "../../core/points.js";
import { pullsAndPushes } from "../class-arrows.js";
import { isViewed } from "../projection.js";
import { arrow } from "../shapes.js";
import { arrowsOf, nameBeyond, roomAtRest, scaleNote } from "../vectors.js";

const MOST_LINKS = 300;

/**
 * A batch's ηyx of each mistake, head to tail. The classes keep together, so the chain has two legs.
 * @type {(moment: Moment, view: View, from: Point, scale: number) => Shape[]}
 */
function chain(moment, view, from, scale) {
  const { run, focus, model, before, X } = moment;
  const { y } = run.points;
  const rows = rowsOf(run, focus).sort((a, b) => y[b] - y[a]);
  if (!before || rows.length > MOST_LINKS) return [];
  const eta = run.totals[(focus - 1) * y.length + rows[0]] - before.alphas[rows[0]];
  return rows.flatMap((i) => {
    const [tail, size] = [from, eta * y[i] * scale * view.scale];
    from = [tail[0] + size * X[2 * i], tail[1] - (model.d > 1 ? size * X[2 * i + 1] : 0)];
    const ink = { colour: colourOf(classOf(y[i])), width: view.em / 9 };
    return arrow(tail, from, {
      ...ink,
      meaning: moment.legend("link", { label: written(run.points, y[i]) }),
    });
  });
}

/**
 * The update as vector addition: the old w, and the step from its tip.
 * @type {Layer}
 */
export const update = {
  depth: 75,
  shown: true,
  technical: true,
  offered: ({ run }) => run.multiclass || !isViewed(run),
  shapes(moment, view, below) {
    const { run } = moment;
    if (run.multiclass) return pullsAndPushes(moment, view);
    const arrows = arrowsOf(moment, view);
    if (!arrows?.old) return [];
    const { start, old, after } = arrows;
    const links = run.online || run.solver ? [] : chain(moment, view, old, arrows.scale);
    if (!arrows.adds) return links;
    const { em } = view;
    const shapes = [
      ...links,
      ...arrow(start, old, { colour: "muted", opacity: 0.75, width: em / 8 }),
      ...arrow(old, after, { colour: "update", width: em / 6 }),
    ];
    // The arrow of w′ is drawn later, and the names keep clear of it too.
    const room = roomAtRest(moment, view, below, [
      ...shapes,
      ...arrow(start, after, { colour: "ink", width: 1 }),
    ]);
    if (!moment.stage.shows("arrow")) shapes.push(...scaleNote(moment, view, arrows.scale, room));
    const [dx, dy] = [after[0] - old[0], after[1] - old[1]];
    if (Math.hypot(dx, dy) <= 3 * em) return shapes;
    /** @type {Point} */
    const middle = [old[0] + dx / 2, old[1] + dy / 2];
    const side = Math.sign((middle[0] - start[0]) * dy - (middle[1] - start[1]) * dx) || 1;
    /** @type {Point} */
    const inside = [middle[0] - side * dy, middle[1] + side * dx];
    return [
      ...shapes,
      nameBeyond(moment.run.stepLabel, middle, inside, "update", em, room),
      nameBeyond("w", old, start, "muted", em, room),
    ];
  },
};
