// The static site, and a plain host for it.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';

const ROOT = path.join(import.meta.dirname, '../..');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.json': 'application/json', '.png': 'image/png' };
/** No host keeps the site at its root here, so that a path from the root would fail. */
const PLACE = '/gry/z%C5%82apmy%20lwa/';

/** As `.ci/site` writes it without `--tables`, and with. */
export const SITE = path.join(ROOT, 'target/tmp/site');
export const SITE_WITH_TABLES = path.join(ROOT, 'target/tmp/site-with-tables');

export function buildSites() {
  for (const args of [[SITE], [SITE_WITH_TABLES, '--tables']]) {
    execFileSync(path.join(ROOT, '.ci/site'), args, { stdio: ['ignore', 'ignore', 'inherit'] });
  }
}

/**
 * Serves `folder` with no header but each file's type.
 *
 * A test may change the host's `folder`, read the names in its `requests`, and put under a name in `edits` a function
 * that changes that file's bytes.
 */
export async function serveSite(folder) {
  const host = { folder, requests: [], edits: {} };
  const server = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, host.url);
    const name = pathname.slice(PLACE.length) || 'index.html';
    host.requests.push(name);
    const bytes = pathname.startsWith(PLACE) && (await readFile(path.join(host.folder, name)).catch(() => undefined));
    if (!bytes) return response.writeHead(pathname === '/favicon.ico' ? 204 : 404).end();
    response.setHeader('Content-Type', TYPES[path.extname(name)] ?? 'application/octet-stream');
    response.end(host.edits[name]?.(bytes) ?? bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host.url = `http://127.0.0.1:${server.address().port}${PLACE}`;
  host.stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return host;
}
