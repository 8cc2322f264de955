// All that leans on the markup of Streamlit's own page.

import { el, setText } from "../core/dom.js";

const STATE = "data-test-connection-state";

export function isRerunning() {
  return !!document.querySelector(`[${STATE}=CONNECTED][data-test-script-state=running]`);
}

/** @param {(connected: boolean) => void} report */
export function watchConnection(report) {
  const app = /** @type {Element} */ (document.querySelector(".stApp"));
  const connected = () => app.getAttribute(STATE) === "CONNECTED";
  new MutationObserver(() => report(connected())).observe(app, { attributeFilter: [STATE] });
  report(connected());
  // The work goes on without the server, so Streamlit's complaint must not cover it. The header
  // still says that the connection is lost.
  new MutationObserver(() => {
    const close = document.querySelector("[data-testid=stDialog] [aria-label=Close]");
    if (close instanceof HTMLElement && !connected()) close.click();
  }).observe(document.body, { childList: true });
}

/** @type {HTMLElement[]} */
let held = [];

/**
 * Streamlit wakes its widgets as soon as it is connected, but a new session would not hear them
 * before it has drawn the page. Our own components can wait their turn, so they stay awake.
 * @param {boolean} holding
 */
export function holdWidgets(holding) {
  if (holding === held.length > 0) return;
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".stElementContainer")]);
  const changing = holding ? all.filter((box) => !box.querySelector(".stBidiComponent")) : held;
  for (const box of changing) {
    box.inert = holding;
    if (holding) box.setAttribute("aria-disabled", "true");
    else box.removeAttribute("aria-disabled");
  }
  held = holding ? changing : [];
}

/** The second click of a double click would land on whatever the first one has brought. */
export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  const ignore = (event) => {
    const buttons = ".stButton, .stFormSubmitButton, .stDownloadButton, .ml-offers, .ml-typed";
    const button = /** @type {Element} */ (event.target).closest?.(
      `:is(${buttons}) button, [data-once]`,
    );
    if (button && event.detail === 2) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("mousedown", ignore, { capture: true }); // which would take the focus back
  addEventListener("click", ignore, { capture: true });
}

/** @param {() => void} prepare Before anything but the player or a slider is used, the address too. */
export function beforeOtherControls(prepare) {
  /** @param {Event} event */
  const watch = ({ target }) =>
    (target instanceof Element && target.closest("[data-player], [type=range]")) || prepare();
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, watch, { capture: true });
  addEventListener("blur", prepare);
}

/** Plotly would keep a swipe from the page, and miss a tap. Left alone, a tap comes as a click. */
export function keepTouchesFromPlotly() {
  /** @param {Event} event */
  const keep = (event) =>
    event.target instanceof Element &&
    event.target.closest(".stPlotlyChart") &&
    event.stopPropagation();
  addEventListener("touchstart", keep, { capture: true });
}

/** On a phone the sidebar is a drawer over the page, which Streamlit leaves open on a new one. */
export function closeDrawerOnNewPage() {
  function close() {
    const isOpen = !document.querySelector("[data-testid=stExpandSidebarButton]");
    const button = document.querySelector("[data-testid=stSidebarCollapseButton] button");
    if (innerWidth < 768 && isOpen && button instanceof HTMLElement) button.click();
  }
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-testid=stSidebarNavLink]")) close();
  });
  close();
}

/** Our own link to a bare page goes by Streamlit's, which keeps the session and is much quicker. */
export function followPageLinks() {
  addEventListener("click", (event) => {
    const own = event.target instanceof Element && event.target.closest("a[data-page]");
    const page = own && own.getAttribute("data-page");
    const links = [...document.querySelectorAll("a[data-testid$=NavLink]")];
    const link =
      page === "playground"
        ? links[0]
        : links.find((each) => each.getAttribute("href")?.endsWith(`/${page}`));
    if (!own || !(link instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    link.click();
  });
}

const notice = el("p", { class: "ml-waiting", role: "status" });

/** @param {string} words Over the page; empty for none. */
export function announce(words) {
  if (!notice.isConnected) document.body.append(notice);
  setText(notice, words);
}

const pageHeight = new ResizeObserver(() => requestAnimationFrame(measureAbove));

function measureAbove() {
  const root = document.querySelector("[data-player]");
  if (!(root instanceof HTMLElement) || document.fullscreenElement) return;
  const scrolled = root.closest(".stMain")?.scrollTop ?? 0;
  root.style.setProperty("--above", `${Math.round(root.getBoundingClientRect().top + scrolled)}px`);
}

/**
 * Lets the player fill the window below whatever stands above it, as notices come and go.
 * @param {Element} host
 */
export function fillWindow(host) {
  pageHeight.disconnect();
  pageHeight.observe(host.closest(".stMainBlockContainer") ?? host);
  measureAbove();
}
