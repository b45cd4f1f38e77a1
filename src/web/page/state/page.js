// What belongs to no view and to no player.

import { either, isFlag, isText, oneOf, orNull, shape } from '../game/shape.js';
import { changing } from './world.js';

/**
 * @typedef {object} PlayersDialog
 * @property {'players'} name
 * @property {boolean} isMoreOpen
 * @property {string} answer to the sum that stands between a child and removing a player
 * @property {'restored' | 'damaged' | 'later' | 'crowded' | 'full' | null} news of the last file that was to be restored
 */
/**
 * @typedef {object} Page
 * @property {{ name: 'help' } | PlayersDialog | null} dialog
 * @property {string | null} puzzleLink the query of one that is yet to be followed, for whoever says that they are playing
 */

/** @type {Page} */
export const FRESH_PAGE = { dialog: null, puzzleLink: null };

/** @type {PlayersDialog} */
export const PLAYERS_DIALOG = { name: 'players', isMoreOpen: false, answer: '', news: null };

const isRestoreResult = oneOf([null, 'restored', 'damaged', 'later', 'crowded', 'full']);

export const isPage = shape({
  puzzleLink: orNull(isText),
  dialog: orNull(
    either(
      shape({ name: oneOf(['help']) }),
      shape({ name: oneOf(['players']), isMoreOpen: isFlag, answer: isText, news: isRestoreResult }),
    ),
  ),
});

export const openHelp = changing('page', { dialog: { name: 'help' } });
export const openPlayers = changing('page', { dialog: PLAYERS_DIALOG });
export const closeDialog = changing('page', { dialog: null });
