// The navigation, in the app and on a static site: four sections that unfold, and My work.

/** @import { Lab } from "./lab.js" */
import { el, memo, setAttribute, setText } from "../core/dom.js";
import { hrefFor, pageIn } from "../core/pages.js";

/**
 * As `navigation_in` gives it. A section with no label is the link to its one page.
 * @typedef {{label: string, sections: {label: string, pages: [string, string][]}[]}} Menu
 */

/** @param {Lab} lab */
export function navigation(lab) {
  const list = el("div");
  const opener = el("button", { type: "button", onclick: () => unfold(opener) });
  const element = el("nav", "lab-nav", opener, list);

  /** @param {Element} [pressed] At most one list is open. */
  function unfold(pressed) {
    for (const each of element.querySelectorAll("button"))
      setAttribute(each, "aria-expanded", each === pressed && each.ariaExpanded !== "true");
  }
  const build = memo((/** @type {string} */ json) => {
    const { label, sections } = /** @type {Menu} */ (JSON.parse(json));
    const entries = sections.map(({ label, pages }) => {
      const links = pages.map(([page, name]) => el("a", { "data-page": page }, name));
      const toggle = el("button", { type: "button", onclick: () => unfold(toggle) }, label);
      return label ? el("section", {}, toggle, el("div", {}, ...links)) : links[0];
    });
    list.replaceChildren(...entries);
    setText(opener, (element.ariaLabel = label));
    unfold();
  });

  element.addEventListener("click", (event) => {
    const { target, ctrlKey, metaKey, shiftKey } = event;
    if (!(target instanceof HTMLAnchorElement) || ctrlKey || metaKey || shiftKey) return;
    event.preventDefault();
    unfold();
    target.blur(); // so that the keys go to the player
    if (target.dataset.page !== pageIn(location)) lab.go(target.href);
  });
  for (const type of ["pointerdown", "focusin"])
    addEventListener(
      type,
      ({ target }) => element.contains(/** @type {Node} */ (target)) || unfold(),
    );
  element.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    /** @type {HTMLElement | null} */ (element.querySelector("[aria-expanded=true]"))?.focus();
    unfold();
  });

  /** @param {Menu} menu */
  function show(menu) {
    build(JSON.stringify(menu));
    for (const link of element.querySelectorAll("a")) {
      const page = link.dataset.page ?? "";
      link.href = hrefFor(page, lab.language === "en" ? "" : `lang=${lab.language}`);
      link.ariaCurrent = page === pageIn(location) ? "page" : null;
    }
    for (const section of element.querySelectorAll("section"))
      section.toggleAttribute("data-here", !!section.querySelector("[aria-current]"));
  }
  return { element, show };
}
