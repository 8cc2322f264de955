// A deck as the browser holds it: the tables of its TOML. Nothing here changes one in place.

/** @typedef {Record<string, any>} Table */
/**
 * `files` gives the content of each name. Every scene has an id, and nearly always beats.
 * @typedef {{title?: any, credit?: any, style?: string, scene: Table[], files: Record<string, string>}} Document
 */

export const MINE = "mine";
/** @type {Document} */
export const EMPTY = { scene: [], files: {} };

/** @type {(value: unknown) => value is Table} */
const isTable = (value) => !!value && typeof value === "object" && !Array.isArray(value);

/** @type {(scene: Table) => Table[]} */
export const beatsOf = ({ beat }) => (Array.isArray(beat) && beat.every(isTable) ? beat : []);

/**
 * A value that may be given for each language.
 * @type {(value: any, language: string) => any}
 */
export function inLanguage(value, language) {
  if (Array.isArray(value)) return value.map((item) => inLanguage(item, language));
  return isTable(value) ? (value[language] ?? value.en ?? Object.values(value)[0]) : value;
}

/**
 * With one key set, or left out if it is `undefined`. A text's other languages stay.
 * @type {<T extends Table>(table: T, key: string, value: unknown, language?: string) => T}
 */
export function withKey(table, key, value, language) {
  const { [key]: old, ...rest } = table;
  const whole = language && isTable(old) ? { ...old, [language]: value ?? "" } : value;
  return /** @type {any} */ (whole === undefined ? rest : { ...table, [key]: whole });
}

/** @type {<T>(list: T[], from: number, to: number) => T[]} */
export const moved = (list, from, to) => list.toSpliced(from, 1).toSpliced(to, 0, list[from]);

/**
 * The files that these scenes name.
 * @type {(scenes: Table[], files: Record<string, string>) => Record<string, string>}
 */
export function filesOf(scenes, files) {
  const values = scenes
    .flatMap((scene) => [scene, ...beatsOf(scene)])
    .flatMap((t) => [t.file, t.test_file, t.image]);
  const names = new Set(values.flatMap((value) => (isTable(value) ? Object.values(value) : value)));
  return Object.fromEntries(Object.entries(files).filter(([name]) => names.has(name)));
}

/**
 * The name itself if it is free, or else with a number before its ending.
 * @type {(name: string, isTaken: (name: string) => boolean) => string}
 */
function unused(name, isTaken) {
  const [, stem, ending = ""] = name.match(/^(.*?)(?:-\d+)?(\.\w+)?$/s) ?? [];
  for (let k = 2; isTaken(name); k++) name = `${stem}-${k}${ending}`;
  return name;
}

/**
 * With these scenes put in at a place, each under an id of its own.
 * @type {(deck: Document, scenes: Table[], at?: number) => Document}
 */
export function withScenes(deck, scenes, at = deck.scene.length) {
  const ids = new Set(deck.scene.map(({ id }) => id.toLowerCase()));
  const named = scenes.map((scene) => {
    const id = unused(String(scene.id ?? "") || "scene-1", (each) => ids.has(each.toLowerCase()));
    ids.add(id.toLowerCase());
    return { ...scene, id };
  });
  return { ...deck, scene: deck.scene.toSpliced(at, 0, ...named) };
}

/**
 * With a file, and the name that it got.
 * @type {(deck: Document, name: string, content: string) => [Document, string]}
 */
export function withFile(deck, name, content) {
  const { files } = deck;
  const own = unused(name, (each) => Object.hasOwn(files, each) && files[each] !== content);
  return [{ ...deck, files: { ...files, [own]: content } }, own];
}

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Beats carry their settings on to the next. This puts them in another order, or leaves some
 * out, and each still shows what it did. `start` is what holds before the first.
 * @type {(beats: Table[], order: number[], start: Table) => Table[]}
 */
export function rearranged(beats, order, start) {
  /** @type {(state: Table, beat: Table) => Table} */
  const after = (state, beat) => ({ ...state, ...beat, at: beat.then ?? beat.at ?? state.at });
  let state = start;
  const wanted = beats.map((beat) => {
    const shown = { ...state, ...beat };
    state = after(state, beat);
    return shown;
  });
  state = start;
  return order.map((k) => {
    const differing = Object.keys(start).filter((key) => !same(state[key], wanted[k][key]));
    const beat = {
      ...Object.fromEntries(differing.map((key) => [key, wanted[k][key]])),
      ...beats[k],
    };
    state = after(state, beat);
    return beat;
  });
}
