// The entry point of the site's `index.html`. It starts the board, and sets up offline use and "Add to Home Screen".

import { IS_EMBEDDED } from '../page/frame.js';
import '../page/main.js';
import { FOLDER } from './folder.js';
import { trustedUrl } from './trusted-types.js';

/** @type {(rel: string, href: string) => HTMLElement} */
const link = (rel, href) => Object.assign(document.createElement('link'), { rel, href });

async function registerServiceWorker() {
  await navigator.serviceWorker?.register(trustedUrl('offline.js'));
}

// The manifest and the service worker are skipped if `index.html` was opened as a local file. The site's other files
// may then be missing, and the page already works offline. They are also skipped for a board in an article,
// which stores nothing but tables.
if (FOLDER && !IS_EMBEDDED) {
  document.head.append(link('manifest', 'manifest.json'), link('apple-touch-icon', 'icon-192.png'));
  // Browsers allow a service worker only over HTTPS or on localhost, and not where cookies are blocked. Without one,
  // the board still works online.
  registerServiceWorker().catch(() => {});
}
