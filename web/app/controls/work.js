// The controls that list the browser's store: the menu of one kind, and the whole list at /work.

/** @import { Entry } from "../../work/store.js" */
/** @import { Lab } from "../lab.js" */
/** @import { Kind } from "./index.js" */
import { el, memo } from "../../core/dom.js";
import { count } from "../../core/format.js";
import { addressFor } from "../../core/pages.js";
import { save } from "../../core/saving.js";
import { discardFile, folder, renameFile, shareFile } from "../../deck/folder.js";
import { historyIn, namesOfContents, partsOfHistory } from "../../deck/store.js";
import { workStore } from "../../work/store.js";
import { archiveOf, fileOfPiece } from "../downloads.js";
import { menu } from "./inputs.js";

const BEGINNINGS = [
  ["playground", "data=own&work=new-points"],
  ["exercises", "view=practice"],
  ["deck", ""],
];

/** @type {(lab: Lab, entry: Entry) => string} */
export function nameOf(lab, { name, kind, number, isCopy }) {
  const own = name || lab.text(`lab.kind.${kind}.name`, { number });
  return isCopy && name ? lab.text("lab.copy_of", { name }) : own;
}

/** @type {Kind} */
export function stored(context, first) {
  const [{ lab, send }, kind] = [context, first.value];
  /** @param {unknown} id */
  function choose(id) {
    if (id) lab.hand.take(kind, String(id));
    send(id ? (workStore().entry(String(id))?.link ?? "") : null);
  }
  const drawn = menu({ ...context, send: choose }, first);
  return {
    element: drawn.element,
    show(control, isSettled) {
      const options = workStore()
        .ofKind(kind)
        .toSorted((a, b) => b.number - a.number)
        .map((entry) => ({
          value: entry.id,
          label: `${nameOf(lab, entry)} (${count(entry.count)})`,
        }));
      drawn.element.hidden = !options.length;
      if (control.placeholder) options.push({ value: "", label: control.placeholder });
      const value = lab.reply?.inUse.includes(kind) ? lab.hand.idOf(kind) : null;
      drawn.show({ ...control, options, value, placeholder: lab.text("lab.unchosen") }, isSettled);
    },
  };
}

/** @type {(entry: Entry, name: string) => Promise<unknown>} A deck's name is its title. */
async function rename({ id, kind }, name) {
  const store = workStore();
  const found = kind === "deck" && (await store.read(id));
  if (!found) return store.update(id, { name, isCopy: false });
  const { states, at } = historyIn(found.parts);
  const history = { states: states.with(at, { ...states[at], title: name || undefined }), at };
  const { parts, about } = partsOfHistory(history, namesOfContents(found.parts));
  await store.write({ ...about, id, isCopy: false }, parts, {
    revision: found.entry.revision,
    parts: found.parts,
  });
  return renameFile(id);
}

/** @type {(label: string, onclick: () => unknown, look?: string) => HTMLButtonElement} */
const action = (label, onclick, look) =>
  el("button", { type: "button", class: "lab-button", "data-look": look, onclick }, label);

/**
 * Puts a question in place of a row of buttons, until it is answered.
 * @type {(lab: Lab, row: HTMLElement, question: string, remove: () => Promise<unknown>) => void}
 */
function confirmIn(lab, row, question, remove) {
  const [before, focused] = [
    [...row.childNodes],
    /** @type {HTMLElement} */ (document.activeElement),
  ];
  const keep = action(
    lab.text("lab.keep"),
    () => (row.replaceChildren(...before), focused.focus()),
  );
  const agree = action(lab.text("lab.delete"), () => remove().then(() => lab.forget()), "danger");
  row.replaceChildren(el("span", { role: "alert" }, question), agree, keep);
  keep.focus();
}

/** @type {(lab: Lab, entry: Entry) => HTMLElement} */
function rowOf(lab, entry) {
  const { id, kind, page, link, used, file } = entry;
  const [name, isFiled] = [nameOf(lab, entry), !!(folder.path && file?.name)];
  const query = new URLSearchParams(link);
  if (["points", "homework", "texts", "deck"].includes(kind)) query.set("work", id);
  query.delete("lang");
  const href = addressFor(page, String(query));
  const title = el("h2", {}, el("a", { href }, name));
  const when = new Date(used).toLocaleString(lab.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const place =
    folder.path &&
    kind === "deck" &&
    lab.text(isFiled ? "lab.in_file" : "lab.unfiled", { name: file?.name ?? "" });
  const about = [lab.text(`lab.kind.${kind}.count`, { count: count(entry.count) }), when, place];
  function edit() {
    const box = el("input", {
      type: "text",
      value: name,
      maxlength: 200,
      "aria-label": lab.text("lab.name"),
    });
    box.onkeydown = ({ key, isComposing }) => {
      if (key === "Escape") box.value = name;
      if (!["Enter", "Escape"].includes(key) || isComposing) return;
      box.blur();
      setTimeout(() => title.querySelector("a")?.focus()); // At once, Enter would follow the link.
    };
    box.onblur = () => {
      title.replaceChildren(el("a", { href }, name));
      if (box.value.trim() !== name) rename(entry, box.value.trim());
    };
    title.replaceChildren(box);
    box.select();
  }
  async function download() {
    const made = await fileOfPiece(lab, entry, name);
    if (made) save(made.name, made.content);
  }
  const remove = () => (isFiled ? discardFile(entry) : workStore().remove([id]));
  /** @type {HTMLElement} */
  const buttons = el(
    "div",
    "lab-actions",
    el("a", { href, class: "lab-button" }, lab.text("lab.open")),
    action(lab.text("lab.rename"), edit),
    action(lab.text("lab.download"), download),
    action(lab.text("lab.delete"), () =>
      confirmIn(lab, buttons, lab.text(isFiled ? "lab.sure_file" : "lab.sure", { name }), remove),
    ),
  );
  const words = el(
    "div",
    {},
    title,
    el("p", {}, about.filter(Boolean).join(" · ")),
    isFiled && sharing(lab, entry),
  );
  return el("li", { "data-piece": id, "data-kind": kind }, words, buttons);
}

/** @type {(lab: Lab, entry: Entry) => HTMLElement} */
function sharing(lab, entry) {
  const { name = "", shared = false } = entry.file ?? {};
  const onchange = () => shareFile(entry, box.checked);
  const box = el("input", { type: "checkbox", role: "switch", checked: shared && "", onchange });
  const href = addressFor("lecture", `deck=${encodeURIComponent(name)}`);
  const about = shared
    ? el("span", {}, lab.text("lab.shared_at"), " ", el("a", { href }, href))
    : lab.text("lab.shared_help");
  return el("p", "lab-sharing", el("label", {}, box, lab.text("lab.shared")), about);
}

/** @type {(lab: Lab) => HTMLElement} The ways to make a first piece. */
function beginnings(lab) {
  const links = BEGINNINGS.map(([page, query], k) =>
    el(
      "a",
      { href: addressFor(page, query), class: "lab-button", "data-look": !k && "primary" },
      lab.text(`lab.first.${page}`),
    ),
  );
  return el("div", "lab-actions", ...links);
}

/** @type {Kind} */
export function work({ lab }) {
  const [element, store] = [el("div", { class: "lab-work", tabindex: -1 }), workStore()];
  async function downloadAll() {
    const made = await archiveOf(
      lab,
      store.entries.map((entry) => [entry, nameOf(lab, entry)]),
    );
    if (made) save(made.name, made.content);
  }
  function footer() {
    const ids = store.entries
      .filter(({ file }) => !(folder.path && file?.name))
      .map(({ id }) => id);
    const stay = ids.length < store.entries.length ? ` ${lab.text("lab.files_stay")}` : "";
    const question = lab.text("lab.sure_all", { count: ids.length }) + stay;
    const ask = () => confirmIn(lab, row, question, () => store.remove(ids));
    /** @type {HTMLElement} */
    const row = el(
      "div",
      "lab-actions",
      action(lab.text("lab.download_all"), downloadAll),
      ids.length > 0 && action(lab.text("lab.delete_all"), ask),
    );
    return row;
  }
  const write = memo((/** @type {string} */ _all) => {
    const where = folder.path && el("p", {}, lab.text("lab.folder", { folder: folder.path }));
    const problem = folder.problem && el("p", { role: "alert" }, folder.problem);
    const rows = el("ul", {}, ...store.entries.map((entry) => rowOf(lab, entry)));
    const list = store.entries.length
      ? [rows, footer(), el("p", {}, lab.text("lab.reopening"))]
      : [el("p", {}, lab.text("lab.nothing")), beginnings(lab)];
    const piece = element.querySelector("[data-piece]:focus-within")?.getAttribute("data-piece");
    const hadFocus = element.matches(":focus-within");
    element.replaceChildren(...[where, problem, ...list].filter((each) => each !== ""));
    const link = element.querySelector(`[data-piece="${CSS.escape(piece ?? "")}"] a`);
    if (hadFocus) /** @type {HTMLElement} */ (link ?? element).focus();
  });
  return { element, show: () => write(JSON.stringify([store.entries, folder, lab.language])) };
}
