// The state that belongs to no view and no player: the open dialog, and a pending puzzle link.

/** @import { Picture } from './player.js' */
import { either, isBoolean, isString, oneOf, orNull, shape } from '../game/shape.js';
import { PICTURES } from './player.js';

/**
 * How an attempt to restore or remove a player ended, and which player it was about.
 * @typedef {{ name: (typeof OUTCOMES)[number], picture: Picture }} Outcome
 */
/**
 * @typedef {object} PlayersDialog
 * @property {'players'} name
 * @property {boolean} isMoreOpen whether the section "For grown-ups" is expanded
 * @property {string} answer what the user has typed as the answer to a multiplication question. The question keeps a
 *   small child from adding or removing a player.
 * @property {Outcome | null} outcome the outcome of the latest attempt to restore or remove a player
 */
/**
 * @typedef {object} Page
 * @property {{ name: 'help' | 'settings' | 'overview' } | PlayersDialog | null} dialog
 * @property {string | null} puzzleLink the query string of a puzzle link that has not been opened yet. The link is held
 *   here until the user has chosen a player, so that the puzzle counts for the right player.
 */

/** @type {Page} */
export const INITIAL_PAGE = { dialog: null, puzzleLink: null };

/** @type {PlayersDialog} */
export const PLAYERS_DIALOG = { name: 'players', isMoreOpen: false, answer: '', outcome: null };

const OUTCOMES = /** @type {const} */ (['restored', 'joined', 'unchanged', 'damaged', 'later', 'full', 'removed']);
const isOutcome = shape({ name: oneOf(OUTCOMES), picture: oneOf(PICTURES) });

export const isPage = shape(
  {
    puzzleLink: orNull(isString),
    dialog: orNull(
      either(
        shape({ name: oneOf(['help', 'settings', 'overview']) }),
        shape(
          { name: oneOf(['players']), isMoreOpen: isBoolean, answer: isString, outcome: orNull(isOutcome) },
          PLAYERS_DIALOG,
        ),
      ),
    ),
  },
  INITIAL_PAGE,
);
