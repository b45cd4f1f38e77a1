// The page's labels, from the program's catalogues.

/** @import { Animal, Side, Variant } from './game/notation.js' */
import { readCatalogue } from './host.js';

/** @typedef {'en' | 'pl'} Language */

/** @type {Language[]} */
export const LANGUAGES = ['en', 'pl'];

/** @type {Record<string, string>[]} */
let catalogues = [];

/** Both at once, so that the switch works without the server. */
export async function loadWords() {
  catalogues = await Promise.all(LANGUAGES.map((code) => readCatalogue(`words-${code}.json`)));
}

/** @type {Language} */
let chosen = 'en';

export const language = () => chosen;

/** @param {Language | null} preferred without one, the browser's first language that there is a catalogue for */
export function setLanguage(preferred) {
  const known = navigator.languages.flatMap((tag) =>
    LANGUAGES.filter((code) => tag.toLowerCase().split('-')[0] === code),
  );
  chosen = preferred ?? known[0] ?? 'en';
  // Even the same value would have every style worked out anew.
  if (document.documentElement.lang !== chosen) document.documentElement.lang = chosen;
}

/**
 * @param {string} id
 * @param {Record<string, string | number>} values for its placeholders
 */
export function t(id, values = {}) {
  return catalogues[LANGUAGES.indexOf(chosen)][id].replace(/\{\$(\w+)\}/g, (_, name) => String(values[name]));
}

const ANIMALS = {
  lion: 'page_lion',
  giraffe: 'page_giraffe',
  elephant: 'page_elephant',
  chick: 'page_chick',
  hen: 'page_hen',
};

/** @param {Animal} animal */
export const animalName = (animal) => t(ANIMALS[animal]);

/** @param {Side} side */
export const sideName = (side) => t(side === 'first' ? 'page_first' : 'page_second');

/** @type {(variant: Variant) => string} in a few letters */
export const rulesName = (variant) => t(variant === 'dobutsu' ? 'page_japanese_rules' : 'page_polish_rules');

/** @param {Variant} variant */
export const variantName = (variant) => t(variant === 'dobutsu' ? 'page_dobutsu' : 'page_zlapmylwa');
