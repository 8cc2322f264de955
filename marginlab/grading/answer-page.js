// The students' answer page: it opens the sheet of one code, keeps what is typed, and saves a file.

import { codeIn, labelFor, locked, proofOf, unlocked } from "./locks.js";

/** @typedef {{id: string, name: string, number: string, givens: string[]}} Sheet */
/** @typedef {Record<string, Record<string, string>[]>} Answers By rule, step and box. */

const byId = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {{format: string, version: number, readable: string, words: Record<string, string>, sheets: Record<string, string>}} */
const { format, version, readable, words, sheets } = JSON.parse(byId("data").textContent ?? "");
const boxes = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#work [name]")]);
const NUMBER = new RegExp(readable, "u");
const RELOADING = "marginlab:answering";
const RELOAD_MS = 20_000;

/** @type {{code: string, label: string, sheet: Sheet} | null} */
let student = null;
let [isKept, savedAs] = [true, ""];

/** @type {(key: string, values?: Record<string, string | number>) => string} */
const say = (key, values = {}) =>
  words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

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
const shelf = () => `marginlab:answers:${student?.label}`;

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
    box.setAttribute(
      "aria-invalid",
      String(!NUMBER.test(box.value.trim()) && box !== document.activeElement),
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
  const kept = stored(() => {
    const saved = JSON.parse(localStorage.getItem(shelf()) ?? "null");
    return saved && student && unlocked(student.code, saved.locked);
  });
  for (const box of boxes) box.value = kept?.[ruleOf(box)]?.[stepOf(box)]?.[box.name] ?? "";
  savedAs = "";
  showState();
}

/** @param {string} code Empty to close the sheet. */
function open(code) {
  const label = labelFor(code);
  /** @type {Sheet | null} */
  const sheet = label in sheets ? unlocked(code, sheets[label]) : null;
  student = sheet && { code, label, sheet };
  byId("unknown").textContent = code && !sheet ? say("unknown") : "";
  byId("who").textContent = sheet
    ? say("who", { name: sheet.name, id: sheet.id, number: sheet.number })
    : "";
  [byId("opening").hidden, byId("work").hidden] = [!!sheet, !sheet];
  for (const [k, cell] of document.querySelectorAll(".given").entries()) {
    cell.textContent = sheet?.givens[k] ?? "";
  }
  restore();
  if (sheet) byId("code").value = "";
  (sheet ? boxes[0] : byId("code")).focus();
}

function save() {
  if (!student) return;
  const { id, number: sheet } = student.sheet;
  const file = { format, version, id, sheet, saved: new Date().toISOString(), answers: answers() };
  const content = JSON.stringify({ ...file, proof: proofOf(student.code, file) });
  savedAs = `answers-${id.replace(/[^\p{L}\p{N}]+/gu, "_")}-${sheet}.json`;
  const href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: savedAs }).click();
  showState();
}

/** The code outlasts a reload. Whoever brings back a closed tab, or goes back to it, must type it. */
function codeBeforeReload() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const left = JSON.parse(sessionStorage.getItem(RELOADING) ?? "null");
  sessionStorage.removeItem(RELOADING);
  return visit?.type === "reload" && Date.now() - left?.at < RELOAD_MS ? left.code : "";
}

byId("opening").onsubmit = (event) => {
  event.preventDefault();
  open(codeIn(byId("code").value) || "?");
};
byId("work").oninput = () => {
  const kept = student && { version, locked: locked(student.code, answers()) };
  if (kept) stored(() => localStorage.setItem(shelf(), JSON.stringify(kept)));
  savedAs = "";
  showState();
};
byId("work").addEventListener("focusout", () => setTimeout(showState));
byId("save").onclick = (event) => event.detail > 1 || save();
byId("leave").onclick = () => {
  const hasTyped = boxes.some((box) => box.value);
  if (hasTyped && !confirm(say("leave_check"))) return;
  stored(() => localStorage.removeItem(shelf()));
  open("");
};
// The same sheet in another tab must not overwrite these answers with older ones.
addEventListener("storage", ({ key }) => student && key === shelf() && restore());
addEventListener("pagehide", () => {
  const left = { code: student?.code ?? "", at: Date.now() };
  stored(() => sessionStorage.setItem(RELOADING, JSON.stringify(left)));
  open("");
});
open(stored(codeBeforeReload) ?? "");
