// What `.ci/bundler/build.js` puts in place of these names.

/** Differs whenever the site does. */
declare const VERSION: string;
/** Whether the site has a folder `tables`. */
declare const HAS_TABLES: boolean;
/** In the engine inside `index.html`: its module, as gzip in base64. In `engine.js` it is empty. */
declare const PACKED_MODULE: string;
/** In the page: the text of each generated file, by its name. */
declare const PAGE_FILES: Record<string, string>;
