// A user's code in the browser's store. `docs/programmer/formats.md` has its format.

/** @import { Parts } from "../work/store.js" */
/** @import { Task } from "./workbench.js" */
import { randomName, workStore } from "../work/store.js";

const VERSION = 1;

/**
 * A rule gets the lines that make a learner of it. A whole program stays as it is.
 * @param {{head: string, code: string, tail: string}} kept
 */
export const fileOf = ({ head, code, tail }) =>
  /^def update\(\s*self\b/m.test(code) ? head + code.trimEnd() + tail : code;

export class KeptCode {
  /** @type {{revision: string, parts: Parts} | undefined} */
  #base;
  #id = randomName();
  /** @type {Promise<unknown>} */
  #written = Promise.resolve();
  #about;
  #task;

  /**
   * @param {Task} task
   * @param {{page: string, link: string}} place Where it opens.
   */
  constructor(task, place) {
    this.#task = task;
    this.#about = { kind: "code", slot: task.slot, ...place };
  }

  /** @returns {Promise<string | undefined>} */
  async read() {
    await workStore().ready;
    const entry = workStore().entries.find(({ slot }) => slot === this.#task.slot);
    const found = entry && (await workStore().read(entry.id));
    if (!found) return;
    [this.#id, this.#base] = [entry.id, { revision: found.entry.revision, parts: found.parts }];
    return JSON.parse(found.parts.main).code;
  }

  /** @param {string} code */
  write(code) {
    const { head, tail, name } = this.#task;
    const parts = { main: JSON.stringify({ version: VERSION, head, code, tail }) };
    this.#written = this.#written.then(async () => {
      const count = code.trimEnd().split("\n").length;
      const about = { ...this.#about, id: this.#id, count, ...(!this.#base && { name }) };
      const { id, revision } = await workStore().write(about, parts, this.#base);
      [this.#id, this.#base] = [id, { revision, parts }];
    });
  }
}
