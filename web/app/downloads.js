// A piece of work as the file that its kind is usually kept in.

/** @import { Entry } from "../work/store.js" */
/** @import { Lab } from "./lab.js" */
/** @import { OwnData } from "./server.js" */
import { fileOf } from "../coding/kept-code.js";
import { MINE } from "../deck/document.js";
import { ask, reasonOf } from "../deck/server.js";
import { historyIn } from "../deck/store.js";
import { randomName, workStore } from "../work/store.js";

/** @typedef {{name: string, content: BlobPart}} File */

/** @type {Record<string, {kind: string, ending: string}>} */
const ORDERS = {
  points: { kind: "experiment", ending: "json" },
  homework: { kind: "experiment", ending: "json" },
  texts: { kind: "texts", ending: "zip" },
};

/** @type {(contents: Record<string, string | Blob>) => OwnData} */
function ownData(contents) {
  const names = Object.fromEntries(Object.keys(contents).map((slot) => [slot, randomName(16)]));
  const unsent = Object.fromEntries(
    Object.keys(contents).map((slot) => [names[slot], contents[slot]]),
  );
  return { names, unsent, contentOf: async (slot) => contents[slot] };
}

/** @type {(lab: Lab, entry: Entry, name: string) => Promise<File | undefined>} */
export async function fileOfPiece(lab, { id, kind, page, link }, name) {
  const parts = (await workStore().read(id))?.parts;
  const stem = name.replace(/\.\w{2,4}$/, "").replace(/[\\/:*?"<>|]/g, "-");
  if (!parts) return;
  if (kind in ORDERS) {
    const query = new URLSearchParams(link);
    query.delete("points"); // The piece has them.
    const subject = { page, link: String(query), own: ownData({ [kind]: parts.main }) };
    const file = await lab.fileOf(ORDERS[kind], subject);
    return file && { name: `${stem}.${ORDERS[kind].ending}`, content: file.content };
  }
  if (kind === "deck") {
    const { states, at } = historyIn(parts);
    const made = ask(MINE, "toml", { lang: lab.language }, states[at]).then((reply) =>
      reply.blob(),
    );
    const stage = { text: (/** @type {string} */ key) => lab.words.player[key] };
    const content = await made.catch((error) => lab.frame.tell(reasonOf(stage, error), "error"));
    return content ? { name: `${stem}.toml`, content } : undefined;
  }
  if (kind === "code") return { name: `${stem}.py`, content: fileOf(JSON.parse(parts.main)) };
  if (kind !== "marks") return { name: `${stem}.json`, content: parts.main };
  const all = Object.values(parts).map((text) => JSON.parse(text));
  const decisions = all.flatMap((each) => each.decisions);
  return { name: "decisions.json", content: JSON.stringify({ ...all[0], decisions }, null, 1) };
}

/** @type {(lab: Lab, pieces: [Entry, string][]) => Promise<File | undefined>} */
export async function archiveOf(lab, pieces) {
  /** @type {Record<string, Blob>} */
  const files = {};
  for (const [entry, name] of pieces.filter(([{ count }]) => count > 0)) {
    const file = await fileOfPiece(lab, entry, name);
    if (!file) return; // Its reason is on screen, and an archive with a gap would pass for whole.
    files[file.name in files ? `${entry.id}-${file.name}` : file.name] = new Blob([file.content]);
  }
  return lab.fileOf(
    { kind: "archive", ending: "zip" },
    { page: "work", link: "", own: ownData(files) },
  );
}
