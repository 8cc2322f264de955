/** @import { Layer } from "../composer.js" */
import { caption, ems } from "../shapes.js";

/**
 * The w and b of a run that has ended.
 * @type {Layer}
 */
export const result = {
  depth: 98,
  shown: true,
  technical: true,
  offered: (stage) => stage.runs.some((run) => run.resultLabel),
  shapes({ stage, run, sketching }, { area, width, em }) {
    if (!run.resultLabel || !stage.hasEnded(run) || sketching) return [];
    const size = Math.min(0.9 * em, (width - em) / ems(run.resultLabel));
    const at = caption(run.resultLabel, [area.left + width / 2, area.top + em], "ink", size);
    return size < 0.5 * em ? [] : [{ ...at, room: size * ems(run.resultLabel) }];
  },
};
