// The page's Content-Security-Policy requires Trusted Types: the browser refuses to start a Worker from a plain string.

/** @type {{ createScriptURL: (url: string) => string } | undefined} */
let policy;

/**
 * Marks the address of a script as trusted. Returns `url` unchanged in a browser without Trusted Types.
 * @param {string} url the address of one of the site's own scripts, never text from a user
 */
export function trustedUrl(url) {
  const { trustedTypes } = /** @type {any} */ (globalThis);
  policy ??= trustedTypes?.createPolicy('zlapmy-lwa', { createScriptURL: String });
  return policy?.createScriptURL(url) ?? url;
}
