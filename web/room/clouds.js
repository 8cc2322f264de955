// The points that a room has given: as the runs of their scene, and as a piece of the presenter's work.

/** @import { Slide } from "../core/types.js" */
/** @import { Poll, RoomHost } from "./host.js" */
import { workStore } from "../work/store.js";
import { fetchScene } from "./room.js";

export class Clouds {
  /** @type {Map<string, {stamp: string, slide?: Slide, work?: string, link?: string}>} By deck and scene. */
  #held = new Map();
  /** @type {Map<string, string>} The digest that each piece was last written with. */
  #written = new Map();
  #host;

  /** @param {RoomHost} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Slide} scene */
  of({ id }) {
    return this.#held.get(this.#host.keyOf(0, id));
  }

  /**
   * With the runs that have learnt from the room, if there are any.
   * @param {Slide} scene
   */
  dressed(scene) {
    return this.of(scene)?.slide ?? scene;
  }

  /** @param {Record<string, string>} stamps Of the scenes, which change with their closed questions. */
  follow(stamps) {
    const { lecture, record } = this.#host;
    for (const scene of lecture?.feed?.scenes ?? []) {
      const press = scene.beats.findIndex(({ asks }) => asks === "gather");
      const [poll, stamp] = [record?.polls[this.#host.keyOf(press, scene.id)], stamps[scene.id]];
      if (poll && stamp && stamp !== this.of(scene)?.stamp) this.#fetch(scene, poll, stamp);
    }
  }

  /** @type {(scene: Slide, poll: Poll, stamp: string) => Promise<void>} */
  async #fetch(scene, poll, stamp) {
    const [{ lecture, record }, key] = [this.#host, this.#host.keyOf(0, scene.id)];
    const held = { ...(!poll.isOpen && this.#held.get(key)), stamp };
    this.#held.set(key, held);
    if (!lecture || !record) return;
    try {
      if (!poll.isOpen) {
        const made = await fetchScene(record.code, { id: scene.id, stamp, whole: "" });
        const { pictures, beats } = made.slide;
        held.slide = made.isGathered ? { ...scene, pictures, beats } : undefined;
      }
      lecture.refresh();
      if (lecture.scene.id === scene.id && !lecture.beat.gathering) lecture.restore();
      if (!poll.isOpen) Object.assign(held, await this.#keep(scene, poll, `${key}/${poll.serial}`));
      lecture.stage.repaint();
    } catch {
      held.stamp = ""; // It is asked for again with the next news.
    }
  }

  /** @type {(scene: Slide, poll: Poll, key: string) => Promise<object | undefined>} */
  async #keep({ headline, beats }, poll, key) {
    const { content, digest, count } = await (await this.#host.put("points", poll)).json();
    if (!count) return;
    const id = `room-${this.#host.record?.code}-${key.replace(/[^\w-]+/g, "-")}`;
    const link = beats.find(({ gathering }) => gathering)?.gathering?.link;
    const about = { id, kind: "points", name: headline, page: "playground", link, digest, count };
    // If the presenter has edited these points since, this becomes a copy beside them.
    const old = workStore().entry(id);
    const base = old && old.digest === this.#written.get(id) ? { ...old, parts: {} } : undefined;
    const isKept = old?.digest === digest;
    const entry = isKept ? old : await workStore().write(about, { main: content }, base);
    this.#written.set(id, digest);
    return { work: entry?.id, link };
  }
}
