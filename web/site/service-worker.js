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

/** Fails unless every file is of this version, as some may not be while a site is being copied. */
async function install() {
  // A host may add to a page, so it has no hash to check.
  const home = await fetch(HOME, { cache: "reload" });
  if (!(await home.clone().text()).includes(SITE.version)) throw new Error("the page is another");
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {[string, string]} */ [path, integrity]) => {
    const file = await fetch(path, { integrity }).catch(() =>
      fetch(path, { integrity, cache: "reload" }),
    );
    await cache.put(path, file);
  };
  await Promise.all(SITE.files.map(keep));
  // A browser refuses a page from here that says it was redirected.
  await cache.put(HOME, new Response(home.body, home));
  await worker.skipWaiting();
}

const otherCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const url = `${origin}${pathname}`.replace(/\/index\.html$/, "/");
  for (const cacheName of [CACHE, ...(await otherCaches())]) {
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

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(HOME)) event.respondWith(answer(event.request));
});
worker.addEventListener("message", (event) => {
  event.source?.postMessage(SITE.version);
  if (event.data === SITE.version) event.waitUntil(dropOthers());
});
