// The page's labels in each language. The page receives them as JSON, which is generated from `en-page.ftl` and
// `pl-page.ftl` in `src/engine/words`.

/** @import { Animal, Side, Variant } from './game/notation.js' */
import { readFile } from './host.js';

/** @typedef {'en' | 'pl'} Language */

/** @type {Language[]} */
export const LANGUAGES = ['en', 'pl'];

/** @type {Record<string, string>[]} */
let catalogues = [];

/** Loads the labels of all languages up front, so that switching the language works even when the server is down. */
export async function loadWords() {
  catalogues = await Promise.all(LANGUAGES.map(async (code) => JSON.parse(await readFile(`words-${code}.json`))));
}

/** @type {Language} */
let chosen = 'en';

export const language = () => chosen;

/**
 * Sets the page's language.
 * @param {Language | null} preferred `null` selects the first of the browser's languages that the page supports, or
 *   else English
 */
export function setLanguage(preferred) {
  const known = navigator.languages.flatMap((tag) =>
    LANGUAGES.filter((code) => tag.toLowerCase().split('-')[0] === code),
  );
  chosen = preferred ?? known[0] ?? 'en';
  // Assigning `lang` makes the browser recalculate all styles, even if the value is unchanged.
  if (document.documentElement.lang !== chosen) document.documentElement.lang = chosen;
}

/**
 * Translates: returns the label with this message id in the current language.
 * @param {string} id
 * @param {Record<string, string | number>} values the values for the label's placeholders. For example,
 *   `{ side: 'Sky' }` replaces `{$side}` with `Sky`.
 */
export function t(id, values = {}) {
  return catalogues[LANGUAGES.indexOf(chosen)][id].replace(/\{\$(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Returns whether a line of `text` begins with the label `id`, in any language and with any values in its placeholders.
 * @param {string} text
 * @param {string} id
 */
export function hasLineStartingWith(text, id) {
  const patterns = catalogues.map((labels) =>
    labels[id]
      .split(/\{\$\w+\}/)
      .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
      .join('.*'),
  );
  return new RegExp(`^(?:${patterns.join('|')})`, 'm').test(text);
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

/**
 * Returns a rule set's short name, such as "Polish rules".
 * @type {(variant: Variant) => string}
 */
export const rulesName = (variant) => t(variant === 'dobutsu' ? 'page_japanese_rules' : 'page_polish_rules');

/**
 * Returns a rule set's full name, such as "Polish: Złapmy Lwa!".
 * @param {Variant} variant
 */
export const variantName = (variant) => t(variant === 'dobutsu' ? 'page_dobutsu' : 'page_zlapmylwa');
