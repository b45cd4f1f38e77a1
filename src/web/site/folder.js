// Finds the address of the site's folder, against which the page resolves the names of the site's other files.

/** How long the page waits for the web server when it checks whether its own address names a folder. */
const TIMEOUT_MS = 3000;

/**
 * Adds a missing slash to the page's address. Some web servers serve the folder `/lew/` as `/lew` without redirecting,
 * and the site's files would then be looked for in `/`.
 *
 * `/lew` could also be a file with a hidden extension. So the address changes only if the folder has `offline.js`.
 */
async function addMissingSlash() {
  const { origin, pathname, search, hash } = location;
  if (/\/$|\.html?$/i.test(pathname)) return;
  const folder = `${origin}${pathname}/`;
  const response = await fetch(`${folder}offline.js`, { method: 'HEAD', signal: AbortSignal.timeout(TIMEOUT_MS) });
  const isScript = response.ok && response.headers.get('Content-Type')?.includes('javascript');
  if (isScript) history.replaceState(history.state, '', folder + search + hash);
}

const isServed = location.protocol.startsWith('http');
// If the check fails, the board still works. It only cannot be used offline.
if (isServed) await addMissingSlash().catch(() => {});

/** The URL of the site's folder. It is empty if the page has no folder on a web server, as in a file or a Blob. */
export const FOLDER = isServed ? new URL('.', location.href).href : '';
