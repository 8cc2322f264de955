// "Add to my deck": what a page's player shows, as a scene.

/** @import { Stage } from "../core/stage.js" */
/** @import { Player } from "../player.js" */
/** @import { Document, Table } from "./document.js" */
import { edgesOf } from "../core/viewpoint.js";
import { OPTIONAL, isOffered } from "../picture/plane.js";
import { withFile } from "./document.js";

/**
 * The panels of each layout, and those of the tabs whose names differ.
 * @type {Record<string, string[]>}
 */
const PANELS = {
  ...{ single: ["plane"], steps: ["plane", "steps"], sweep: ["plane", "sweep"] },
  ...{ words: ["text"], side: ["plane", "scoreboard"], overlay: ["overlay", "scoreboard"] },
  ...{ errors: ["curves"], losses: ["loss"], board: [], table: [] },
};

/**
 * The step, layers and zoom on screen, as the keys of a beat.
 * @param {Stage} stage
 */
export function viewOf(stage) {
  const [{ step, steps }, box] = [stage.timeline, stage.cameras.plane];
  const drawn = OPTIONAL.filter((layer) => stage.shows(layer.key) && isOffered(layer, stage));
  return {
    at: step && step === steps ? "end" : step,
    layers: drawn.map(({ key }) => key),
    zoom: box ? edgesOf(box) : [],
    ...{ cutoff: stage.cutoff, point: stage.point },
    ...(stage.why.key === "lift" && { turn: stage.why.turn.map(Math.round) }),
  };
}

/**
 * A run's address, at the value that its slider is on.
 * @type {(run: string, stage: Stage) => string}
 */
export function atSlider(run, { show: { sweep }, chosen }) {
  if (!sweep?.key || chosen === sweep.chosen) return run;
  const at = run.indexOf("?") + 1;
  const query = new URLSearchParams(run.slice(at));
  query.set(sweep.key, sweep.stops[chosen]);
  return run.slice(0, at) + query;
}

/**
 * Data that no link can hold goes into the deck as the files that `export/work.py` has made.
 * @type {(deck: Document, data: {stem: string, tables: string[], keys: Table}) => [Document, Table]}
 */
export function withData(deck, { stem, tables: [training, test], keys }) {
  const [larger, file] = withFile(deck, `${stem}.csv`, training);
  if (!test) return [larger, { file, ...keys }];
  const [largest, test_file] = withFile(larger, `held-out-${stem}.csv`, test);
  return [largest, { file, test_file, ...keys }];
}

/** @type {(player: Player) => Table | undefined} None for a plane with no run. */
export function sceneOf({ stage, root }) {
  const { show, runs, timeline } = stage;
  if (!PANELS[show.layout]) return;
  const tabs = [...root.querySelectorAll("[data-tab][aria-pressed=true]")].flatMap((tab) => {
    const name = tab.getAttribute("data-tab") ?? "";
    if (show.sweep) return name === "paths" ? name : [];
    return name === "curves" && stage.plain ? "loss" : (PANELS[name] ?? name);
  });
  const open = stage.why.key
    ? [stage.why.key]
    : tabs.includes("evaluation")
      ? ["evaluation"]
      : tabs;
  const [{ at, layers, zoom, turn, cutoff, point }, { name, settings, points, words }] = [
    viewOf(stage),
    stage.run,
  ];
  return {
    headline:
      runs.length > 1
        ? runs.map(({ name }) => name).join(" · ")
        : [name, !show.sweep && settings].filter(Boolean).join(", "),
    run: atSlider(show.link?.run ?? "", stage),
    ...(show.sweep && { vary: show.sweep.key }),
    panels: [
      ...PANELS[show.layout].filter((name) => name !== "sweep" || !tabs.includes("paths")),
      ...(words && runs.length === 1 ? ["axis"] : []),
      ...open,
      ...(points.classes[0] && runs.length === 1 && !words ? ["legend"] : []),
    ],
    ...(!words && { layers }),
    ...(open.includes("ask") && (words ? { sample: stage.asked.text } : { point })),
    ...(cutoff && { cutoff }),
    ...(open.includes("evaluation") && { counted: stage.counted }),
    ...(open.includes("word") && { word: stage.asked.word }),
    ...(zoom.length > 0 && { zoom }),
    ...(turn && { turn }),
    beat: [{ at, ...(timeline.phase > 0 && { phase: timeline.phase }) }],
  };
}
