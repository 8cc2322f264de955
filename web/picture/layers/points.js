/** @import { Layer } from "../composer.js" */
/** @import { Moment } from "../moment.js" */
/** @import { Shape } from "../shapes.js" */
/** @import { View } from "../view.js" */
import { pointShapes } from "../marks.js";
import { line } from "../shapes.js";

/**
 * A stream's points, the oldest first. The legend takes its marks from the newest.
 * @type {(moment: Moment, view: View, meanings: string[]) => Shape[]}
 */
function fading(moment, view, meanings) {
  const { X, points, radius } = moment;
  const rows = [...points.y.keys()].filter((i) => moment.strength(i));
  return [...new Set(rows.map((i) => moment.strength(i)))].flatMap((opacity) => {
    const alike = rows.filter((i) => moment.strength(i) === opacity);
    const some = {
      X: alike.flatMap((i) => [X[2 * i], X[2 * i + 1]]),
      y: alike.map((i) => points.y[i]),
    };
    const shapes = pointShapes(view, some, radius, opacity === 1 ? meanings : []);
    return shapes.map((shape) => ({ ...shape, opacity, rim: false }));
  });
}

/**
 * The training points; hollow, the held-out ones of a split; and the number line that they are on.
 * @type {Layer}
 */
export const points = {
  depth: 50,
  overlay: "once",
  dependsOn: ({ points, X, stage, arrived }) => [
    ...[X, arrived, points.X, points.y, points.heldOut],
    ...[String([points.classes, points.labels]), stage.show.language],
  ],
  shapes(moment, view) {
    const { points, run, radius, projection } = moment;
    const X = points === run.points ? moment.X : projection.place(points);
    const { classes, labels, heldOut, y } = points;
    const meanings = labels.map((label, k) =>
      classes[k] && classes[k] !== label
        ? moment.legend("class", { name: classes[k], label })
        : label,
    );
    const unseen = heldOut && { X: projection.place(heldOut), y: heldOut.y };
    const hollow = { rim: false, width: 1.5, meaning: moment.legend("held_out") };
    const axis = [view.area.left, view.y(0), view.area.right, view.y(0)];
    return [
      ...(projection.kind === "line" ? [line([axis], { colour: "muted", width: 1.5 })] : []),
      ...(moment.arrived < Infinity
        ? fading(moment, view, meanings)
        : pointShapes(view, { X, y }, radius, meanings)),
      ...(unseen ? pointShapes(view, unseen, radius).map((each) => ({ ...each, ...hollow })) : []),
    ];
  },
};
