// Keeps one whole version of the site for use offline.
//
// A version's files are in a folder that is named after their hash, and only the home page says
// which folder to use. So a page that is open goes on with its own version, and the next one to
// load has the new version whole.

/**
 * The build fills in the version, and each file's path and hash.
 * @type {{version: string, files: [path: string, integrity: string][]}}
 */
const SITE = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
/** Other sites on this host share the caches. */
const PREFIX = `csp ${HOME} `;
const CACHE = PREFIX + SITE.version;

const otherCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

/**
 * A copy of a file that is here already, perhaps as part of another version.
 * @param {string} path
 * @param {string} integrity
 */
async function findCopy(path, integrity) {
  for (const cacheName of [CACHE, ...(await otherCaches())]) {
    const theirs = path.replace(SITE.version, cacheName.slice(PREFIX.length));
    const copy = await caches.match(theirs, { cacheName, ignoreVary: true });
    const bytes = await copy?.arrayBuffer();
    if (!copy || !bytes) continue;
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    // A module's imports go by the address of its response, so it must not bring the old one.
    if (integrity === `sha256-${btoa(String.fromCharCode(...hash))}`)
      return new Response(bytes, copy);
  }
}

/** Fails unless every file is of this version, as some may not be while a site is being copied. */
async function keepSite() {
  // A host may add to a page, so it has no hash to check.
  const home = await fetch(HOME, { cache: "reload" });
  if (!(await home.clone().text()).includes(SITE.version)) throw new Error("the page is another");
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {[string, string]} */ [path, integrity]) => {
    const file =
      (await findCopy(path, integrity)) ??
      (await fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" })));
    await cache.put(path, file);
  };
  await Promise.all(SITE.files.map(keep));
  // It comes last, as it marks the site as whole. A browser would refuse one that was redirected.
  await cache.put(HOME, new Response(home.body, home));
}

/** If the site has been taken down, the next visit must show what is at its address now. */
async function leaveIfGone() {
  const script = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => {});
  if (script?.status !== 404 && script?.status !== 410) return;
  await worker.registration.unregister();
  await Promise.all([CACHE, ...(await otherCaches())].map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const url = `${origin}${pathname}`.replace(/\/index\.html$/, "/");
  // Another version's home page would bring that version back.
  for (const cacheName of url === HOME ? [CACHE] : [CACHE, ...(await otherCaches())]) {
    const kept = await caches.match(url, { cacheName, ignoreVary: true });
    if (kept) return kept;
  }
  return fetch(request);
}

/** Drops the other versions, once the only page that is open has this one. */
async function dropOthers() {
  const [pages, others] = [await worker.clients.matchAll({ type: "window" }), await otherCaches()];
  const { installing, waiting } = worker.registration;
  if (pages.length > 1 || installing || waiting) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * Tells a page which version is kept. The cache may be gone, as any site on this host can clear it.
 * @param {ExtendableMessageEvent} greeting Its data is the page's version.
 */
async function greet({ data, source }) {
  if (!(await caches.match(HOME, { cacheName: CACHE, ignoreVary: true }))) await keepSite();
  source?.postMessage(SITE.version);
  if (data === SITE.version) await dropOthers();
}

worker.addEventListener("install", (event) =>
  event.waitUntil(keepSite().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(greet(event)));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method === "GET" && url.startsWith(HOME)) event.respondWith(answer(event.request));
  if (mode === "navigate") event.waitUntil(leaveIfGone());
});
