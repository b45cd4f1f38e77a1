// The page's labels in each language. The page receives them as JSON, which is generated from files such as
// `en-page.ftl` in `src/engine/words`.

/** @import { Animal, Side, Variant } from './game/notation.js' */
/** @import { Settings, SquareNames } from './state/settings.js' */
import { readFile } from './host.js';

/**
 * The labels of each language, by language code and message id.
 * @type {Record<string, Record<string, string>>}
 */
let catalogues = {};

/** Loads the labels of all languages up front, so that switching the language works even when the server is down. */
export async function loadWords() {
  catalogues = JSON.parse(await readFile('words.json'));
}

/** Returns the codes of all languages, such as `en`. */
export const languages = () => Object.keys(catalogues);

/**
 * Returns a language's name in that language.
 * @param {string} code
 */
export const languageName = (code) => catalogues[code]['page_language_name'];

let chosen = 'en';
/** @type {SquareNames | null} */
let chosenSquares = null;

export const language = () => chosen;

/**
 * Returns the language to use: the chosen one, else the first of the browser's languages that the page has, else
 * English.
 * @param {Settings} settings
 */
const languageFor = ({ language }) =>
  [language, ...navigator.languages.map((tag) => tag.toLowerCase().split('-')[0])].find((code) =>
    languages().includes(code ?? ''),
  ) ?? 'en';

/**
 * Sets the page's language, and the names of the squares.
 * @param {Settings} settings
 */
export function setLanguage(settings) {
  chosen = languageFor(settings);
  chosenSquares = settings.squares;
  // Assigning `lang` makes the browser recalculate all styles, even if the value is unchanged.
  if (document.documentElement.lang !== chosen) document.documentElement.lang = chosen;
}

/** Returns how the squares are named: as the user has chosen, or as is usual in the current language. */
export const squareNames = () => chosenSquares ?? /** @type {SquareNames} */ (t('page_default_squares'));

/**
 * Returns the rule set that speakers of the user's language usually play.
 * @param {Settings} settings
 */
export const usualRules = (settings) =>
  /** @type {Variant} */ (catalogues[languageFor(settings)]['page_default_rules']);

/**
 * Joins the non-empty `parts` into one paragraph. Some languages put no space between sentences.
 * @param {(string | false | null | undefined)[]} parts
 */
export const sentences = (...parts) => parts.filter(Boolean).join(t('page_sentence_gap'));

/**
 * Returns the length of `text` in Latin letters. A Japanese character takes about twice the room, and twice as long to
 * read aloud.
 * @param {string} text
 */
export const readingLength = (text) => text.replace(/[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/gu, 'xx').length;

/**
 * Translates: returns the label with this message id in the current language.
 * @param {string} id
 * @param {Record<string, string | number>} values the values for the label's placeholders. For example,
 *   `{ side: 'Sky' }` replaces `{$side}` with `Sky`.
 */
export function t(id, values = {}) {
  return catalogues[chosen][id].replace(/\{\$(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Returns whether a line of `text` begins with the label `id`, in any language and with any values in its placeholders.
 * @param {string} text
 * @param {string} id
 */
export function hasLineStartingWith(text, id) {
  const patterns = Object.values(catalogues).map((labels) =>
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
