// What Streamlit gives the served app: the navigation, and the choice of theme.

/** @import { Lab } from "../app/lab.js" */
/** @import { Site } from "./main.js" */
import { el, setAttribute, setText } from "../core/dom.js";
import { hrefFor, pageIn } from "../core/pages.js";
import { prefer, preferred } from "../core/preferences.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");

/**
 * @param {Site} site
 * @param {Lab} lab
 * @param {(key: string) => string} text
 */
export function header(site, lab, text) {
  const sections = site.sections.map(([name, pages]) => {
    const links = pages.map((page) => el("a", { "data-page": page }));
    const toggle = el("button", { type: "button", onclick: () => unfold(toggle) });
    const element = name ? el("section", {}, toggle, el("div", {}, ...links)) : links[0];
    return { name, links, toggle, element };
  });
  const links = sections.flatMap((section) => section.links);
  /** @param {HTMLElement} [pressed] */
  function unfold(pressed) {
    for (const { toggle } of sections)
      setAttribute(toggle, "aria-expanded", toggle === pressed && toggle.ariaExpanded !== "true");
  }
  const opener = el("button", { type: "button", onclick: () => open(!isOpen()) });
  const nav = el("nav", {}, opener, el("div", {}, ...sections.map(({ element }) => element)));
  const isOpen = () => opener.ariaExpanded === "true";
  const open = (/** @type {boolean} */ is) => (setAttribute(opener, "aria-expanded", is), unfold());

  const dark = el("input", {
    type: "checkbox",
    onchange: () => (prefer("scheme", dark.checked ? "dark" : "light"), show()),
  });
  const [summary, darkName, offline] = [el("summary", {}, "⋮"), el("span"), el("p")];
  const licences = el("a", { href: site.licences, target: "_blank" });
  const about = el(
    "details",
    {},
    summary,
    el("div", {}, el("label", {}, dark, darkName), licences, offline),
  );
  const outside = el("a", { class: "site-outside", target: "_blank" });
  // The address changes with each step, so it is read when it is about to be followed.
  outside.onpointerdown = outside.onfocus = () => (lab.address.follow(), show());
  const element = el("header", "site-header", ...(top === window ? [nav, about] : [outside]));

  nav.onclick = (event) => {
    const { target, ctrlKey, metaKey, shiftKey } = event;
    if (!(target instanceof HTMLAnchorElement) || ctrlKey || metaKey || shiftKey) return;
    event.preventDefault();
    open(false);
    target.blur(); // so that the keys go to the player
    if (target.dataset.page !== pageIn(location)) lab.go(target.href);
  };
  addEventListener("pointerdown", ({ target }) => {
    if (!nav.contains(/** @type {Node} */ (target))) open(false);
    if (!about.contains(/** @type {Node} */ (target))) about.open = false;
  });
  element.onkeydown = ({ key }) => key === "Escape" && (open(false), (about.open = false));

  function show() {
    const [root, scheme] = [document.documentElement, preferred("scheme", "")];
    if (scheme) root.dataset.scheme = scheme;
    dark.checked = scheme ? scheme === "dark" : DARK.matches;
    for (const link of links) {
      const page = link.dataset.page ?? "";
      link.href = hrefFor(page, lab.language === "en" ? "" : `lang=${lab.language}`);
      link.ariaCurrent = page === pageIn(location) ? "page" : null;
      setText(link, text(`page.${page}`));
    }
    for (const { name, links: own, toggle } of sections.filter((each) => each.name)) {
      setText(toggle, text(`section.${name}`));
      toggle.toggleAttribute(
        "data-here",
        own.some((link) => link.ariaCurrent),
      );
    }
    setText(opener, (nav.ariaLabel = text("pages")));
    summary.ariaLabel = summary.title = text("menu");
    setText(darkName, text("dark"));
    setText(licences, text("licences"));
    setText(offline, text(`offline_${root.dataset.offline ?? "coming"}`));
    setText(outside, `${text("open")} ↗`);
    outside.href = location.href;
  }
  DARK.addEventListener("change", show);
  open(false);
  return { element, show };
}
