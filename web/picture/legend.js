// The legend is read off the shapes that are drawn, so it cannot name anything else.

/** @import { Area, Group, Shape } from "./shapes.js" */
import { arrow, rectangle } from "./shapes.js";

/** @typedef {{text: string, marks: Shape[]}} Entry `marks` holds a shape of each kind that has it. */

/** @type {(shape: Shape) => boolean} */
const isDrawn = (shape) => ("paths" in shape ? shape.paths : shape.at).length > 0;

/** @type {(shape: Shape) => string} */
function lookOf({ kind, colour, dash = [], width = 1, ...rest }) {
  return String([kind, colour, dash, Math.round(width), "glyph" in rest && rest.glyph]);
}

/**
 * The classes come first. Where learners side by side mean different things by one mark, it gets
 * one entry that says which is whose.
 * @param {{name: string, groups: Group[]}[]} pictures
 * @returns {Entry[]}
 */
export function legendOf(pictures) {
  /** @type {Map<string, {kinds: Map<string, Shape>, names: Set<string>}>} */
  const found = new Map();
  for (const { name, groups } of pictures) {
    const ordered = [...groups.filter(({ key }) => key === "points"), ...groups];
    const all = ordered.flatMap(({ shapes }) => shapes);
    const labelled = all.map((shape) => shape.kind === "label" && shape.names).filter(Boolean);
    for (const shape of all) {
      if (!shape.meaning || !isDrawn(shape) || labelled.includes(shape.meaning)) continue;
      const entry = found.get(shape.meaning) ?? { kinds: new Map(), names: new Set() };
      if (!entry.kinds.has(shape.kind)) entry.kinds.set(shape.kind, shape);
      entry.names.add(name);
      found.set(shape.meaning, entry);
    }
  }
  const entries = [...found].map(([text, { kinds, names }]) => {
    const marks = [...kinds.values()];
    return { text, marks, whose: [...names].join(", "), look: String(marks.map(lookOf)) };
  });
  return entries.flatMap((entry) => {
    const alike = entries.filter(({ look }) => look === entry.look);
    const shared = alike.map(({ text, whose }) => `${whose}: ${text}`).join("; ");
    const text = alike.length > 1 ? shared : entry.text;
    return entry === alike[0] ? [{ text, marks: entry.marks }] : [];
  });
}

/**
 * An entry's marks, shrunk into an area.
 * @param {Entry} entry
 * @param {Area} area
 * @returns {Shape[]}
 */
export function swatchOf({ marks }, area) {
  const { left, top, right, bottom } = area;
  const middle = (top + bottom) / 2;
  const heights = marks.length > 1 ? [top + 1, bottom - 1] : [middle];
  return marks.map((mark) => {
    const radius = (bottom - top) * (mark.width ? 0.42 : 0.38);
    if (mark.kind === "markers") return { ...mark, at: [(left + right) / 2, middle], radius };
    if (mark.kind === "fill" && mark.isArrow) {
      return arrow([left, middle], [right, middle], { colour: mark.colour, width: 2 })[0];
    }
    if (mark.kind === "fill") return { ...mark, paths: [rectangle(area)] };
    const dash = mark.dash?.map((length) => length * 0.6);
    const opacity = Math.max(mark.opacity ?? 1, 0.45); // One short faint line would not be seen.
    return { ...mark, dash, opacity, paths: heights.map((y) => [left + 1, y, right - 1, y]) };
  });
}
