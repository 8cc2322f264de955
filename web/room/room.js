// What a slide knows of its room, whether it is on the projector or on a phone.

/** @import { RoomScene } from "../core/types.js" */
import { backend } from "../core/backend.js";
import { unpack } from "../core/payload.js";
import { images } from "../lecture/images.js";

/**
 * An answer is a list of numbers, as in `marginlab/room/polls.py`.
 * @typedef {{isOpen: boolean, rounds: number[][][]}} Asking
 */
/**
 * Each method is about one press of the scene on screen.
 * @typedef {object} Room
 * @property {(press: number) => Asking} asking
 * @property {(press: number) => number[] | undefined} [mine] Only a phone has an answer of its own.
 * @property {(press: number, answer: number[]) => void} [send]
 * @property {(press: number, row: number) => void} [drop] Only the presenter can drop an answer.
 */

/** @type {number[][][]} */
export const NO_ROUNDS = [[]];

/** @type {(code: string, query: Record<string, string>) => Promise<RoomScene>} */
export async function fetchScene(code, query) {
  const reply = await backend.fetch(`room/${code}/scene?${new URLSearchParams(query)}`);
  if (!reply.ok) throw new Error(reply.statusText);
  /** @type {RoomScene} */
  const scene = unpack(new Uint8Array(await reply.arrayBuffer()));
  Object.assign(images, scene.images);
  return scene;
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
