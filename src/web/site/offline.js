// The service worker. It keeps one version of `index.html`, which is the whole board, so no visit can mix two versions.
//
// A browser looks for a new version of this script a few seconds into each visit. That one replaces the kept page for
// the next visit. Games and tables are kept elsewhere, and stay.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FOLDER = worker.registration.scope;
/** One host may serve the site in several folders. */
const PREFIX = `zlapmy-lwa ${FOLDER} `;
const CACHE = PREFIX + VERSION;
const PAGE = new URL('index.html', FOLDER).href;
const EXTRAS = ['manifest.json', 'icon-192.png'].map((name) => new URL(name, FOLDER).href);

/** @param {string} url */
const withoutQuery = (url) => url.replace(/[?#].*/s, '');
/** @param {string} url */
const isPage = (url) => [FOLDER, PAGE].includes(withoutQuery(url));

/** The page's text. The first try takes what the browser has just loaded, and the second is sure not to be stale. */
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

async function install() {
  const page = new Response(await fetchPage(), { headers: { 'Content-Type': 'text/html; charset=utf-8' } });
  const cache = await caches.open(CACHE);
  await Promise.all([cache.put(PAGE, page), cache.addAll(EXTRAS)]);
  await worker.skipWaiting();
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener('fetch', (event) => {
  const address = isPage(event.request.url) ? PAGE : withoutQuery(event.request.url);
  if (address !== PAGE && !EXTRAS.includes(address)) return;
  event.respondWith(caches.match(address, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
