// Migrates data from version 1 of the storage format to the current version. Version 1 had no separate players, so its
// game, puzzle and progress go to the first player.

/** @import { Check } from '../game/shape.js' */
/** @import { World } from '../state/world.js' */
import { newGame, PERFECT, canonicalStart } from '../game/notation.js';
import { isBoolean } from '../game/shape.js';
import { follow, mainLine, treeOf, withLine } from '../game/tree.js';
import { INITIAL_PLAY, isPlay } from '../state/play.js';
import { isPlayer, newPlayer, PICTURES } from '../state/player.js';
import { INITIAL_PUZZLES, isPuzzles } from '../state/puzzles.js';
import { INITIAL_SETTINGS, isSettings } from '../state/settings.js';
import { INITIAL_STUDY, isStudy } from '../state/study.js';
import { archiveOf, playerStorageName, SETTINGS_NAME, storageName } from './persistence.js';
import { read, remove, write } from './web-storage.js';

/** The `id` given to a migrated game, puzzle or study. Storage version 1 held only one of each, and had no ids. */
const ID = 1;
const RUNGS_PER_GRADE = 3;
const [FIRST] = PICTURES;

/**
 * Migrates all keys of version 1. An old key is removed only after its content has been stored in the new format, so
 * nothing is lost if storage is full.
 */
export function migrate() {
  migrateKey(
    'settings',
    (stored) => isSettings(settingsOf(stored)) && isValidChange(() => setupOf(stored)),
    (stored) => write('localStorage', SETTINGS_NAME, settingsOf(stored)) && changePlayer(() => setupOf(stored)),
  );
  migrateKey(
    'play',
    (stored) => isPlay(playOf(stored)),
    (stored) => storeState('play', playOf(stored)) && changePlayer(() => ({})),
  );
  migrateKey(
    'puzzles',
    (stored) => isPuzzles(puzzlesOf(stored)) && isValidChange(ladderOf(stored)),
    (stored) => storeState('puzzles', puzzlesOf(stored)) && changePlayer(ladderOf(stored)),
  );
  migrateKey(
    'study',
    (stored) => isStudy(studyOf(stored)),
    (stored) => storeState('study', studyOf(stored)),
  );
}

/**
 * Migrates one key of version 1, if it exists.
 * @param {string} name
 * @param {Check} isValid validates the old value. Throwing an exception counts as invalid.
 * @param {(stored: any) => boolean} store writes the value in the new format, and returns whether that succeeded
 */
function migrateKey(name, isValid, store) {
  const stored = read('localStorage', name, isValid, 1);
  if (stored && store(stored)) remove('localStorage', name);
}

/** @typedef {(player: World['player']) => Partial<World['player']>} PlayerChange */

/**
 * Returns whether applying `change` to a new player gives a valid player.
 * @type {(change: PlayerChange) => boolean}
 */
const isValidChange = (change) => isPlayer({ ...newPlayer(FIRST), ...change(newPlayer(FIRST)) });

/** @param {PlayerChange} change */
function changePlayer(change) {
  const player = read('localStorage', playerStorageName(FIRST), isPlayer) ?? newPlayer(FIRST);
  return write('localStorage', playerStorageName(FIRST), { ...player, home: 'play', ...change(player) });
}

/**
 * @param {'play' | 'puzzles' | 'study'} part
 * @param {any} state
 */
function storeState(part, state) {
  write('sessionStorage', storageName(part, FIRST), state);
  return archiveOf(part, FIRST).put(state);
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
 * @returns {Partial<World['player']>}
 */
function setupOf({ variant, level, twoPeople, side, handicap, givesHandicap }) {
  const kind = twoPeople ? 'people' : level === 0 ? 'growing' : 'fixed';
  return {
    setup: { variant, opponent: { kind, strength: level }, side, handicap, givesHandicap },
    puzzles: { variant, theme: 'mixed' },
  };
}

/** @param {any} stored */
function playOf({ variant, start, moves, side, twoPeople, level }) {
  const opponent = isBoolean(twoPeople) && { kind: twoPeople ? 'people' : 'fixed', strength: level };
  return {
    ...INITIAL_PLAY,
    match: { ...INITIAL_PLAY.match, id: ID, game: { ...newGame(variant, start), moves }, side, opponent },
  };
}

/** @type {(stored: any) => PlayerChange} */
const ladderOf =
  ({ rung, solved, puzzle }) =>
  (player) =>
    solved < player.solved ? {} : { rung, solved, spoilt: puzzle?.isSpoilt ? [ID] : [] };

/** @param {any} stored */
function puzzlesOf({ rung, puzzle: stored }) {
  if (stored === null) return INITIAL_PUZZLES;
  const { variant, start, moves, solution } = stored;
  const grade = 1 + Math.floor(rung / RUNGS_PER_GRADE);
  const puzzle = { id: ID, kind: 'win', game: newGame(variant, start), solution, grade, played: null, level: PERFECT };
  // The puzzle may have been saved after a correct move but before the opponent's reply. Rounding the number of moves
  // up to an even number adds that reply.
  return { ...INITIAL_PUZZLES, puzzle, found: moves.length + (moves.length % 2) };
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
    // `state/study.js`).
    if (at > 0 && at === game.length) [tree, at] = [withLine(tree, at - 1, [game[at - 1]]), tree.length];
    spots.push(follow({ tree, at }, move));
  }
  const { tree } = spots[spots.length - 1];
  const wasPlayed = mainLine(tree).length > 0 && (first ?? second ?? result) !== null;
  const record = { variant, start: canonicalStart(start), tree, first, second, result };
  return { ...INITIAL_STUDY, ...record, at: spots[ply].at, id: ID, wasPlayed, bottom };
}
