// The page's Content-Security-Policy lets no plain string name a script. These addresses are all the site's own.

/** @type {{ createScriptURL: (url: string) => string } | undefined} */
let policy;

/** @param {string} url of a Worker or of the service worker */
export function trusted(url) {
  const { trustedTypes } = /** @type {any} */ (globalThis);
  policy ??= trustedTypes?.createPolicy('zlapmy-lwa', { createScriptURL: String });
  return policy?.createScriptURL(url) ?? url;
}
