// The site's page: the board, and what lets a served site be installed and work offline.

import '../board/page/main.js';
import { html } from '../board/page/ui/dom.js';
import { trusted } from './trust.js';

// A file on a disk has no neighbours, and needs none.
if (location.protocol.startsWith('http')) {
  document.head.append(
    html('link', { rel: 'manifest', href: 'manifest.json' }),
    html('link', { rel: 'apple-touch-icon', href: 'icon-192.png' }),
  );
  // Only a secure address has a service worker. Without one the board still works while it is online.
  navigator.serviceWorker?.register(trusted('offline.js')).catch(() => {});
}
