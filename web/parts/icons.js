import { el } from "../core/dom.js";

/**
 * Strokes on a 24 × 24 grid.
 * @type {Record<string, string>}
 */
const ICONS = {
  start: "M6 5v14M18 5l-8 7 8 7z",
  end: "M18 5v14M6 5l8 7-8 7z",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  previous_update: "M19 5l-7 7 7 7M6 10.5a1.5 1.5 0 1 0 .01 0",
  next_update: "M5 5l7 7-7 7M18 10.5a1.5 1.5 0 1 0 .01 0",
  next_pass: "M5 6l6 6-6 6M13 6l6 6-6 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  again: "M5 5v5h5M5.5 10a7.5 7.5 0 1 1 0 5",
  large: "M2 19l6-14 6 14M4.5 14h7M15 19l3.5-8 3.5 8M16.5 16.5h4",
  open: "M6 9l6 6 6-6",
  link: "M9 15l6-6M11 6l1-1a4.5 4.5 0 0 1 7 7l-1 1M13 18l-1 1a4.5 4.5 0 0 1-7-7l1-1",
  full_screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  help: "M8.5 9a3.5 3.5 0 1 1 5.5 3c-1.4 1-2 1.5-2 3M12 19v.01",
  zoom_in: "M12 6v12M6 12h12",
  zoom_out: "M6 12h12",
  zoom_reset: "M5 5h14v14H5zM12 12v.01",
  draw: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  undo: "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  duplicate: "M9 9h11v11H9zM5 15H4V4h11v1",
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {string} name */
export function icon(name) {
  const holder = el("template");
  holder.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  return holder.content;
}
