// The kinds of value that the page stores permanently, in `localStorage`, and the names under which it stores them.
//
// Each kind has its own version. A new field does not need a new version, because a missing field takes its default.
// Only a change to the meaning of an existing field does, together with a conversion in `migration.js`.

/** @import { Match } from '../state/play.js' */
/** @import { Picture } from '../state/player.js' */
/** @import { SavedStudy } from '../state/study.js' */
/** @import { Kind } from './web-storage.js' */
import { continues } from '../game/notation.js';
import { containsRecord } from '../game/record.js';
import { isCount, shape } from '../game/shape.js';
import { isMatch, supersedesMatch } from '../state/play.js';
import { isPlayer, PICTURES } from '../state/player.js';
import { isSavedPuzzle } from '../state/puzzles.js';
import { isSettings } from '../state/settings.js';
import { isSavedStudy, supersedesStudy } from '../state/study.js';
import { Archive } from './archive.js';
import { readText } from './web-storage.js';

/** @satisfies {Record<string, Kind>} */
export const KINDS = {
  settings: { version: 2, isValid: isSettings },
  player: { version: 2, isValid: isPlayer },
  puzzle: { version: 1, isValid: isSavedPuzzle },
  game: { version: 1, isValid: shape({ savedAt: isCount, state: isMatch }) },
  study: { version: 1, isValid: shape({ savedAt: isCount, state: isSavedStudy }) },
};

export const SETTINGS_NAME = 'device';

/** @param {Picture} picture */
export const playerName = (picture) => `${picture}.player`;

/** @param {Picture} picture */
export const puzzleName = (picture) => `${picture}.puzzle`;

/** Returns the picture of each player who exists in storage. */
export const storedPlayers = () => PICTURES.filter((picture) => readText(playerName(picture)) !== undefined);

/** @type {Map<Picture, { games: Archive<Match>, studies: Archive<SavedStudy> }>} */
const archives = new Map();

/**
 * Returns the archives that hold a player's games and studies.
 * @param {Picture} picture
 */
export function archivesOf(picture) {
  const own = archives.get(picture) ?? {
    games: new Archive(`${picture}.game`, KINDS.game, supersedesMatch, (one, part) => continues(one.game, part.game)),
    studies: new Archive(
      `${picture}.study`,
      KINDS.study,
      supersedesStudy,
      /** @type {typeof supersedesStudy} */ (containsRecord),
    ),
  };
  archives.set(picture, own);
  return own;
}

/** Makes all archives read storage again. It must be called when another tab has written to storage. */
export const refreshArchives = () =>
  archives.forEach((own) => Object.values(own).forEach((archive) => archive.refresh()));
