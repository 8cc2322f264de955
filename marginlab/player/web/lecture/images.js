// A deck's images, each held once however many scenes show it.

/** @import { Scene } from "./types.js" */

/**
 * `data:` addresses by id. An id comes from the image's content, so decks can share this.
 * @type {Record<string, string>}
 */
export const images = {};

/** @type {(scene: Scene, name: string) => string} */
export const imageOf = (scene, name) =>
  images[scene.images.find((each) => each.name === name)?.id ?? ""] ?? "";
