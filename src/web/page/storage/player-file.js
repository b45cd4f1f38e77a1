// Saves a player's progress and games to a file, and restores them. The file is a backup, since browsers sometimes
// clear their storage.

/** @import { PlayersDialog } from '../state/page.js' */
/** @import { Play } from '../state/play.js' */
/** @import { Picture, Player } from '../state/player.js' */
import { checksum, listOf } from '../game/shape.js';
import { INITIAL_PLAY, isPlay } from '../state/play.js';
import { hasProgress, isPlayer, PICTURES } from '../state/player.js';
import { archiveOf, deleteGames, deletePlayer, playerStorageName } from './persistence.js';
import { read, write } from './web-storage.js';

const FORMAT = 'zlapmy-lwa player';
const VERSION = 1;
export const MAX_FILE_BYTES = 4 << 20;

/**
 * Returns the JSON text of a player's backup file.
 * @param {Player} player
 * @param {Play} play the current game. It is passed in because it may be missing from storage if storage is full.
 */
export function playerFile(player, play) {
  const earlier = archiveOf('play', player.picture).others(play);
  const content = { player, games: [play.match, ...earlier.map(({ state }) => state.match)] };
  return JSON.stringify({ format: FORMAT, version: VERSION, checksum: checksum(content), content });
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Adds the player from a backup file. Players are identified by their pictures, so if another player already has this
 * picture, the restored player gets a free one. No existing progress is overwritten.
 * @param {string} text
 * @returns {{ news: PlayersDialog['news'], picture?: Picture }} the outcome, and on success the player's picture
 */
export function restorePlayer(text) {
  const file = parse(text);
  if (file?.format === FORMAT && file.version > VERSION) return { news: 'later' };
  const { player, games } = file?.content ?? {};
  const areGames = listOf((match) => isPlay({ ...INITIAL_PLAY, match }))(games);
  if (file?.format !== FORMAT || file.checksum !== checksum(file.content) || !isPlayer(player) || !areGames) {
    return { news: 'damaged' };
  }
  const picture = /** @type {Picture[]} */ ([player.picture, ...PICTURES]).find(isFree);
  if (!picture) return { news: 'crowded' };
  // The old player's key stays until it is overwritten. If it were missing for a moment, another tab could create a new
  // player under that key, in place of the restored player.
  deleteGames(picture);
  const archive = archiveOf('play', picture);
  const isStored =
    /** @type {Play['match'][]} */ (games).toReversed().every((match) => archive.put({ ...INITIAL_PLAY, match })) &&
    write('localStorage', playerStorageName(picture), { ...player, picture, id: Date.now() });
  if (isStored) return { news: 'restored', picture };
  deletePlayer(picture);
  return { news: 'full' };
}

/**
 * Returns whether a player restored from a file may take this picture. That is allowed if no player has the picture. It
 * is also allowed if the picture's player has no progress and has made no moves, like the player created automatically
 * on a first visit.
 * @param {Picture} picture
 */
function isFree(picture) {
  const player = read('localStorage', playerStorageName(picture), isPlayer);
  const entries = archiveOf('play', picture).entries();
  return !player || (!hasProgress(player) && entries.every(({ state }) => state.match.game.moves.length === 0));
}
