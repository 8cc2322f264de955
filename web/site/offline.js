// A site's service worker. It serves what `files.js` has kept, and leaves all else to the host.

const worker = /** @type {any} */ (self);
const ROOT = new URL(worker.registration.scope).pathname;
const PATIENCE_MS = 3000; // for a connection that is there but does not answer

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);

/** @param {string} address */
const kept = (address) =>
  caches.match(address, { cacheName: `marginlab:${ROOT}`, ignoreVary: true });

/**
 * The host is asked first, so that a newly published site opens at once.
 * @param {Request} request
 */
async function page(request) {
  const { origin, pathname, search } = new URL(request.url);
  const path = origin + pathname.replace(/index\.html$/, "");
  const standIn =
    (await kept(path)) ?? ((await kept(`${path}/`)) && Response.redirect(`${path}/${search}`));
  if (!standIn) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  /** @type {Response | undefined} */
  const reply = await Promise.race([
    fresh.catch(() => undefined),
    new Promise((done) => setTimeout(done, PATIENCE_MS)),
  ]);
  return reply && reply.status < 500 ? reply : standIn;
}

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  /** @type {Request} */
  const request = event.request;
  if (request.method !== "GET" || !request.url.startsWith(worker.registration.scope)) return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (request.destination === "script")
    event.respondWith(kept(request.url).then((script) => script ?? fetch(request)));
});
