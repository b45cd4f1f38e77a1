// Moves what version 1 of the storage holds to today's keys. All that is a person's becomes the first player's.

/** @import { Check } from '../game/shape.js' */
/** @import { World } from '../state/world.js' */
import { newGame, PERFECT, plainStart } from '../game/notation.js';
import { isFlag } from '../game/shape.js';
import { follow, mainLine, treeOf, withLine } from '../game/tree.js';
import { FRESH_PLAY, isPlay } from '../state/play.js';
import { isPlayer, newPlayer, PICTURES } from '../state/player.js';
import { FRESH_PUZZLES, isPuzzles } from '../state/puzzles.js';
import { FRESH_SETTINGS, isSettings } from '../state/settings.js';
import { FRESH_STUDY, isStudy } from '../state/study.js';
import { archiveOf, playerStorageName, SETTINGS_NAME, storageName } from './persistence.js';
import { read, remove, write } from './web-storage.js';

/** The one game, puzzle and study of version 1 get this `id`. */
const ID = 1;
const RUNGS_PER_GRADE = 3;
const [FIRST] = PICTURES;

/** An old key goes only once its content is stored anew, so a full storage loses nothing. */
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
 * @param {string} name
 * @param {Check} isValid may throw
 * @param {(stored: any) => boolean} store says whether it has
 */
function migrateKey(name, isValid, store) {
  const stored = read('localStorage', name, isValid, 1);
  if (stored && store(stored)) remove('localStorage', name);
}

/** @typedef {(player: World['player']) => Partial<World['player']>} PlayerChange */

/** @type {(change: PlayerChange) => boolean} */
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
  ...FRESH_SETTINGS,
  language,
  sound,
  coach,
  coordinates,
});

/**
 * Level 0 was what nobody had to choose, so it gives way to the opponent that grows.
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
  const opponent = isFlag(twoPeople) && { kind: twoPeople ? 'people' : 'fixed', strength: level };
  return {
    ...FRESH_PLAY,
    match: { ...FRESH_PLAY.match, id: ID, game: { ...newGame(variant, start), moves }, side, opponent },
  };
}

/** @type {(stored: any) => PlayerChange} */
const ladderOf =
  ({ rung, solved, puzzle }) =>
  (player) =>
    solved < player.solved ? {} : { rung, solved, spoilt: puzzle?.isSpoilt ? [ID] : [] };

/** @param {any} stored */
function puzzlesOf({ rung, puzzle: stored }) {
  if (stored === null) return FRESH_PUZZLES;
  const { variant, start, moves, solution } = stored;
  const grade = 1 + Math.floor(rung / RUNGS_PER_GRADE);
  const puzzle = { id: ID, kind: 'win', game: newGame(variant, start), solution, grade, played: null, level: PERFECT };
  // It may have been stored between a right move and its defence.
  return { ...FRESH_PUZZLES, puzzle, found: moves.length + (moves.length % 2) };
}

/**
 * Under a side line, `moves` were the side line's from the start on, and `main` the game's.
 * @param {any} stored
 */
function studyOf({ variant, start, moves, main, ply, first, second, result, bottom }) {
  const game = main ?? moves;
  const spots = [{ tree: treeOf(game), at: 0 }];
  for (const move of moves) {
    let { tree, at } = spots[spots.length - 1];
    // A side line after the game's end repeats the last move.
    if (at > 0 && at === game.length) [tree, at] = [withLine(tree, at - 1, [game[at - 1]]), tree.length];
    spots.push(follow({ tree, at }, move));
  }
  const { tree } = spots[spots.length - 1];
  const wasPlayed = mainLine(tree).length > 0 && (first ?? second ?? result) !== null;
  const record = { variant, start: plainStart(start), tree, first, second, result };
  return { ...FRESH_STUDY, ...record, at: spots[ply].at, id: ID, wasPlayed, bottom };
}
