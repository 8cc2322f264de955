// From the preview back to the script: its step, layers, zoom and slider as a beat.

/** @import { Table } from "../deck/document.js" */
/** @import { Editor } from "./editor.js" */
import { linkNumber } from "../core/format.js";
import { USUAL_TURN } from "../core/why.js";
import { atSlider, viewOf } from "../deck/capture.js";
import { same } from "../deck/document.js";
import { usualLayers } from "../lecture/miniature.js";

const LARGEST = 1e99; // that a deck can hold; it stands for a slider's ∞

/**
 * How the preview differs from the beat that it began as, in the keys of a beat.
 * @type {(editor: Editor) => Table}
 */
export function strayed(editor) {
  const { stage, beat } = editor;
  if (!stage.run || editor.feed?.missing.some(({ id }) => id === editor.scene.id)) return {};
  const [view, { run }, { step, steps }] = [viewOf(stage), editor.settings(), stage.timeline];
  const { sweep } = stage.show;
  // Where the script moves the slider, it names a value, and the run stays as it is.
  const isScripted = !!sweep && (beat.stop !== null || !sweep.key);
  const slid = typeof run === "string" && !isScripted ? atSlider(run, stage) : run;
  const isSlid = isScripted && stage.chosen !== (beat.stop ?? sweep.chosen);
  const turn = (beat.turn.length ? beat.turn : USUAL_TURN).map(Math.round);
  const switched = (/** @type {string} */ key) =>
    stage.shows(key) !== (beat.layers ?? usualLayers()).includes(key);
  return {
    ...(step !== Math.min(beat.step, steps) && { at: view.at }),
    ...(Object.keys(stage.layers).some(switched) && { layers: view.layers }),
    ...(!same(stage.cameras.plane ?? null, beat.zoom) && { zoom: view.zoom }),
    ...(view.turn && !same(view.turn, turn) && { turn: view.turn }),
    ...(view.cutoff !== beat.cutoff && { cutoff: view.cutoff }),
    ...(!same(view.point, beat.point) && { point: view.point }),
    ...(slid !== run && { run: slid }),
    ...(isSlid && { value: Math.min(linkNumber(sweep.stops[stage.chosen]), LARGEST) }),
  };
}

/**
 * The preview's step, layers, zoom and slider become those of the beat.
 * @param {Editor} editor
 */
export function keepView(editor) {
  const [{ at, ...rest }, own] = [strayed(editor), editor.beats[editor.selected] ?? {}];
  const key = own.ask ? "ask" : editor.beat.answer === undefined ? "at" : "then";
  const { step } = editor.stage.timeline;
  const value = own.ask ? Math.max(1, step + Number(editor.beat.answer === undefined)) : at;
  editor.leave(editor.slider, undefined);
  editor.replace(editor.withBeat({ ...rest, ...(at !== undefined && { [key]: value }) }));
}

/**
 * After the selected one, showing what the preview shows. The later ones stay as they were.
 * @param {Editor} editor
 */
export function addBeat(editor) {
  const [{ beats, selected, stage }, { limits }] = [editor, editor.editing];
  if (beats.length >= limits.beats) return;
  const now = editor.settings();
  const isShown = stage.run && editor.beat.beat === selected;
  const beat = isShown ? { at: viewOf(stage).at, ...strayed(editor) } : {};
  const next = beats[selected + 1];
  const restored = Object.fromEntries(Object.keys(beat).map((key) => [key, now[key]]));
  const later = next ? [{ ...restored, ...next }, ...beats.slice(selected + 2)] : [];
  editor.leave(editor.slider, undefined);
  editor.aim(editor.table.id, Math.min(selected + 1, beats.length));
  editor.replace({ ...editor.table, beat: [...beats.slice(0, selected + 1), beat, ...later] });
  editor.focusOn(".ml-beat[aria-current=true] textarea");
}
