// What a picture is made of. Places are in pixels, with y down; colours are keys of the palette.

/** @import { Point } from "../core/types.js" */

/** @typedef {ArrayLike<number>} Path x and y of each corner in turn. */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */

/**
 * @typedef {object} Ink
 * @property {string} colour
 * @property {number} [opacity]
 * @property {number} [width] Of a stroke. A marker without one is filled.
 * @property {number[]} [dash]
 * @property {string} [meaning] Puts the shape in the legend, with these words.
 */
/** @typedef {Ink & {kind: "fill", paths: Path[], isArrow?: boolean}} Fill A path that runs the other way is a hole. */
/** @typedef {Ink & {kind: "line", paths: Path[], jagged?: boolean}} LineShape */
/**
 * One glyph at many places. A `rim` of paper sets it off from its neighbours.
 * @typedef {Ink & {kind: "markers", glyph: Path | null, at: Path, radius: number, rim?: boolean}} Markers
 */
/**
 * @typedef {object} Lettering
 * @property {number} size
 * @property {"left" | "center" | "right"} [align] Centred by default, both ways.
 * @property {"top" | "middle" | "bottom"} [baseline]
 * @property {boolean} [bold]
 * @property {boolean} [halo] Keeps it readable over points and lines.
 * @property {boolean} [upright] Turned to read upwards.
 * @property {string} [names] The meaning of the marks that it stands beside, which need no legend.
 * @property {number} [room] The most width that it may take.
 */
/** @typedef {Ink & Lettering & {kind: "label", text: string, at: Point}} Label */
/** @typedef {Fill | LineShape | Markers | Label} Shape */

/**
 * A picture is a list of these. A `still` group is often the very same list as in the last frame,
 * so a painter may keep what it made of it under its key, and use that again at some `opacity`.
 * @typedef {{key: string, shapes: Shape[], clip?: Area, still?: boolean, opacity?: number}} Group
 */

/** Outlines for a radius of 1. A circle has none. */
export const GLYPHS = {
  circle: null,
  triangle: [0, -1.3, 1.17, 0.78, -1.17, 0.78],
  square: [-0.85, -0.85, 0.85, -0.85, 0.85, 0.85, -0.85, 0.85],
  diamond: [0, -1.3, 1.1, 0, 0, 1.3, -1.1, 0],
  wedge: [0, 1.3, -1.17, -0.78, 1.17, -0.78],
  plus: wheel(4, 0, [1.25, 0.5, 0.33]),
  cross: wheel(4, 0.5, [1.25, 0.5, 0.33]),
  star: wheel(5, 0, [1.3, 0.6, 0]),
  dart: [1.3, 0, -1, 1.1, -0.4, 0, -1, -1.1],
  hourglass: [-1, -1, 1, -1, 0.25, 0, 1, 1, -1, 1, -0.25, 0],
};

/**
 * Arms around a centre, each given by its length, the notch beside it and half its tip's angle.
 * @type {(arms: number, turn: number, arm: number[]) => number[]}
 */
function wheel(arms, turn, [length, notch, tip]) {
  /** @type {(far: number, angle: number) => number[]} */
  const at = (far, angle) => [far * Math.sin(angle), -far * Math.cos(angle)];
  return Array.from({ length: arms }, (_, k) => {
    const [angle, half] = [(2 * Math.PI * (k + turn)) / arms, Math.PI / arms];
    return [at(length, angle - tip), at(length, angle + tip), at(notch, angle + half)];
  }).flat(2);
}

/** @type {(paths: Path[], ink: Ink) => Fill} */
export const fill = (paths, ink) => ({ kind: "fill", paths, ...ink });

/** @type {(paths: Path[], ink: Ink & {jagged?: boolean}) => LineShape} */
export const line = (paths, ink) => ({ kind: "line", paths, ...ink });

/** @type {(glyph: keyof GLYPHS, at: Path, radius: number, ink: Ink & {rim?: boolean}) => Markers} */
export const markers = (glyph, at, radius, ink) => ({
  ...{ kind: "markers", glyph: GLYPHS[glyph], at, radius },
  ...ink,
});

/** @type {(text: string, at: Point, style: Ink & Lettering) => Label} */
export const label = (text, at, style) => ({ kind: "label", text, at, ...style });

/** @type {(text: string, at: Point, colour: string, size: number) => Label} */
export const caption = (text, at, colour, size) =>
  label(text, at, { colour, size, bold: true, halo: true });

/**
 * One outline, so that a faint arrow is no darker where its head meets its shaft.
 * @param {Point} from
 * @param {Point} to Its tip, and the first corner.
 * @param {Ink & {width: number}} ink
 * @returns {Shape[]}
 */
export function arrow(from, to, { width, ...ink }) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (!(length >= 1)) return [];
  const head = Math.min(4 * width + 2, length * 0.7);
  const [dx, dy] = [0, 1].map((k) => (to[k] - from[k]) / length);
  const side = [head, 0.42 * head, head, width / 2, length, width / 2];
  /** @type {(turn: number, k: number) => Point} */
  const corner = (turn, k) => [
    to[0] - dx * side[k] - turn * dy * side[k + 1],
    to[1] - dy * side[k] + turn * dx * side[k + 1],
  ];
  const corners = [[0, 2, 4].map((k) => corner(1, k)), [4, 2, 0].map((k) => corner(-1, k))];
  return [{ ...fill([[...to, ...corners.flat(2)]], ink), isArrow: true }];
}

/** @param {Area} area */
export function rectangle({ left, top, right, bottom }) {
  return [left, top, right, top, right, bottom, left, bottom];
}

/** @param {Path} path */
export function reversed(path) {
  return Array.from(path, (_, k) => path[path.length - 2 - k + 2 * (k % 2)]);
}

/** @type {(text: string, width: number, size: number) => string} */
export function shortened(text, width, size) {
  if (ems(text) * size <= width) return text;
  const letters = [...text].slice(0, 200);
  while (letters.length && (ems(letters.join("")) + 1) * size > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/**
 * Broken at spaces, or between Japanese letters.
 * @type {(text: string, width: number, size: number) => string[]}
 */
export function wrapped(text, width, size) {
  const lines = [""];
  for (const piece of text.match(/[\u2e80-\uffef][、。）」]*|[^ \u2e80-\uffef]+ *| +/g) ?? []) {
    if (lines.at(-1) && ems(lines.at(-1) + piece) * size > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.map((each) => each.trim());
}

/**
 * Roughly how wide text is, in ems, erring on the wide side.
 * @param {string} text
 */
export function ems(text) {
  const of = (/** @type {string} */ letter) =>
    /[mwMW%\u2e80-\uffef]/.test(letter) ? 1 : /[ijlftr .,:;()]/.test(letter) ? 0.36 : 0.64;
  return [...text].reduce((sum, letter) => sum + of(letter), 0);
}
