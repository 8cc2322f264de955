// Brings what an earlier release stored into the one store.

/** @import { Document } from "../deck/document.js" */
import { partsOfHistory } from "../deck/store.js";
import { APP_PATH, done, workStore } from "./store.js";

const OLD_DECK = `marginlab:${APP_PATH}:deck`;
const OLD_WORK = `marginlab:${APP_PATH}:work:`;

/** The texts of this tab's work, by name. Python reads them. */
export function oldWork() {
  try {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(OLD_WORK));
    return Object.fromEntries(keys.map((key) => [key.slice(OLD_WORK.length), sessionStorage[key]]));
  } catch {
    return {};
  }
}

export function forgetOldWork() {
  for (const name in oldWork()) sessionStorage.removeItem(OLD_WORK + name);
}

/** @returns {Promise<Map<string, any> | undefined>} */
async function oldDeckRecords() {
  const request = indexedDB.open(OLD_DECK);
  request.onupgradeneeded = () => request.transaction?.abort(); // There is none, so none is made.
  const database = await done(request);
  const table = database.transaction("records").objectStore("records");
  const [keys, values] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
  database.close();
  return new Map(keys.map((key, k) => [String(key), values[k]]));
}

/** @type {(deck: Document, next: Document) => boolean} */
function isReplacedBy(deck, next) {
  const scenes = new Set(next.scene.map((scene) => JSON.stringify(scene)));
  const lost = deck.scene.filter((scene) => !scenes.has(JSON.stringify(scene))).length;
  return (
    lost > 1 || (lost === 1 && (!next.scene.length || String(deck.title) !== String(next.title)))
  );
}

/** A deck that only Undo or Redo could reach becomes one of its own. */
export async function migrateDeck() {
  const records = await oldDeckRecords().catch(() => undefined);
  /** @type {{states: Document[], at: number}} */
  const { states = [], at = 0 } = records?.get("history") ?? {};
  const whole = states.map((deck) => {
    const files = Object.entries(deck.files).map(([name, key]) => [name, records?.get(key) ?? ""]);
    return { ...deck, files: Object.fromEntries(files) };
  });
  const store = workStore();
  await store.ready;
  const isLast = (/** @type {number} */ k) =>
    whole[k + 1]
      ? isReplacedBy(whole[k], whole[k + 1])
      : k > at && isReplacedBy(whole[k], whole[at]);
  for (const k of [...[...whole.keys()].filter((k) => k !== at && isLast(k)), at]) {
    const [deck, id] = [whole[k], `old-${k}`];
    if (!deck?.scene.length || store.entry(id)) continue;
    const history = k === at ? { states: whole, at } : { states: [deck], at: 0 };
    const { parts, about } = partsOfHistory(history, new Map());
    await store.write({ ...about, id }, parts, "merge");
  }
  if (records && !store.unkept.size) indexedDB.deleteDatabase(OLD_DECK);
}
