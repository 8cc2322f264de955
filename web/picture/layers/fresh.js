/** @import { Layer } from "../composer.js" */
/** @import { SceneRun } from "../../core/types.js" */
import { pointShapes } from "../marks.js";

/**
 * Held-out points, small, where a lecture's run brings them.
 * @type {Layer}
 */
export const fresh = {
  depth: 95,
  shown: false,
  offered: (stage) => stage.runs.some((run) => "fresh" in run),
  shapes({ run, projection }, view) {
    const { fresh } = /** @type {SceneRun} */ (run);
    return fresh
      ? pointShapes(
          view,
          { ...fresh, X: projection.place(fresh) },
          view.width < 16 * view.em ? 1.2 : 2,
        )
      : [];
  },
};
