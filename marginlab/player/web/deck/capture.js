// "Add to my deck": what a page's player shows, as a scene.

/** @import { Stage } from "../core/stage.js" */
/** @import { Player } from "../player.js" */
/** @import { Document, Table } from "./document.js" */
import { fill } from "../core/format.js";
import { stringsOf } from "../core/lexicon.js";
import { group, part } from "../core/part.js";
import { featuresOf } from "../core/points.js";
import { prefer } from "../core/preferences.js";
import { icon } from "../parts/icons.js";
import { OPTIONAL, isOffered } from "../picture/plane.js";
import { same, withFile, withScenes } from "./document.js";
import { ownStore } from "./store.js";

const PATIENCE_MS = 5000;
/**
 * The panels of each layout, and those of the tabs whose names differ.
 * @type {Record<string, string[]>}
 */
const PANELS = {
  ...{ single: ["plane"], steps: ["plane", "steps"], sweep: ["plane", "sweep"] },
  ...{ words: ["text"], side: ["plane", "scoreboard"], overlay: ["overlay", "scoreboard"] },
  ...{ errors: ["curves"], losses: ["loss"], board: [], table: [], against: [], over: ["curves"] },
};

/**
 * The step, layers and zoom on screen, as the keys of a beat.
 * @param {Stage} stage
 */
export function viewOf(stage) {
  const [{ step, steps }, box] = [stage.timeline, stage.cameras.plane];
  const drawn = OPTIONAL.filter((layer) => stage.shows(layer.key) && isOffered(layer, stage));
  const digits = box ? Math.max(0, 3 - Math.floor(Math.log10(box.width))) : 0;
  const edges =
    box && [-1, 1].map((side) => [box.x + (side * box.width) / 2, box.y + (side * box.height) / 2]);
  const zoom = edges ? [0, 1].flatMap((axis) => edges.map((edge) => edge[axis])) : [];
  return {
    at: step && step === steps ? "end" : step,
    layers: drawn.map(({ key }) => key),
    zoom: zoom.map((edge) => Number(edge.toFixed(Math.min(digits, 100)))),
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
 * With a file to train on and, if there is a second table, one to test on; and their keys.
 * @type {(deck: Document, stem: string, training: string, test: string | null) => [Document, Table]}
 */
function withFiles(deck, stem, training, test) {
  const [larger, file] = withFile(deck, `${stem}.csv`, training);
  if (!test) return [larger, { file }];
  const [largest, test_file] = withFile(larger, `held-out-${stem}.csv`, test);
  return [largest, { file, test_file }];
}

/** @param {{texts: Parameters<typeof stringsOf>[0], y: ArrayLike<number>}} part */
function textsCsv({ texts, y }) {
  const rows = stringsOf(texts).map((text, i) => `${y[i]},"${text.replaceAll('"', '""')}"\n`);
  return `label,text\n${rows.join("")}`;
}

/**
 * Points that no link can hold go into the deck as files, split as they are on screen.
 * @type {(deck: Document, stage: Stage) => [Document, Table]}
 */
function withPoints(deck, { show, run: { points, words } }) {
  if (show.link?.whole) return [deck, {}];
  const { axes, classes, heldOut } = points;
  if (words) {
    const test = words.heldOut && textsCsv(words.heldOut);
    const [larger, files] = withFiles(deck, "texts", textsCsv(words.training), test);
    const query = new URLSearchParams(show.link?.run);
    query.delete("hold_out");
    query.set("tokens", words.tokens);
    return [larger, { ...files, classes, run: String(query) }];
  }
  const columns = axes.map((_, j) => `x${j + 1}`);
  /** @param {typeof points} part */
  const csv = (part) =>
    `${columns},y\n${Array.from(part.y, (y, i) => `${featuresOf(part, i)},${y}\n`).join("")}`;
  const test = heldOut && csv({ ...points, ...heldOut });
  const [larger, files] = withFiles(deck, "points", csv(points), test);
  return [larger, { ...files, label: "y", columns, axes, classes }];
}

/** @type {(player: Player) => Table} */
function sceneOf({ stage, root }) {
  const { show, runs, timeline } = stage;
  const tabs = [...root.querySelectorAll("[data-tab][aria-pressed=true]")].flatMap((tab) => {
    const name = tab.getAttribute("data-tab") ?? "";
    return name === "curves" && stage.plain ? "loss" : (PANELS[name] ?? name);
  });
  const open = stage.why.key ? [stage.why.key] : tabs;
  const [{ at, layers, zoom, turn }, { name, settings, points, words }] = [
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
      ...PANELS[show.layout],
      ...open,
      ...(points.classes[0] && runs.length === 1 && !words ? ["legend"] : []),
    ],
    ...(!words && { layers }),
    ...(open.includes("ask") && { sample: stage.asked.text }),
    ...(open.includes("word") && { word: stage.asked.word }),
    ...(zoom.length > 0 && { zoom }),
    ...(turn && { turn }),
    beat: [{ at, ...(timeline.phase > 0 && { phase: timeline.phase }) }],
  };
}

/** The sidebar's button, and under it what became of the last press. */
export class Capture {
  /** @type {Record<string, string>} */
  #words = {};
  #said = "";
  #busy = false;
  #player;

  /** @param {() => Player | undefined} player The one on screen. */
  constructor(player) {
    this.#player = player;
    const add = { type: "button", onclick: () => this.#add(), title: () => this.#words.help };
    const open = { href: "deck", "data-page": "deck", hidden: () => !this.#said };
    this.whole = group(
      "ml-switch ml-capture",
      part("button", { ...add, "data-action": "capture" }, icon("add"), () => this.#words.add),
      part(
        "p",
        { role: "status" },
        () => this.#said,
        " ",
        part("a", open, () => this.#words.open),
      ),
    );
  }

  /** @param {Record<string, string>} words */
  show(words) {
    if (!this.whole.element.isConnected || words.add !== this.#words.add) this.#said = "";
    this.#words = words;
    this.whole.paint(false);
  }

  async #add() {
    if (this.#busy) return;
    this.#busy = true;
    const [store, deadline] = [ownStore(), performance.now() + PATIENCE_MS];
    await store.load();
    // A change that was just made is part of what the teacher means.
    while (this.#player()?.stage.awaiting && performance.now() < deadline) {
      await new Promise((done) => setTimeout(done, 50));
    }
    this.#said = this.#outcome(this.#player());
    this.#busy = false;
    this.whole.paint(false);
    this.whole.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Player | undefined} player */
  #outcome(player) {
    const [store, words] = [ownStore(), this.#words];
    if (!player || !PANELS[player.stage.show.layout]) return words.nothing;
    if (player.stage.awaiting) return words.waiting;
    const [deck, points] = withPoints(store.deck, player.stage);
    const [scene, number] = [{ ...sceneOf(player), ...points }, deck.scene.length];
    const last = deck.scene.at(-1);
    if (last && same({ ...scene, id: last.id }, last)) return fill(words.already, { number });
    if (number >= Number(words.limit)) return fill(words.full, { number });
    store.change(withScenes(deck, [scene]));
    prefer("teaching", true);
    prefer("last_scene", store.deck.scene[number].id);
    return fill(store.kept ? words.added : words.unkept, { number: number + 1 });
  }
}
