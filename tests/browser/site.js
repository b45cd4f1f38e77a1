// Builds the static site, and serves it from a minimal web server.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';

const ROOT = path.join(import.meta.dirname, '../..');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.json': 'application/json', '.png': 'image/png' };
/**
 * The site is served from a subfolder, so that the tests fail if the site uses an absolute path such as `/engine.js`.
 */
const BASE_PATH = '/gry/z%C5%82apmy%20lwa/';

/** The folders of the site as built without `--tables` and with it. `.ci/run` builds into the same folders. */
export const SITE = path.join(ROOT, 'target/tmp/site');
export const SITE_WITH_TABLES = path.join(ROOT, 'target/tmp/site-with-tables');

export function buildSites() {
  for (const args of [[SITE], [SITE_WITH_TABLES, '--tables']]) {
    execFileSync(path.join(ROOT, '.ci/site'), args, { stdio: ['ignore', 'ignore', 'inherit'] });
  }
}

/**
 * Serves `folder`, with no HTTP header except `Content-Type` and those in `headers`. Returns an object through which a
 * test controls the server:
 *
 * - `folder` can be changed, to simulate the upload of a new version.
 * - `headers` maps the name of an HTTP header to its value.
 * - `requests` lists the names of the files that have been requested.
 * - `edits` maps a file's name to a function that changes its bytes, for example to cut the file short.
 */
export async function serveSite(folder) {
  const host = { folder, requests: [], edits: {}, headers: {} };
  const server = createServer(async ({ url }, response) => {
    // Like some real hosts, this server answers the folder's address without its last slash, and does not redirect.
    const pathname = new URL(url, host.url).pathname.replace(/lwa$/, 'lwa/');
    const name = pathname.slice(BASE_PATH.length) || 'index.html';
    host.requests.push(name);
    const bytes =
      pathname.startsWith(BASE_PATH) && (await readFile(path.join(host.folder, name)).catch(() => undefined));
    if (!bytes) return response.writeHead(pathname === '/favicon.ico' ? 204 : 404).end();
    response.setHeader('Content-Type', TYPES[path.extname(name)] ?? 'application/octet-stream');
    response.setHeaders(new Headers(host.headers));
    response.end(host.edits[name]?.(bytes) ?? bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host.url = `http://127.0.0.1:${server.address().port}${BASE_PATH}`;
  host.stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return host;
}
