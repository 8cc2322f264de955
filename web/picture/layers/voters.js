/** @import { Layer } from "../composer.js" */
import { count } from "../../core/format.js";
import { Room, samplesOf } from "../placing.js";
import { halfPlane } from "../regions.js";
import { caption, line } from "../shapes.js";

const MOST_LINES = 60;
const MOST_NAMED = 4;

/**
 * The lines of a voted perceptron, heavier for more votes. The strongest say how many they have.
 * @type {Layer}
 */
export const voters = {
  depth: 66,
  shown: true,
  otherLines: true,
  offered: (stage) => stage.runs.some((run) => run.keeps === "votes"),
  shapes(moment, view, below) {
    const { model, projection, stage } = moment;
    const strongest = [...model.voters].sort((a, b) => b.votes - a.votes).slice(0, MOST_LINES);
    const meaning = moment.legend(model.voters.length > MOST_LINES ? "strongest" : "voters", {
      count: String(MOST_LINES),
    });
    const lines = strongest.map(({ w, votes }) => {
      const share = Math.sqrt(votes / strongest[0].votes);
      const ink = { colour: "accent", opacity: 0.12 + 0.5 * share, width: 0.8 + 1.7 * share };
      return line(halfPlane(view, projection.flat(w)).edge, { ...ink, meaning });
    });
    if (!lines.length || !moment.solo || !model.step) return lines;
    const [room, size] = [new Room(view), 0.85 * view.em];
    if (moment.labelled) below.forEach(({ shapes }) => shapes.forEach((each) => room.take(each)));
    const names = lines.slice(0, MOST_NAMED).flatMap(({ paths }, k) => {
      const { votes } = strongest[k];
      const text = stage.text(votes > 1 ? "label.votes" : "label.vote", { count: count(votes) });
      const spots = samplesOf(paths, view).map(({ at }) => ({ at, angle: 0, gap: 0 }));
      const found = room.find(text, size, spots);
      const name = found && caption(text, found.at, "accent", size);
      if (name) room.take(name);
      return name ?? [];
    });
    return [...lines, ...names];
  },
};
