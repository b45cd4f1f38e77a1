// Converts what earlier releases stored to the current formats.
//
// Storage version 2 saved the whole state of a view under the keys `PICTURE.play.ID`, `PICTURE.puzzles.ID` and
// `study.ID`. Its keys `device` and `PICTURE.player` are still current. `version1.js` converts the keys of storage
// version 1.

/** @import { Check } from '../game/shape.js' */
/** @import { Picture } from '../state/player.js' */
/** @import { Saved } from '../state/saved.js' */
/** @import { SavedStudy } from '../state/study.js' */
import { continues } from '../game/notation.js';
import { gameAlong } from '../game/record.js';
import { isCount, shape } from '../game/shape.js';
import { mainLine } from '../game/tree.js';
import { isMatch } from '../state/play.js';
import { PICTURES } from '../state/player.js';
import { isPuzzles, savedPuzzle } from '../state/puzzles.js';
import { isStudy, savedStudy } from '../state/study.js';
import { MAX_CHARACTERS } from './archive.js';
import { archivesOf, KINDS, puzzleName, SETTINGS_NAME, storedPlayers } from './kinds.js';
import { tabPlayer } from './persistence.js';
import { VERSION_1_KEYS } from './version1.js';
import { namesMatching, read, readCached, readText, remove, removeCached, write, writeCached } from './web-storage.js';

/** Converts all keys of earlier releases. */
export function migrate() {
  for (const picture of PICTURES) {
    migrateViews(`${picture}.play`, shape({ match: isMatch }), ({ savedAt, state: { match } }) => {
      const playedAt = match.game.moves.length > 0 ? savedAt : 0;
      return !!archivesOf(picture).games.add({ savedAt, state: { ...match, playedAt } });
    });
    migrateViews(`${picture}.puzzles`, isPuzzles, ({ state }) =>
      write(puzzleName(picture), KINDS.puzzle, savedPuzzle(state)),
    );
  }
  migrateStudies();
  for (const [name, { isValid, store }] of Object.entries(VERSION_1_KEYS)) migrateKey(name, 1, isValid, store);
}

/**
 * Converts one key, if it exists. The old key is removed only after its content has been stored in the new format, so
 * nothing is lost if storage is full.
 * @param {string} name
 * @param {number} version
 * @param {Check} isValid validates the old value
 * @param {(stored: any) => boolean} store writes the value in the new format, and returns whether that succeeded
 */
function migrateKey(name, version, isValid, store) {
  const stored = read(name, { version, isValid });
  if (stored && store(stored)) remove(name);
}

/**
 * Returns the names of the version 2 keys that hold the saved states of one view, the oldest first.
 * @param {string} prefix
 */
const viewNames = (prefix) => namesMatching(new RegExp(`^${prefix}\\.\\d+-\\d+$`)).sort();

/**
 * Converts the saved states of one view from version 2.
 * @param {string} prefix
 * @param {Check} isState
 * @param {(saved: Saved<any>) => boolean} store
 */
function migrateViews(prefix, isState, store) {
  for (const name of viewNames(prefix)) migrateKey(name, 2, shape({ savedAt: isCount, state: isState }), store);
}

/**
 * Gives the studies of version 2, which all players shared, to the players.
 *
 * A study of a player's own game goes to that player. The author of any other study is unknown, so each player gets a
 * copy. If those copies could fill the storage, only the player who was chosen last gets the study.
 */
function migrateStudies() {
  const current = tabPlayer();
  for (const part of current ? ['study', 'offered', 'file'] : []) {
    const cached = readCached(part, () => true);
    if (cached) writeCached(`${current}.${part}`, cached);
    removeCached(part);
  }
  const characters = viewNames('study').reduce((sum, name) => sum + (readText(name)?.length ?? 0), 0);
  if (characters === 0) return;
  const players = storedPlayers();
  const lastPlayer = read(SETTINGS_NAME, KINDS.settings)?.lastPlayer;
  const last = players.find((picture) => picture === lastPlayer) ?? players[0] ?? PICTURES[0];
  const readers = characters * players.length > MAX_CHARACTERS ? [last] : [...new Set([last, ...players])];
  migrateViews('study', isStudy, ({ savedAt, state }) => {
    // The field `wasPlayed` of version 2 has no counterpart.
    delete state.wasPlayed;
    const study = savedStudy(state);
    const owners = players.filter((picture) => hasPlayed(picture, study));
    const copies = (owners.length > 0 ? owners : readers).map((picture) =>
      archivesOf(picture).studies.add({ savedAt, state: study }),
    );
    return copies.some(Boolean);
  });
}

/**
 * Returns whether the main line of a study is one of a player's finished games.
 * @param {Picture} picture
 * @param {SavedStudy} study
 */
function hasPlayed(picture, study) {
  const game = gameAlong(study, mainLine(study.tree));
  return archivesOf(picture)
    .games.entries()
    .some(({ state }) => state.hasCounted && continues(game, state.game));
}
