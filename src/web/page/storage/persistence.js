// Loads the world (the page's main state object) from the browser's storage, and saves its changes.
//
// The parts that belong to one tab are in `sessionStorage`, so a reload restores that tab's screen whatever other tabs
// do. Games, puzzles and studies are also copied to an archive in `localStorage`, and a new tab starts from the newest
// copy. The settings and the players' progress are only in `localStorage`, and all tabs share them.

/** @import { Check } from '../game/shape.js' */
/** @import { Picture } from '../state/player.js' */
/** @import { World } from '../state/world.js' */
import { INITIAL_LESSONS, isLessons } from '../state/lessons.js';
import { INITIAL_PAGE, isPage, PLAYERS_DIALOG } from '../state/page.js';
import { firstPlay, supersedesPlay, isPlay } from '../state/play.js';
import { isPlayer, newPlayer, PICTURES } from '../state/player.js';
import { INITIAL_PUZZLES, isPuzzles } from '../state/puzzles.js';
import { INITIAL_SETTINGS, isSettings } from '../state/settings.js';
import { INITIAL_STUDY, supersedesStudy, isStudy, isUpload, NO_UPLOAD } from '../state/study.js';
import { NEW_TURN } from '../state/turn.js';
import { Archive } from './archive.js';
import { namesMatching, read, readText, remove, write } from './web-storage.js';

/**
 * The names of the parts of the page's state that are not shared between tabs. Each tab has its own copy.
 * @typedef {'page' | 'study' | 'offered' | 'file' | 'lessons' | 'play' | 'puzzles'} TabPart
 */
/**
 * How one part of the page's state is stored.
 * @typedef {object} PartConfig
 * @property {Check} isValid
 * @property {(world: Pick<World, 'player'>) => any} initial returns the state to use when nothing is stored
 * @property {boolean} [isPerPlayer] whether each player has a separate copy of this part
 * @property {(state: any, earlier: any) => boolean} [supersedes] returns whether `state` can replace `earlier` in the
 *   archive, the list of saved states in `localStorage`. A part without this function is not archived.
 * @property {(state: any) => number} [idOf] returns an id that all archived versions of one game share
 */

/** @type {Record<TabPart, PartConfig>} */
const TAB_PARTS = {
  page: { isValid: isPage, initial: () => INITIAL_PAGE },
  study: { isValid: isStudy, initial: () => INITIAL_STUDY, supersedes: supersedesStudy, idOf: ({ id }) => id },
  offered: { isValid: isUpload, initial: () => NO_UPLOAD },
  file: { isValid: isUpload, initial: () => NO_UPLOAD },
  lessons: { isValid: isLessons, initial: () => INITIAL_LESSONS, isPerPlayer: true },
  play: {
    isValid: isPlay,
    initial: ({ player }) => firstPlay(player),
    isPerPlayer: true,
    supersedes: supersedesPlay,
    idOf: ({ match }) => match.id,
  },
  // Each puzzle supersedes the previous one, so only the latest puzzle is archived.
  puzzles: { isValid: isPuzzles, initial: () => INITIAL_PUZZLES, isPerPlayer: true, supersedes: () => true },
};
const TAB_PART_NAMES = /** @type {TabPart[]} */ (Object.keys(TAB_PARTS));
export const SETTINGS_NAME = 'device';

/** @type {Map<string, Archive<any>>} */
const archives = new Map();
/**
 * The JSON that this tab last read or wrote, for each storage key. It is used to notice changes made by other tabs, and
 * to avoid saving an unchanged game, puzzle or study to `localStorage` again.
 * @type {Map<string, string | undefined>}
 */
const lastSeenJson = new Map();

/** @type {(part: TabPart, picture: Picture) => string} */
export const storageName = (part, picture) => (TAB_PARTS[part].isPerPlayer ? `${picture}.${part}` : part);

/** @param {Picture} picture */
export const playerStorageName = (picture) => `${picture}.player`;

/**
 * @template {'play' | 'puzzles' | 'study'} Part
 * @param {Part} part
 * @param {Picture} picture
 * @returns {Archive<World[Part]>}
 */
export function archiveOf(part, picture) {
  const name = storageName(part, picture);
  const { isValid, supersedes = () => true, idOf = () => 0 } = TAB_PARTS[part];
  const archive = archives.get(name) ?? new Archive(name, isValid, supersedes, idOf);
  archives.set(name, archive);
  return archive;
}

/** @type {(part: TabPart, picture: Picture) => Archive<any> | undefined} */
const archiveIfAny = (part, picture) => TAB_PARTS[part].supersedes && archiveOf(/** @type {'play'} */ (part), picture);

/** Makes all archives read storage again. It must be called when another tab has written to storage. */
export const clearArchiveCaches = () => archives.forEach((archive) => archive.clearCache());

/**
 * Returns the picture of each player who exists in storage.
 * @returns {Picture[]}
 */
export const storedPlayers = () =>
  PICTURES.filter((picture) => readText('localStorage', playerStorageName(picture)) !== undefined);

/** @returns {World} */
export function loadWorld() {
  const settings = readShared(SETTINGS_NAME, isSettings) ?? INITIAL_SETTINGS;
  const known = storedPlayers();
  const tabPlayer = read('sessionStorage', 'who', ({ picture }) => PICTURES.includes(picture))?.picture;
  const picture = [tabPlayer, settings.lastPlayer, ...known].find((picture) => known.includes(picture)) ?? PICTURES[0];
  const world = /** @type {World} */ ({ view: 'play', notices: [], settings, ...load(picture, TAB_PART_NAMES) });
  // If several players share the device, a new tab starts by asking who is playing.
  if (!tabPlayer && known.length > 1) world.page = { ...INITIAL_PAGE, dialog: PLAYERS_DIALOG };
  // A new tab starts with a copy of the latest study. The Back button looks studies up by id, so the copy gets a new
  // id. Otherwise Back in the original tab could open the copy.
  if (!tabPlayer) world.study = { ...world.study, id: Date.now() };
  for (const part of /** @type {const} */ (['page', 'study'])) write('sessionStorage', part, world[part]);
  return world;
}

/**
 * Loads a player's progress, lessons, game and puzzle. A player who does not exist yet is created.
 * @type {(picture: Picture) => Partial<World>}
 */
export const loadPlayer = (picture) =>
  load(
    picture,
    TAB_PART_NAMES.filter((part) => TAB_PARTS[part].isPerPlayer),
  );

/**
 * @param {Picture} picture
 * @param {TabPart[]} parts
 * @returns {Partial<World>}
 */
function load(picture, parts) {
  const stored = readShared(playerStorageName(picture), isPlayer);
  const player = { ...(stored ?? newPlayer(picture, Date.now())), picture };
  const isStored = stored !== undefined || writeShared(playerStorageName(picture), player);
  const known = read('sessionStorage', `${picture}.known`, () => true);
  if (isStored && known && known.id !== player.id) deleteTabParts(picture);
  write('sessionStorage', `${picture}.known`, { id: player.id });
  write('sessionStorage', 'who', { picture });
  const loaded = parts.map((part) => {
    const name = storageName(part, picture);
    const { isValid, initial } = TAB_PARTS[part];
    const state =
      read('sessionStorage', name, isValid) ?? archiveIfAny(part, picture)?.entries()[0]?.state ?? initial({ player });
    write('sessionStorage', name, state);
    lastSeenJson.set(name, JSON.stringify(withoutTransientFields(state)));
    return [part, state];
  });
  return { player, ...Object.fromEntries(loaded) };
}

/**
 * @param {string} name
 * @param {Check} isValid
 */
function readShared(name, isValid) {
  const value = read('localStorage', name, isValid);
  lastSeenJson.set(name, readText('localStorage', name));
  return value;
}

/**
 * @param {string} name
 * @param {object} value
 */
function writeShared(name, value) {
  const isStored = write('localStorage', name, value);
  if (isStored) lastSeenJson.set(name, readText('localStorage', name));
  return isStored;
}

/**
 * Returns whatever another tab has changed in storage: the settings, the current player's progress, or both. If another
 * tab has removed the current player, returns the state of a different player to switch to.
 * @param {World} world
 * @returns {Partial<World>}
 */
export function changesFromOtherTabs({ settings, player }) {
  /** @param {string} name */
  const hasChanged = (name) => readText('localStorage', name) !== lastSeenJson.get(name);
  const changes = hasChanged(SETTINGS_NAME) ? { settings: readShared(SETTINGS_NAME, isSettings) ?? settings } : {};
  const name = playerStorageName(player.picture);
  if (!hasChanged(name)) return changes;
  const stored = readShared(name, isPlayer);
  if (stored?.id === player.id) return { ...changes, player: stored };
  return { ...changes, ...loadPlayer(stored?.picture ?? storedPlayers()[0] ?? player.picture) };
}

/**
 * Writes the changed parts of the page's state (the world) to storage.
 * @param {Partial<World>} changes
 * @param {World} world the world after the changes
 */
export function saveChanges(changes, { player: { picture } }) {
  if (changes.settings) writeShared(SETTINGS_NAME, changes.settings);
  if (changes.player) writeShared(playerStorageName(picture), changes.player);
  for (const part of TAB_PART_NAMES) {
    const state = changes[part];
    if (!state) continue;
    const name = storageName(part, picture);
    write('sessionStorage', name, state);
    const archive = archiveIfAny(part, picture);
    const text = archive && JSON.stringify(withoutTransientFields(state));
    if (text !== lastSeenJson.get(name) && archive?.put(withoutTransientFields(state))) lastSeenJson.set(name, text);
  }
}

/**
 * Returns a view's state without the fields that are not archived: the selected piece and hints, the open dialog, and
 * any pending request.
 * @param {object} state
 */
const withoutTransientFields = (state) => ({
  ...state,
  turn: NEW_TURN,
  dialog: null,
  ...('request' in state && { request: null }),
});

/**
 * An action that resets the current view after the engine has rejected the view's game as illegal. A backup copy of the
 * old state is kept in storage.
 * @param {World} world
 * @returns {Partial<World>}
 */
export function discardView(world) {
  const { view, player } = world;
  archiveIfAny(view, player.picture)?.discard(world[view]);
  return { [view]: TAB_PARTS[view].initial(world) };
}

/**
 * Deletes a player's progress and games from the browser's storage.
 * @param {Picture} picture
 */
export function deletePlayer(picture) {
  deleteGames(picture);
  remove('localStorage', playerStorageName(picture));
}

/**
 * Deletes everything that is stored for a player, except the key that holds the player's progress.
 * @param {Picture} picture
 */
export function deleteGames(picture) {
  const names = namesMatching(new RegExp(`^${picture}\\.`)).filter((name) => name !== playerStorageName(picture));
  for (const name of names) remove('localStorage', name);
  deleteTabParts(picture);
}

/** @param {Picture} picture */
function deleteTabParts(picture) {
  for (const part of TAB_PART_NAMES.filter((part) => TAB_PARTS[part].isPerPlayer)) {
    remove('sessionStorage', storageName(part, picture));
    archives.delete(storageName(part, picture));
  }
}
