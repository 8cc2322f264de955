// Fetches the site's files, and keeps them on the device where the host allows it.

/** @import { Site } from "./main.js" */
import { addressFor, rootPath } from "../core/pages.js";
import { gunzipped } from "./gzip.js";

/** The host has no such file, or has sent another. A lost connection throws another error. */
export class Incomplete extends Error {}

/** @param {Blob} blob */
async function digestOf(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(bytes.slice(0, 8), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Files {
  /** @type {Record<string, number>} How many bytes of each have come. */
  loaded = {};
  /** @type {Map<string, Promise<Blob>>} */
  #fetched = new Map();
  // Only HTTPS and localhost have this store. `offline.js` reads it too.
  #cache = (async () => caches.open(`marginlab:${rootPath()}`))().catch(() => undefined);
  #site;
  #script;

  /**
   * @param {Site} site
   * @param {string} script The address of the one that is running, which tells the version.
   */
  constructor(site, script) {
    this.#site = site;
    this.#script = script;
  }

  /** @param {string} name */
  #address(name) {
    return new URL(name, this.#script).href;
  }

  /** @param {string} name It comes as it is stored, which is gzipped. */
  blob(name) {
    const known = this.#fetched.get(name);
    if (known) return known;
    const coming = this.#fetch(name);
    this.#fetched.set(name, coming);
    coming.catch(() => this.#fetched.delete(name));
    return coming;
  }

  /** @param {string[]} names Of the parts of one thing. */
  async bytes(names) {
    const parts = names.map(async (name) => gunzipped(await this.blob(name)).blob());
    return new Uint8Array(await new Blob(await Promise.all(parts)).arrayBuffer());
  }

  /** @param {string} name */
  async #fetch(name) {
    const [address, cache] = [this.#address(name), await this.#cache];
    const kept = await cache?.match(address);
    const reply = kept ?? (await fetch(address));
    if (reply.status >= 500) throw new Error(reply.statusText);
    this.loaded[name] = 0;
    const blob = await this.#counted(reply, name);
    if (kept) return blob;
    const isWhole = blob.size === this.#site.sizes[name] && reply.ok;
    if (!isWhole || (cache && !name.includes(await digestOf(blob)))) return this.#lacking(name);
    await cache?.put(address, new Response(blob)).catch(() => {}); // The device may be full.
    return blob;
  }

  /** @type {(reply: Response, name: string) => Promise<Blob>} */
  async #counted({ body }, name) {
    const reader = body?.getReader();
    const chunks = [];
    for (let read; (read = await reader?.read())?.value; ) {
      chunks.push(read.value);
      this.loaded[name] += read.value.length;
    }
    return new Blob(chunks);
  }

  /**
   * If the site has been published again, this tab goes over to the new one as a whole.
   * @param {string} name
   * @returns {Promise<never>}
   */
  async #lacking(name) {
    const page = await fetch(addressFor("playground"), { cache: "no-store" });
    if (!page.ok || (await this.#isOurs(page))) throw new Incomplete(name);
    location.reload();
    return new Promise(() => {});
  }

  /** @param {Response} page */
  async #isOurs(page) {
    return (await page.clone().text()).includes(this.#script.replace(/.*\//, ""));
  }

  /**
   * The pages are kept last, so that offline they open a version which is all there.
   * @param {string[]} others The files to leave out.
   * @returns {Promise<boolean>} Whether the site now works offline.
   */
  async keepAll(others) {
    const [cache, { sizes, pages, offline, licences }] = [await this.#cache, this.#site];
    if (!cache || !navigator.serviceWorker) return false;
    const [front, kept] = [addressFor("playground"), await cache.keys()];
    const keptFront = await cache.match(front);
    const beside = [this.#script, new URL(licences, document.baseURI).href];
    if (!keptFront || !(await this.#isOurs(keptFront))) {
      const names = Object.keys(sizes).filter((name) => !others.includes(name));
      const queue = names.values();
      const work = async () => {
        for (const name of queue) await this.blob(name);
      };
      await Promise.all([work(), work(), work(), work()]);
      const stored = await Promise.all(names.map((name) => cache.match(this.#address(name))));
      if (!stored.every(Boolean)) return false;
      await cache.addAll([beside[0], new Request(beside[1], { cache: "no-cache" })]);
      const addresses = pages.map((page) => addressFor(page)).reverse(); // The front one is last.
      const replies = await Promise.all(addresses.map((at) => fetch(at, { cache: "no-cache" })));
      for (const page of replies) if (!(await this.#isOurs(page))) throw new Incomplete(page.url);
      for (const [k, page] of replies.entries())
        await cache.put(addresses[k], new Response(await page.blob()));
      const ours = new Set([...addresses, ...beside]);
      for (const name in sizes) ours.add(this.#address(name));
      for (const { url } of kept) if (!ours.has(url)) await cache.delete(url);
    }
    return navigator.serviceWorker.register(offline).then(
      async () => !!(await navigator.serviceWorker.ready),
      () => !!navigator.serviceWorker.controller, // Offline, the one from before stays.
    );
  }
}
