/** @import { Layer } from "../composer.js" */
import { Model } from "../../core/model.js";
import { Levels } from "../levels.js";
import { line } from "../shapes.js";

/**
 * The boundary at every stop of a sweep's slider.
 * @type {Layer}
 */
export const sweep = {
  depth: 25,
  shown: true,
  offered: (stage) => stage.show.sweep,
  otherLines: true,
  dependsOn: ({ stage }) =>
    stage.show.sweep
      ? [
          stage.show.runs,
          stage.sweptStep,
          stage.timeline.playing,
          stage.why.key,
          String(stage.run.units?.mean),
        ]
      : [null],
  shapes(moment, view) {
    const { show, sweptStep, timeline } = moment.stage;
    // Thirty curved boundaries take too long to draw in every frame of a playback.
    // And they would bury a why picture, or a point's track.
    if (moment.stage.why.key || moment.run.dragged) return [];
    if (!show.sweep || (!moment.model.w && timeline.playing)) return [];
    // Beside a fan, thin grey lines are taken.
    const colour = moment.run.gaussian ? "run3" : "ink";
    // A run that was standardised in another way has its boundary in other coordinates.
    const alike = show.runs.filter(
      (run) => String(run.units?.mean) === String(moment.run.units?.mean),
    );
    const paths = alike.flatMap(
      (run) => new Levels(new Model(run, Math.min(sweptStep, run.steps)), view).boundary,
    );
    // Lines that coincide would add up to a dark one, which looks as if it meant something.
    const distinct = new Map(paths.map((path) => [String(Array.from(path, Math.round)), path]));
    return [
      line([...distinct.values()], { colour, opacity: 0.15, meaning: moment.legend("sweep") }),
    ];
  },
};
