// A static site's header: the navigation, and the choice of theme.

/** @import { Lab } from "../app/lab.js" */
/** @import { Site } from "./main.js" */
import { navigation } from "../app/navigation.js";
import { el, setText } from "../core/dom.js";
import { prefer, preferred } from "../core/preferences.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");
const ENTRY = "lab-header-entry"; // It looks like an entry of the navigation.

/**
 * @param {Site} site
 * @param {Lab} lab
 * @param {(key: string) => string} text
 */
export function header(site, lab, text) {
  const nav = navigation(lab);
  const dark = el("input", {
    type: "checkbox",
    onchange: () => (prefer("scheme", dark.checked ? "dark" : "light"), show()),
  });
  const [summary, darkName, offline] = [el("summary", ENTRY, "⋮"), el("span"), el("p")];
  const licences = el("a", { class: ENTRY, href: site.licences, target: "_blank" });
  const about = el(
    "details",
    {},
    summary,
    el("div", {}, el("label", ENTRY, dark, darkName), licences, offline),
  );
  const outside = el("a", { class: ENTRY, target: "_blank" });
  // The address changes with each step, so it is read when it is about to be followed.
  outside.onpointerdown = outside.onfocus = () => (lab.address.follow(), show());
  const element = el(
    "header",
    "site-header",
    ...(top === window ? [nav.element, about] : [outside]),
  );

  addEventListener("pointerdown", ({ target }) => {
    if (!about.contains(/** @type {Node} */ (target))) about.open = false;
  });
  about.addEventListener("keydown", ({ key }) => key === "Escape" && (about.open = false));

  function show() {
    const [root, scheme] = [document.documentElement, preferred("scheme", "")];
    if (scheme) root.dataset.scheme = scheme;
    dark.checked = scheme ? scheme === "dark" : DARK.matches;
    nav.show(site.menus[lab.language] ?? site.menus.en);
    summary.ariaLabel = summary.title = text("menu");
    setText(darkName, text("dark"));
    setText(licences, text("licences"));
    setText(offline, text(`offline_${root.dataset.offline ?? "coming"}`));
    setText(outside, `${text("open")} ↗`);
    outside.href = location.href;
  }
  DARK.addEventListener("change", show);
  return { element, show };
}
