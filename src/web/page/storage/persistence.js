// Where each part of the world is kept.
//
// A tab's own parts are in `sessionStorage`, so that a reload gives back its screen whatever other tabs do. Its games also
// go onto a shelf in `localStorage`, from which a new tab starts. The settings and the players are shared.

/** @import { Check } from '../game/shape.js' */
/** @import { Picture } from '../state/player.js' */
/** @import { World } from '../state/world.js' */
import { FRESH_LESSONS, isLessons } from '../state/lessons.js';
import { FRESH_PAGE, isPage, PLAYERS_DIALOG } from '../state/page.js';
import { firstPlay, holdsPlay, isPlay } from '../state/play.js';
import { isPlayer, newPlayer, PICTURES } from '../state/player.js';
import { FRESH_PUZZLES, isPuzzles } from '../state/puzzles.js';
import { FRESH_SETTINGS, isSettings } from '../state/settings.js';
import { FRESH_STUDY, holdsStudy, isStudy, isUpload, NO_UPLOAD } from '../state/study.js';
import { NEW_TURN } from '../state/turn.js';
import { Archive } from './archive.js';
import { namesMatching, read, readText, remove, write } from './web-storage.js';

/** @typedef {'page' | 'study' | 'offered' | 'file' | 'lessons' | 'play' | 'puzzles'} TabPart */
/**
 * @typedef {object} PartConfig
 * @property {Check} isValid
 * @property {(world: Pick<World, 'player'>) => any} initial
 * @property {boolean} [isPerPlayer] each player has one
 * @property {(state: any, earlier: any) => boolean} [supersedes] if it goes onto a shelf
 * @property {(state: any) => number} [idOf] what the versions of one game on that shelf have in common
 */

/** @type {Record<TabPart, PartConfig>} */
const TAB_PARTS = {
  page: { isValid: isPage, initial: () => FRESH_PAGE },
  study: { isValid: isStudy, initial: () => FRESH_STUDY, supersedes: holdsStudy, idOf: ({ id }) => id },
  offered: { isValid: isUpload, initial: () => NO_UPLOAD },
  file: { isValid: isUpload, initial: () => NO_UPLOAD },
  lessons: { isValid: isLessons, initial: () => FRESH_LESSONS, isPerPlayer: true },
  play: {
    isValid: isPlay,
    initial: ({ player }) => firstPlay(player),
    isPerPlayer: true,
    supersedes: holdsPlay,
    idOf: ({ match }) => match.id,
  },
  // Only the latest puzzle is kept.
  puzzles: { isValid: isPuzzles, initial: () => FRESH_PUZZLES, isPerPlayer: true, supersedes: () => true },
};
const TAB_PART_NAMES = /** @type {TabPart[]} */ (Object.keys(TAB_PARTS));
export const SETTINGS_NAME = 'device';

/** @type {Map<string, Archive<any>>} */
const archives = new Map();
/** @type {Map<string, string | undefined>} what this tab last read or wrote under each shared name, or put on each shelf */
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

/** To be called when another tab has written. */
export const clearArchiveCaches = () => archives.forEach((archive) => archive.clearCache());

/** @returns {Picture[]} */
export const storedPlayers = () =>
  PICTURES.filter((picture) => readText('localStorage', playerStorageName(picture)) !== undefined);

/** @returns {World} */
export function loadWorld() {
  const settings = readShared(SETTINGS_NAME, isSettings) ?? FRESH_SETTINGS;
  const known = storedPlayers();
  const tabPlayer = read('sessionStorage', 'who', ({ picture }) => PICTURES.includes(picture))?.picture;
  const picture = [tabPlayer, settings.lastPlayer, ...known].find((picture) => known.includes(picture)) ?? PICTURES[0];
  const world = /** @type {World} */ ({ view: 'play', notices: [], settings, ...load(picture, TAB_PART_NAMES) });
  // Where several children share a device, a visit begins with the question who is there.
  if (!tabPlayer && known.length > 1) world.page = { ...FRESH_PAGE, dialog: PLAYERS_DIALOG };
  // A new tab's study is a copy, which the history of the tab that it came from must not lead to.
  if (!tabPlayer) world.study = { ...world.study, id: Date.now() };
  for (const part of /** @type {const} */ (['page', 'study'])) write('sessionStorage', part, world[part]);
  return world;
}

/** @type {(picture: Picture) => Partial<World>} a player's own parts; one who is not known yet is added */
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
 * The shared parts that differ from what this tab has seen. If its player has been removed, another takes over.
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
 * @param {Partial<World>} changes
 * @param {World} world with them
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

/** @param {object} state a view's, which loses what belongs to the moment */
const withoutTransientFields = (state) => ({
  ...state,
  turn: NEW_TURN,
  dialog: null,
  ...('request' in state && { request: null }),
});

/**
 * Sets the state of the world's view aside, since the engine has refused its game.
 * @param {World} world
 * @returns {Partial<World>}
 */
export function discardView(world) {
  const { view, player } = world;
  archiveIfAny(view, player.picture)?.discard(world[view]);
  return { [view]: TAB_PARTS[view].initial(world) };
}

/**
 * Takes all that is kept of a player out of the browser.
 * @param {Picture} picture
 */
export function deletePlayer(picture) {
  for (const name of namesMatching(new RegExp(`^${picture}\\.`))) remove('localStorage', name);
  deleteTabParts(picture);
}

/** @param {Picture} picture */
function deleteTabParts(picture) {
  for (const part of TAB_PART_NAMES.filter((part) => TAB_PARTS[part].isPerPlayer)) {
    remove('sessionStorage', storageName(part, picture));
    archives.delete(storageName(part, picture));
  }
}
