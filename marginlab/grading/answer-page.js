// The students' answer page: it shows the problems of one ID, keeps what is typed, and saves a file.

/** @typedef {{code: string, givens: string[]}} Sheet */
/** @typedef {Record<string, Record<string, string>[]>} Answers By rule, step and box. */

const byId = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {{format: string, version: number, salt: string, words: Record<string, string>, sheets: Record<string, Sheet>}} */
const { format, version, salt, words, sheets } = JSON.parse(byId("data").textContent ?? "");
const boxes = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#work [name]")]);
const NUMBER = /^[≈~]?[-+−–ー]?\s*(\d+\s*)?(\d*[.,]?\d+\.?|\d+\s*[/⁄]\s*[-−]?\d+)$/;
const OPEN = `marginlab:answering:${salt}`;

/** @type {{id: string, sheet: Sheet} | null} */
let student = null;
let [isKept, savedAs] = [true, ""];

/** @type {(key: string, values?: Record<string, string | number>) => string} */
const say = (key, values = {}) =>
  words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * FNV-1a, as in `handing_out.py`. The browser's own hashes are missing on a page served over HTTP.
 * @param {string} id
 */
function lookupKey(id) {
  const bytes = new TextEncoder().encode(
    salt + id.normalize("NFKC").replace(/\s/g, "").toLowerCase(),
  );
  const mixed = (/** @type {bigint} */ hash, /** @type {number} */ byte) =>
    BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return [...bytes].reduce(mixed, 0xcbf29ce484222325n).toString(16);
}

/**
 * A browser may forbid storage, and the page then goes on without it.
 * @template T
 * @param {() => T} use
 */
function stored(use) {
  try {
    return use();
  } catch {
    isKept = false;
    return null;
  }
}

const ruleOf = (/** @type {Element} */ box) => box.closest("section")?.dataset.rule ?? "";
const stepOf = (/** @type {HTMLElement} */ box) => Number(box.dataset.step);
const shelf = () => `marginlab:answers:${student?.sheet.code}`;

function answers() {
  /** @type {Answers} */
  const all = {};
  for (const box of boxes)
    ((all[ruleOf(box)] ??= [])[stepOf(box)] ??= {})[box.name] = box.value.trim();
  return all;
}

function showState() {
  const typed = boxes.filter((box) => box.tagName === "INPUT");
  for (const box of typed) {
    const entry = box.value.normalize("NFKC").trim();
    box.setAttribute(
      "aria-invalid",
      String(entry !== "" && !NUMBER.test(entry) && box !== document.activeElement),
    );
  }
  const steps = Object.values(answers()).flat();
  const begun = steps.filter((row) => Object.values(row).some(Boolean)).length;
  const unread = typed.find((box) => box.getAttribute("aria-invalid") === "true");
  const problem = unread?.closest("section")?.querySelector("h3")?.textContent ?? "";
  byId("unread").textContent = unread
    ? say("not_numbers", { problem, step: stepOf(unread) + 1 })
    : "";
  byId("state").textContent = [
    say("progress", { count: begun, total: steps.length }),
    savedAs ? say("saved", { name: savedAs }) : say(isKept ? "kept" : "unkept"),
  ].join(" ");
}

function restore() {
  /** @type {Answers | undefined} */
  const kept = stored(() => JSON.parse(localStorage.getItem(shelf()) ?? "null"))?.answers;
  for (const box of boxes) box.value = kept?.[ruleOf(box)]?.[stepOf(box)]?.[box.name] ?? "";
  savedAs = "";
  showState();
}

/** @param {string} id Empty to close the sheet. */
function open(id) {
  const sheet = sheets[lookupKey(id)];
  student = sheet ? { id, sheet } : null;
  stored(() => sessionStorage.setItem(OPEN, sheet ? id : ""));
  byId("unknown").textContent = id && !sheet ? say("unknown") : "";
  byId("who").textContent = sheet ? say("who", { id, code: sheet.code }) : "";
  [byId("opening").hidden, byId("work").hidden] = [!!sheet, !sheet];
  if (!sheet) return byId("id").select();
  document.querySelectorAll(".given").forEach((cell, k) => (cell.textContent = sheet.givens[k]));
  restore();
  boxes[0].focus();
}

function save() {
  if (!student) return;
  const { id, sheet } = student;
  const file = {
    format,
    version,
    id,
    code: sheet.code,
    saved: new Date().toISOString(),
    answers: answers(),
  };
  savedAs = `answers-${id.replace(/[^\p{L}\p{N}]+/gu, "_")}-${sheet.code}.json`;
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: savedAs }).click();
  showState();
}

byId("opening").onsubmit = (event) => (event.preventDefault(), open(byId("id").value.trim()));
byId("work").oninput = () => {
  stored(() => localStorage.setItem(shelf(), JSON.stringify({ version, answers: answers() })));
  savedAs = "";
  showState();
};
byId("work").addEventListener("focusout", () => setTimeout(showState));
byId("save").onclick = (event) => event.detail > 1 || save();
byId("leave").onclick = () => {
  const hasTyped = boxes.some((box) => box.value);
  if (hasTyped && !confirm(say("leave_check"))) return;
  stored(() => localStorage.removeItem(shelf()));
  byId("id").value = "";
  open("");
};
// The same sheet in another tab must not overwrite these answers with older ones.
addEventListener("storage", ({ key }) => student && key === shelf() && restore());
open(stored(() => sessionStorage.getItem(OPEN)) ?? "");
