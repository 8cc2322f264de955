/** @import { Show } from "./core/types.js" */
import { Gallery } from "./lecture/gallery.js";
import { Lecture } from "./lecture/lecture.js";
import { Player } from "./player.js";

/**
 * A new player of the kind that can load this show.
 * @param {Show} show
 */
export function playerFor(show) {
  if (show.layout === "gallery") return new Gallery();
  return show.layout === "lecture" ? new Lecture() : new Player();
}
