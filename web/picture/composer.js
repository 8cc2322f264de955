// Runs layers in order, and remembers the shapes of those that seldom change.

/** @import { Stage } from "../core/stage.js" */
/** @import { Moment } from "./moment.js" */
/** @import { Group, Shape } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { memo } from "../core/dom.js";

/**
 * The name that it is exported under is its key: in decks, and in the catalogue.
 * @typedef {object} Layer
 * @property {number} depth Layers are painted in ascending order; the points are at 50.
 * @property {(moment: Moment, view: View, below: Group[]) => Shape[]} shapes A pure function.
 * @property {boolean} [shown] At first. A layer that has this is in the Layers menu.
 * @property {string} [why] It is shown while this why picture is.
 * @property {boolean} [technical] A newcomer is spared it until they open the arithmetic.
 * @property {(stage: Stage) => unknown} [offered] Whether the menu lists it now; by default always.
 * @property {boolean} [otherLines] It draws other boundaries, which are no lines in a view from this one.
 * @property {"each" | "once"} [overlay] Where runs share a plane; by default it is left out.
 * @property {(moment: Moment) => unknown[]} [dependsOn] Its shapes are kept while these stay.
 */

/** @type {(registry: Record<string, Layer>) => (Layer & {key: string})[]} */
export const stacked = (registry) =>
  Object.entries(registry)
    .map(([key, layer]) => ({ key, ...layer }))
    .sort((a, b) => a.depth - b.depth);

export class Composer {
  /** @type {Map<string, (...causes: unknown[]) => {shapes?: Shape[]}>} */
  #kept = new Map();

  /**
   * @param {ReturnType<typeof stacked>} layers
   * @param {Moment[]} moments One for each run in the picture.
   * @param {View} view
   * @returns {Group[]}
   */
  compose(layers, moments, view) {
    const leader = moments.find(({ run }) => !run.finished) ?? moments[0];
    /** @type {Group[]} */
    const groups = [];
    for (const { key, shapes, overlay, dependsOn } of layers) {
      const drawn = overlay === "each" ? moments : overlay || moments.length === 1 ? [leader] : [];
      const make = () => drawn.flatMap((moment) => shapes(moment, view, groups));
      const recall = this.#kept.get(key) ?? memo(() => /** @type {{shapes?: Shape[]}} */ ({}));
      this.#kept.set(key, recall);
      const kept = dependsOn ? recall(view, ...dependsOn(leader)) : {};
      groups.push({ key, shapes: (kept.shapes ??= make()), clip: view.area, still: !!dependsOn });
    }
    return groups;
  }
}
