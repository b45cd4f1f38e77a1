// The service worker, which lets the site work offline. It caches one version of `index.html`. That single file
// contains the whole application, so a visit can never mix files of two versions.
//
// The browser checks for a new version of this script a few seconds into each visit. A new script caches the new
// `index.html`, which the user sees on the next visit. Games and tables are stored outside the cache, and are not lost.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FOLDER = worker.registration.scope;
/** Cache names contain the site's folder, because one web server may hold several copies of the site. */
const PREFIX = `zlapmy-lwa ${FOLDER} `;
const CACHE = PREFIX + VERSION;
const PAGE = new URL('index.html', FOLDER).href;
const EXTRAS = ['manifest.json', 'icon-192.png'].map((name) => new URL(name, FOLDER).href);

/** @param {string} url */
const withoutQuery = (url) => url.replace(/[?#].*/s, '');
/** @param {string} url */
const isPage = (url) => [FOLDER, PAGE].includes(withoutQuery(url));

/**
 * Returns the text of the `index.html` that belongs to this script's version. Tries the browser's HTTP cache first, to
 * avoid downloading the page twice. If the cached page has another version or is truncated, fetches the page from the
 * web server.
 */
async function fetchPage() {
  const visited = (await worker.clients.matchAll({ includeUncontrolled: true })).find(({ url }) => isPage(url));
  for (const request of [
    new Request(visited?.url ?? PAGE, { cache: 'force-cache' }),
    new Request(PAGE, { cache: 'reload' }),
  ]) {
    const text = await (await fetch(request)).text();
    if (text.includes(VERSION) && text.includes('</html>')) return text;
  }
  throw new Error('index.html is of another version, so the site is probably being replaced');
}

async function fillCache() {
  const page = new Response(await fetchPage(), { headers: { 'Content-Type': 'text/html; charset=utf-8' } });
  const cache = await caches.open(CACHE);
  await Promise.all([cache.put(PAGE, page), cache.addAll(EXTRAS)]);
}

/**
 * Answers a request from the cache. If the browser has cleared the cache, for example to free space, answers from the
 * network, and fills the cache again.
 * @param {FetchEvent} event
 * @param {string} address
 */
async function respond(event, address) {
  const cached = await caches.match(address, { cacheName: CACHE }).catch(() => undefined);
  if (!cached) event.waitUntil(fillCache().catch(() => {}));
  return cached ?? fetch(event.request);
}

async function deleteOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

worker.addEventListener('install', (event) => event.waitUntil(fillCache().then(() => worker.skipWaiting())));
worker.addEventListener('activate', (event) => event.waitUntil(deleteOtherVersions()));
worker.addEventListener('fetch', (event) => {
  const address = isPage(event.request.url) ? PAGE : withoutQuery(event.request.url);
  if (address !== PAGE && !EXTRAS.includes(address)) return;
  event.respondWith(respond(event, address));
});
