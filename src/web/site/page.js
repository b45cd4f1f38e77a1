// The site's page: the board, and what lets a served site be installed and work offline.

import '../page/main.js';
import { trusted } from './trust.js';

/** @type {(rel: string, href: string) => HTMLElement} */
const link = (rel, href) => Object.assign(document.createElement('link'), { rel, href });

// A file on a disk has no neighbours, and needs none.
if (location.protocol.startsWith('http')) {
  document.head.append(link('manifest', 'manifest.json'), link('apple-touch-icon', 'icon-192.png'));
  // Only a secure address has a service worker. Without one the board still works while it is online.
  navigator.serviceWorker?.register(trusted('offline.js')).catch(() => {});
}
