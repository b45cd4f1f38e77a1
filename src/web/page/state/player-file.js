// The file in which a user can back up a player, since browsers sometimes clear their storage. `docs/storage.md`
// describes the format.

/** @import { Match } from './play.js' */
/** @import { Player } from './player.js' */
/** @import { SavedPuzzle } from './puzzles.js' */
/** @import { Saved } from './saved.js' */
/** @import { SavedStudy } from './study.js' */
import { checksum, isCount, listOf, orNull, parse, shape } from '../game/shape.js';
import { joinedMistakes } from './mistakes.js';
import { isMatch } from './play.js';
import { isPlayer, MAX_UNREVIEWED, remember, withLearnt } from './player.js';
import { isSavedPuzzle } from './puzzles.js';
import { isSavedStudy } from './study.js';

/**
 * Everything that belongs to one player. The games and the studies are ordered from the newest to the oldest.
 * @typedef {{ player: Player, games: Saved<Match>[], studies: Saved<SavedStudy>[], puzzle: SavedPuzzle | null }} Backup
 */

const FORMAT = 'zlapmy-lwa player';
const VERSION = 1;
export const MAX_FILE_BYTES = 16 << 20;
/** Release 0.1.0 gave a player's first game the id 0 or 1. Every other id is the time at which its game began. */
const MAX_UNDATED_ID = 1;

const isContent = shape(
  {
    player: isPlayer,
    games: listOf(isMatch),
    studies: listOf(shape({ savedAt: isCount, state: isSavedStudy })),
    puzzle: orNull(isSavedPuzzle),
  },
  { studies: [], puzzle: null },
);

/**
 * Returns the JSON text of a player's backup file.
 * @param {Backup} backup
 */
export function playerFile({ player, games, studies, puzzle }) {
  const content = {
    player,
    games: games.map(({ savedAt, state }) => ({
      ...state,
      playedAt: state.playedAt || (state.game.moves.length && savedAt),
    })),
    studies: studies.map(({ savedAt, state }) => ({ savedAt, state })),
    puzzle,
  };
  return JSON.stringify({ format: FORMAT, version: VERSION, checksum: checksum(content), content });
}

/** @param {string} text */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Parses a player's backup file.
 * @param {string} text
 * @param {number} now
 * @returns {Backup | 'damaged' | 'later'} `later` means that the file comes from a newer release
 */
export function readPlayerFile(text, now) {
  const file = parseJson(text);
  if (file?.format === FORMAT && file.version > VERSION) return 'later';
  const content = file?.format === FORMAT && file.checksum === checksum(file.content) && parse(isContent, file.content);
  if (!content) return 'damaged';
  // Release 0.1.0 gave the id 0 to every player that it took over from storage version 1. That id identifies nobody, so
  // the file's checksum replaces it.
  const player = { ...content.player, id: content.player.id || file.checksum };
  return { ...content, player, games: dated(content.games, content.player.id || now) };
}

/**
 * Returns a file's games with their dates, and with times of saving that keep them in the file's order. A game that has
 * no date, as in a file of release 0.1.0, gets the time at which it began.
 * @param {Match[]} games the newest first
 * @param {number} since the time at which the player was added. It is the date of a game whose beginning is unknown.
 * @returns {Saved<Match>[]}
 */
function dated(games, since) {
  const earliest = games.reduce((time, { id }) => (id > MAX_UNDATED_ID ? Math.min(time, id) : time), since);
  let savedAt = 0;
  const entries = games.toReversed().map((match) => {
    const date = match.playedAt || (match.id > MAX_UNDATED_ID ? match.id : earliest);
    savedAt = Math.max(date, savedAt + 1);
    return { savedAt, state: match.game.moves.length > 0 ? { ...match, playedAt: date } : match };
  });
  return entries.reverse();
}

/**
 * Returns whether `other` is the same child as `player`, saved at another time or on another device.
 * @type {(player: Player, other: Player) => boolean}
 */
export const isSamePlayer = (player, other) =>
  [other.id, ...other.joinedIds].some((id) => id === player.id || player.joinedIds.includes(id));

/**
 * Returns whether `player` already has all the progress of `other`, as when `other` is an old backup of `player`.
 * @type {(player: Player, other: Player) => boolean}
 */
const includesProgress = (player, other) =>
  isSamePlayer(player, other) &&
  other.posed <= player.posed &&
  withLearnt(player.learnt, other.learnt).length === player.learnt.length &&
  Object.entries(other.lessons).every(([name, done]) => done <= (player.lessons[name] ?? 0)) &&
  /** @type {const} */ (['finished', 'counted', 'spoilt']).every((list) =>
    other[list].slice(-1).every((id) => player[list].includes(id)),
  );

/**
 * Returns `player` with the progress of `other` added. Returns `player` itself if there is nothing to add.
 *
 * The adaptive opponent and the options come from whichever of the two has finished more games. The difficulty of the
 * puzzles comes from whichever has seen more puzzles.
 * @param {Player} player
 * @param {Player} other
 * @returns {Player}
 */
export function joinedPlayers(player, other) {
  if (includesProgress(player, other)) return player;
  const [leader, follower] = other.finished.length > player.finished.length ? [other, player] : [player, other];
  const [solver, otherSolver] = other.posed > player.posed ? [other, player] : [player, other];
  // Two copies of one player share their earlier puzzles, so their counts cannot be added.
  /** @param {'posed' | 'solved'} count */
  const total = (count) =>
    isSamePlayer(player, other) ? Math.max(player[count], other[count]) : player[count] + other[count];
  /** @param {'finished' | 'seen' | 'counted' | 'spoilt'} list */
  const union = (list) => remember(player[list], ...other[list]);
  const lessons = Object.entries(other.lessons).filter(([name, done]) => done > (player.lessons[name] ?? 0));
  const unreviewed = new Map([...other.unreviewed, ...player.unreviewed].map((game) => [checksum(game), game]));
  return {
    ...follower,
    ...leader,
    picture: player.picture,
    name: player.name || other.name,
    id: player.id,
    joinedIds: remember(player.joinedIds, other.id, ...other.joinedIds).filter((id) => id !== player.id),
    lessons: { ...player.lessons, ...Object.fromEntries(lessons) },
    finished: union('finished'),
    puzzles: solver.puzzles,
    rung: solver.rung,
    posed: total('posed'),
    solved: total('solved'),
    seen: union('seen'),
    counted: union('counted'),
    spoilt: union('spoilt'),
    unreviewed: [...unreviewed.values()].slice(-MAX_UNREVIEWED),
    mistakes: joinedMistakes(solver.mistakes, otherSolver.mistakes),
    learnt: withLearnt(player.learnt, other.learnt),
  };
}
