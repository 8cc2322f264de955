// Keeps the presenter's decks and their files alike. `pages/site/folder_routes.py` is the other end.

/** @import { Entry } from "../work/store.js" */
import { Refusal, backend } from "../core/backend.js";
import { workStore } from "../work/store.js";
import { withScenes } from "./document.js";
import { historyIn, ownStore, partsOfHistory } from "./store.js";

const PAUSE_MS = 300;
const RETRY_MS = 3000;

/** Where the files are; empty without the key. `problem` is why the last one could not be written. */
export const folder = { path: "", problem: "" };
let queue = Promise.resolve();
let timer = 0;

/** @type {(method: string, query?: Record<string, string>, body?: object) => Promise<any>} */
async function ask(method, query = {}, body = undefined) {
  const path = `folder?${new URLSearchParams(query)}`;
  const reply = await backend.fetch(path, { method, body: body && JSON.stringify(body) });
  if (reply.ok) return reply.json();
  throw reply.status < 500 ? new Refusal((await reply.text()) || reply.statusText) : new Error();
}

/** @param {Entry} entry */
const isFiled = ({ file, revision }) => file?.revision === revision;

/** @param {string} id Of a deck. Its file takes a new name when its title has changed. */
async function write(id) {
  const found = await workStore().read(id);
  if (!found?.entry.count) return;
  const [{ entry, parts }, today] = [found, new Date().toISOString().slice(0, 10)];
  const { states, at } = historyIn(parts);
  const { name = "", stamp = "", title = entry.name } = entry.file ?? {};
  const query = {
    name,
    stamp,
    title: entry.name || `deck ${today}`,
    ...(title !== entry.name && { rename: "1" }),
  };
  const file = await ask("PUT", query, states[at]);
  await workStore().update(id, { file: { ...file, revision: entry.revision, title: entry.name } });
}

/**
 * @param {string} name
 * @param {Entry} [entry] The piece that stands for this file, if there is one.
 */
async function read(name, entry) {
  const { deck, ...file } = await ask("GET", { name });
  const history = { states: [withScenes({ ...deck, scene: [] }, deck.scene)], at: 0 };
  const { parts, about } = partsOfHistory(history, new Map());
  const base = entry && (await workStore().read(entry.id));
  const known = base && { revision: entry.revision, parts: base.parts };
  const { id, revision } = await workStore().write(
    { ...about, id: entry?.id ?? `file-${name}` },
    parts,
    known,
  );
  await workStore().update(id, { file: { ...file, revision, title: about.name } });
}

/** A deck whose file has gone stays in the browser, and is filed again when it is next edited. */
async function compare() {
  const store = workStore();
  await store.ready;
  /** @type {{folder: string, decks: NonNullable<Entry["file"]>[]}} */
  const { folder: path, decks } = await ask("GET");
  folder.path = path;
  const known = new Set(store.ofKind("deck").map(({ file }) => file?.name));
  for (const entry of store.ofKind("deck")) {
    const file = decks.find(({ name }) => name === entry.file?.name);
    if (!isFiled(entry)) await write(entry.id);
    else if (file && file.stamp !== entry.file?.stamp) await read(file.name, entry).catch(() => {});
    else if (file?.shared !== entry.file?.shared && entry.file?.name) {
      const gone = { name: "", stamp: "", shared: false };
      await store.update(entry.id, {
        file: { ...entry.file, ...(file ?? gone), revision: entry.revision },
      });
    }
  }
  // A file that is no deck is left alone.
  for (const { name } of decks) if (!known.has(name)) await read(name).catch(() => {});
}

/**
 * One thing at a time, since each names the version of the file that the last one left.
 * @param {() => Promise<unknown>} work
 */
function inTurn(work) {
  return (queue = queue.then(async () => {
    try {
      await work();
      folder.problem = "";
    } catch (error) {
      if (error instanceof Refusal) folder.problem = error.message;
      else compareSoon(RETRY_MS);
    }
    workStore().dispatchEvent(new Event("change"));
  }));
}

/** @param {number} delay */
function compareSoon(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(compare), delay);
}

/**
 * A browser that has given up the key gives up its copies too, since they hold the notes.
 * @param {boolean} isPresenter
 */
export async function followFolder(isPresenter) {
  const store = workStore();
  if (isPresenter) {
    ownStore().addEventListener("saved", () => compareSoon(PAUSE_MS));
    addEventListener("focus", () => compareSoon(0));
    return inTurn(compare);
  }
  const copies = store.ofKind("deck").filter((entry) => isFiled(entry) && entry.file?.name);
  if (copies.length) await store.remove(copies.map(({ id }) => id));
}

/** @param {string} id */
export const renameFile = (id) => folder.path && inTurn(() => write(id));

/** @type {(entry: Entry, shared: boolean) => Promise<void>} */
export const shareFile = ({ file }, shared) =>
  inTurn(() => ask("PATCH", { name: file?.name ?? "", shared: String(shared) }).then(compare));

/** @param {Entry} entry */
export const discardFile = ({ id, file }) =>
  inTurn(async () => {
    await ask("DELETE", { name: file?.name ?? "" });
    await workStore().remove([id]);
  });
