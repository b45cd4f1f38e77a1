// Constants that no source file defines: `.ci/bundler/build.js` replaces each name with its value when it bundles the
// site.

/** A hash of the site's page and scripts, which changes whenever one of them does. */
declare const VERSION: string;
/** Whether the site was built with `--tables`, and so has solved tables in its folder `tables`. */
declare const HAS_TABLES: boolean;
/**
 * The WebAssembly module, gzipped and then base64-encoded. It is set in the copy of the engine's script that is
 * embedded in `index.html` and in the npm package. In the separate file `engine.js` it is empty, because that script
 * fetches `engine.wasm`.
 */
declare const PACKED_MODULE: string;
/** The files that the Rust code generates for the page (animal tiles and translations), as a map from name to text. */
declare const PAGE_FILES: Record<string, string>;
