// The entry point of the site's `index.html`. It starts the board, and sets up offline use and "Add to Home Screen".

import '../page/main.js';
import { trustedUrl } from './trusted-types.js';

/** @type {(rel: string, href: string) => HTMLElement} */
const link = (rel, href) => Object.assign(document.createElement('link'), { rel, href });

// When `index.html` is opened from a disk, the site's other files may be missing, and the page works offline anyway.
if (location.protocol.startsWith('http')) {
  document.head.append(link('manifest', 'manifest.json'), link('apple-touch-icon', 'icon-192.png'));
  // Browsers allow a service worker only over HTTPS or on localhost. Without one, the board still works online.
  navigator.serviceWorker?.register(trustedUrl('offline.js')).catch(() => {});
}
