// Lists, names and removes the players in storage, and restores them from their backups.

/** @import { Variant } from '../game/notation.js' */
/** @import { Outcome } from '../state/page.js' */
/** @import { Match } from '../state/play.js' */
/** @import { Backup } from '../state/player-file.js' */
/** @import { Picture, Player } from '../state/player.js' */
/** @import { Saved } from '../state/saved.js' */
/** @import { SavedStudy } from '../state/study.js' */
/** @import { Archive } from './archive.js' */
import { isBlank } from '../game/record.js';
import { isSamePlayer, joinedPlayers } from '../state/player-file.js';
import { hasProgress, newPlayer, PICTURES, remember } from '../state/player.js';
import { archivesOf, KINDS, playerName, puzzleName, refreshArchives, storedPlayers } from './kinds.js';
import { namesMatching, read, readText, remove, write } from './web-storage.js';

/** @returns {Player[]} */
export const readPlayers = () =>
  storedPlayers().flatMap((picture) => {
    const player = read(playerName(picture), KINDS.player);
    return player ? { ...player, picture } : [];
  });

/**
 * @param {Picture} picture
 * @param {string} name
 */
export function renamePlayer(picture, name) {
  const player = read(playerName(picture), KINDS.player);
  if (player) write(playerName(picture), KINDS.player, { ...player, name });
}

/**
 * Deletes everything that `localStorage` holds for a player, and returns the picture of the player to show instead. If
 * there is no other player, a new first player is created.
 *
 * Another tab may read storage between any two writes. So the games are deleted first, and storage is never left
 * without a player. Otherwise that tab could give the games to a new player, or create the removed player again.
 * @param {Picture} picture
 * @param {Variant} variant the rule set of a new player
 */
export function deletePlayer(picture, variant) {
  for (const name of namesMatching(new RegExp(`^${picture}\\.`))) if (name !== playerName(picture)) remove(name);
  refreshArchives();
  const [first] = PICTURES;
  const other = storedPlayers().find((other) => other !== picture);
  const isOverwritten =
    !other && write(playerName(first), KINDS.player, newPlayer(first, Date.now(), variant)) && picture === first;
  if (!isOverwritten) remove(playerName(picture));
  return other ?? first;
}

/** @type {(saved: Saved<Match>) => boolean} */
const hasMoves = ({ state }) => state.game.moves.length > 0;

/** @type {(saved: Saved<SavedStudy>) => boolean} */
const hasContent = ({ state }) => !isBlank(state) || !!state.draft || !!state.unsentComment;

/**
 * Returns whether a player has no name, no progress, no moves and no study, like the player who is created
 * automatically on a first visit. A restored player may replace such a player.
 * @param {Player} player
 */
function isUnused(player) {
  const { games, studies } = archivesOf(player.picture);
  const hasWork = games.entries().some(hasMoves) || studies.entries().some(hasContent);
  return player.name === '' && !hasProgress(player) && !hasWork;
}

/**
 * Restores a player from a backup. No progress is ever overwritten.
 *
 * If storage already has the same player, the backup only adds what that player lacks. Otherwise the player gets the
 * backup's own picture, unless another player with progress has it.
 * @param {Backup} backup
 * @param {Picture} [chosen] the picture that the user has chosen. If a player has it, the backup is joined with that
 *   player.
 * @returns {Outcome | undefined} `undefined` if the backup's picture is taken, so that the user must choose
 */
export function restoreBackup(backup, chosen) {
  refreshArchives();
  const players = readPlayers();
  const same = players.find((player) => isSamePlayer(player, backup.player));
  const picture = chosen ?? same?.picture ?? backup.player.picture;
  const present = players.find((player) => player.picture === picture);
  const isFree = present ? present !== same && isUnused(present) : readText(playerName(picture)) === undefined;
  if (!isFree && !chosen && !same) return;

  const kept = isFree ? undefined : present;
  // A restored player gets a new id, so that other tabs drop any screens that they cached before the player was
  // removed.
  const { id, joinedIds } = backup.player;
  const player = kept
    ? joinedPlayers(kept, backup.player)
    : { ...backup.player, picture, id: Date.now(), joinedIds: remember(joinedIds, id) };
  const { games, studies } = archivesOf(picture);
  const blank = isFree ? [...games.entries(), ...studies.entries()] : [];
  // An empty board in the backup adds nothing to a player who is already here.
  const added = [
    ...addMissing(games, kept ? backup.games.filter(hasMoves) : backup.games),
    ...addMissing(studies, kept ? backup.studies.filter(hasContent) : backup.studies),
  ];
  if (player === kept && added.length === 0) return { name: 'unchanged', picture };
  // The player's key is written last, and is never removed. If it were missing for a moment, another tab could create a
  // new player under that key, in place of the restored player.
  const isStored = added.every(Boolean) && write(playerName(picture), KINDS.player, player);
  for (const entry of isStored ? blank : added) if (entry) remove(entry.name);
  refreshArchives();
  if (!isStored) return { name: 'full', picture };
  if (backup.puzzle && readText(puzzleName(picture)) === undefined)
    write(puzzleName(picture), KINDS.puzzle, backup.puzzle);
  return { name: kept ? 'joined' : 'restored', picture };
}

/**
 * Stores the versions that an archive does not hold yet. Returns the new entries, with `undefined` for each version
 * that could not be stored.
 * @template {{ id: number }} State
 * @param {Archive<State>} archive
 * @param {Saved<State>[]} versions
 */
const addMissing = (archive, versions) =>
  versions.filter(({ state }) => !archive.has(state)).map((saved) => archive.add(saved));
