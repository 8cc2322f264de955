// A deck's images, each held once however many scenes show it.

/** @import { Slide } from "../core/types.js" */

/**
 * `data:` addresses by id. An id comes from the image's content, so decks can share this.
 * @type {Record<string, string>}
 */
export const images = {};

/** @type {(scene: Slide, name: string) => string} */
export const imageOf = (scene, name) =>
  images[scene.images.find((each) => each.name === name)?.id ?? ""] ?? "";
