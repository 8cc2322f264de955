/** @import { Layer } from "../composer.js" */
import { Room, cornersOf } from "../placing.js";
import { caption, ems, fill } from "../shapes.js";

/**
 * The w and b of a run that has ended, on a plate in the emptiest corner.
 * @type {Layer}
 */
export const result = {
  depth: 98,
  shown: true,
  technical: true,
  offered: (stage) => stage.runs.some((run) => run.resultLabel),
  shapes({ stage, run, sketching }, view, below) {
    const [text, { area, em }] = [run.resultLabel, view];
    if (!text || !stage.hasEnded(run) || sketching) return [];
    const size = Math.min(0.9 * em, (view.width - em) / ems(text));
    if (size < 0.5 * em) return [];
    const [room, spots] = [
      new Room(view, below),
      [1, 2.5].flatMap((far) => cornersOf(view, far * size)),
    ];
    const across = Math.min(0.47 * ems(text) * size, view.width / 2);
    const [x, y] = room.find(text, 1.1 * size, spots)?.at ?? [area.left + across, area.top + size];
    const [left, right, top, bottom] = [x - across, x + across, y - 0.7 * size, y + 0.7 * size];
    const plate = [left, top, right, top, right, bottom, left, bottom];
    return [
      fill([plate], { colour: "paper", opacity: 0.8 }),
      { ...caption(text, [x, y], "ink", size), room: 2 * across },
    ];
  },
};
