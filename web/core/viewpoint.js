// How a show is looked at, to and from the keys of an address. `views/viewpoint.py` reads them too.

/** @import { Stage } from "./stage.js" */
/** @import { Box, Viewpoint } from "./types.js" */
import { OPTIONAL, isOffered } from "../picture/plane.js";
import { USUAL_TURN } from "./why.js";

/**
 * Left, right, bottom and top, to a ten-thousandth of the width.
 * @param {Box} box
 */
export function edgesOf({ x, y, width, height }) {
  const digits = Math.min(100, Math.max(0, 4 - Math.floor(Math.log10(Math.min(width, height)))));
  const edges = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  return edges.map((edge) => Number(edge.toFixed(digits)));
}

/**
 * What differs from how the show opens by itself.
 * @param {Stage} stage
 * @param {boolean} [isExact] Whether to name also the layers that a newcomer is spared.
 * @returns {Viewpoint}
 */
export function viewpointOf(stage, isExact = false) {
  const { timeline, why, cameras, show } = stage;
  const switched = OPTIONAL.filter((layer) => isOffered(layer, stage)).filter(
    ({ key }) => stage.shows(key) !== stage.usuallyShows(key, stage.plain && !isExact),
  );
  const turn = why.turn.map(Math.round);
  return {
    ...((timeline.step > 0 || show.sweep || isExact) && { step: timeline.step }),
    ...(timeline.step > 0 &&
      timeline.step === timeline.steps &&
      !timeline.isOver && { move: true }),
    layers: Object.fromEntries(switched.map(({ key }) => [key, stage.shows(key)])),
    zoom: cameras.plane,
    panel: stage.openPanels,
    why: why.key,
    ...(stage.cutoff && { cutoff: stage.cutoff }),
    ...(stage.isOpen("evaluation") && stage.counted !== "held_out" && { counted: stage.counted }),
    ...(stage.isOpen("ask") && stage.point.length && { ask: stage.point }),
    turn: why.key === "lift" && String(turn) !== String(USUAL_TURN) ? turn : [],
  };
}

/**
 * @param {Viewpoint} view
 * @param {string} [link] The other keys.
 */
export function queryOf(
  { step, move, layers = {}, zoom, panel, why, turn, scene, beat, cutoff, counted, ask },
  link = "",
) {
  const query = new URLSearchParams(link);
  const keys = {
    scene,
    beat: beat && beat > 1 ? beat : "",
    why,
    step,
    move: move ? 1 : "",
    layers: Object.entries(layers)
      .map(([name, isShown]) => (isShown ? name : `-${name}`))
      .join("."),
    zoom: zoom ? edgesOf(zoom).join("_") : "",
    turn: turn?.join("_"),
    panel: panel?.join("."),
    cutoff: cutoff || "",
    counted,
    ask: ask?.join("_"),
  };
  for (const [key, value] of Object.entries(keys)) {
    if (value || value === 0) query.set(key, String(value));
  }
  return String(query);
}

/**
 * Only an offline page reads a view for itself, as it has no Python. What is unreadable is left out.
 * @param {string} text
 * @returns {Viewpoint}
 */
export function viewpointIn(text) {
  const query = new URLSearchParams(text);
  const list = (/** @type {string} */ key, mark = ".") => query.get(key)?.split(mark) ?? [];
  /** @type {(key: string, count: number) => number[] | undefined} */
  function numbers(key, count) {
    const found = list(key, "_").map(parseFloat);
    return found.length === count && found.every(Number.isFinite) ? found : undefined;
  }
  const [left, right, bottom, top] = numbers("zoom", 4) ?? [];
  const [width, height] = [right - left, top - bottom];
  const layers = list("layers").map((name) => [name.replace(/^-/, ""), name[0] !== "-"]);
  const view = {
    ...{ scene: query.get("scene") ?? undefined, beat: numbers("beat", 1)?.map(Math.round)[0] },
    ...{ step: numbers("step", 1)?.[0], move: query.has("move") || undefined },
    ...{ why: query.get("why") ?? undefined, turn: numbers("turn", 2) },
    ...{ cutoff: numbers("cutoff", 1)?.[0], counted: query.get("counted") ?? undefined },
    ask: numbers("ask", list("ask", "_").length || 1),
    layers: layers.length ? Object.fromEntries(layers) : undefined,
    panel: query.has("panel") ? list("panel") : undefined,
    zoom:
      width > 0 && height > 0
        ? { x: left + width / 2, y: bottom + height / 2, width, height }
        : undefined,
  };
  return Object.fromEntries(Object.entries(view).filter(([, value]) => value !== undefined));
}
