/** @import { Show } from "./core/types.js" */
import { Player } from "./player.js";

/**
 * A new player of the kind that can load this show.
 * @param {Show} _show
 */
export function playerFor(_show) {
  return new Player();
}
