// Converts the keys `settings`, `play`, `puzzles` and `study` of storage version 1. That version had no separate
// players, so its game, puzzle, study and progress go to the first player.

/** @import { Check } from '../game/shape.js' */
/** @import { Player } from '../state/player.js' */
import { newGame, PERFECT, canonicalStart } from '../game/notation.js';
import { isBoolean } from '../game/shape.js';
import { follow, treeOf, withLine } from '../game/tree.js';
import { INITIAL_PLAY, isMatch } from '../state/play.js';
import { isPlayer, newPlayer, PICTURES } from '../state/player.js';
import { INITIAL_PUZZLES, isSavedPuzzle, savedPuzzle } from '../state/puzzles.js';
import { INITIAL_SETTINGS, isSettings } from '../state/settings.js';
import { INITIAL_STUDY, isSavedStudy, savedStudy } from '../state/study.js';
import { archivesOf, KINDS, playerName, puzzleName, SETTINGS_NAME } from './kinds.js';
import { read, write } from './web-storage.js';

/** The `id` given to a migrated game, puzzle or study. Storage version 1 held only one of each, and had no ids. */
const ID = 1;
const RUNGS_PER_GRADE = 3;
const [FIRST] = PICTURES;

/**
 * For each key of version 1: the validator of its value, and the function that stores the value in the current format.
 * A validator that throws an exception counts as having failed.
 * @type {Record<string, { isValid: Check, store: (stored: any) => boolean }>}
 */
export const VERSION_1_KEYS = {
  settings: {
    isValid: (stored) => isSettings(settingsOf(stored)) && isValidChange(() => setupOf(stored)),
    store: (stored) => write(SETTINGS_NAME, KINDS.settings, settingsOf(stored)) && changePlayer(() => setupOf(stored)),
  },
  play: {
    isValid: (stored) => isMatch(matchOf(stored)),
    store: (stored) => archivesOf(FIRST).games.put(/** @type {any} */ (matchOf(stored))) && changePlayer(() => ({})),
  },
  puzzles: {
    isValid: (stored) => isSavedPuzzle(puzzleOf(stored)) && isValidChange(ladderOf(stored)),
    store: (stored) => write(puzzleName(FIRST), KINDS.puzzle, puzzleOf(stored)) && changePlayer(ladderOf(stored)),
  },
  study: {
    isValid: (stored) => isSavedStudy(studyOf(stored)),
    store: (stored) => archivesOf(FIRST).studies.put(studyOf(stored)),
  },
};

/** @typedef {(player: Player) => Partial<Player>} PlayerChange */

/**
 * Returns whether applying `change` to a new player gives a valid player.
 * @type {(change: PlayerChange) => boolean}
 */
const isValidChange = (change) => isPlayer({ ...newPlayer(FIRST), ...change(newPlayer(FIRST)) });

/** @param {PlayerChange} change */
function changePlayer(change) {
  const player = read(playerName(FIRST), KINDS.player) ?? newPlayer(FIRST, Date.now());
  return write(playerName(FIRST), KINDS.player, { ...player, home: 'play', ...change(player) });
}

/** @param {any} stored */
const settingsOf = ({ language, sound, coach, coordinates }) => ({
  ...INITIAL_SETTINGS,
  language,
  sound,
  coach,
  coordinates,
});

/**
 * Converts the settings of version 1 to a player's options for a new game. Level 0 was the default in version 1, so it
 * becomes the current default, the adaptive opponent.
 * @param {any} stored
 * @returns {Partial<Player>}
 */
function setupOf({ variant, level, twoPeople, side, handicap, givesHandicap }) {
  const kind = twoPeople ? 'people' : level === 0 ? 'growing' : 'fixed';
  return { setup: { variant, opponent: { kind, strength: level }, side, handicap, givesHandicap } };
}

/** @param {any} stored */
function matchOf({ variant, start, moves, side, twoPeople, level }) {
  const opponent = isBoolean(twoPeople) && { kind: twoPeople ? 'people' : 'fixed', strength: level };
  return { ...INITIAL_PLAY.match, id: ID, game: { ...newGame(variant, start), moves }, side, opponent };
}

/** @type {(stored: any) => PlayerChange} */
const ladderOf =
  ({ rung, solved, puzzle }) =>
  (player) =>
    solved < player.solved ? {} : { rung, solved, spoilt: puzzle?.isSpoilt ? [ID] : [] };

/** @param {any} stored */
function puzzleOf({ rung, puzzle: stored }) {
  if (stored === null) return savedPuzzle(INITIAL_PUZZLES);
  const { variant, start, moves, solution } = stored;
  const grade = 1 + Math.floor(rung / RUNGS_PER_GRADE);
  const puzzle = { id: ID, kind: 'win', game: newGame(variant, start), solution, grade, played: null, level: PERFECT };
  // The puzzle may have been saved after a correct move but before the opponent's reply. Rounding the number of moves
  // up to an even number adds that reply.
  return { ...savedPuzzle(INITIAL_PUZZLES), puzzle, found: moves.length + (moves.length % 2) };
}

/**
 * Converts a study from storage version 1. In that version, if the board showed a variation, `moves` held all moves
 * from the start position to the variation's end, and `main` held the game's own moves.
 * @param {any} stored
 */
function studyOf({ variant, start, moves, main, ply, first, second, result, bottom }) {
  const game = main ?? moves;
  const spots = [{ tree: treeOf(game), at: 0 }];
  for (const move of moves) {
    let { tree, at } = spots[spots.length - 1];
    // A variation that begins after the end of the game must repeat the game's last move (see `branchAfterEnd` in
    // `actions/study.js`).
    if (at > 0 && at === game.length) [tree, at] = [withLine(tree, at - 1, [game[at - 1]]), tree.length];
    spots.push(follow({ tree, at }, move));
  }
  const { tree } = spots[spots.length - 1];
  const record = { variant, start: canonicalStart(start), tree, first, second, result };
  return { ...savedStudy(INITIAL_STUDY), ...record, at: spots[ply].at, id: ID, bottom };
}
