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
import { Shelf } from './archive.js';
import { namesLike, read, readText, remove, write } from './web-storage.js';

/** @typedef {'page' | 'study' | 'offered' | 'file' | 'lessons' | 'play' | 'puzzles'} OwnPart */
/**
 * @typedef {object} Keeping
 * @property {Check} isSound
 * @property {(world: Pick<World, 'player'>) => any} fresh
 * @property {boolean} [isPersonal] each player has one
 * @property {(state: any, earlier: any) => boolean} [holds] if it goes onto a shelf
 * @property {(state: any) => number} [idOf] what the versions of one game on that shelf have in common
 */

/** @type {Record<OwnPart, Keeping>} */
const OWN = {
  page: { isSound: isPage, fresh: () => FRESH_PAGE },
  study: { isSound: isStudy, fresh: () => FRESH_STUDY, holds: holdsStudy, idOf: ({ id }) => id },
  offered: { isSound: isUpload, fresh: () => NO_UPLOAD },
  file: { isSound: isUpload, fresh: () => NO_UPLOAD },
  lessons: { isSound: isLessons, fresh: () => FRESH_LESSONS, isPersonal: true },
  play: {
    isSound: isPlay,
    fresh: ({ player }) => firstPlay(player),
    isPersonal: true,
    holds: holdsPlay,
    idOf: ({ match }) => match.id,
  },
  // Only the latest puzzle is kept.
  puzzles: { isSound: isPuzzles, fresh: () => FRESH_PUZZLES, isPersonal: true, holds: () => true },
};
const OWN_PARTS = /** @type {OwnPart[]} */ (Object.keys(OWN));
export const SETTINGS = 'device';

/** @type {Map<string, Shelf<any>>} */
const shelves = new Map();
/** @type {Map<string, string | undefined>} what this tab last read or wrote under each shared name, or put on each shelf */
const texts = new Map();

/** @type {(part: OwnPart, picture: Picture) => string} */
export const nameOf = (part, picture) => (OWN[part].isPersonal ? `${picture}.${part}` : part);

/** @param {Picture} picture */
export const playerName = (picture) => `${picture}.player`;

/**
 * @template {'play' | 'puzzles' | 'study'} Part
 * @param {Part} part
 * @param {Picture} picture
 * @returns {Shelf<World[Part]>}
 */
export function shelfOf(part, picture) {
  const name = nameOf(part, picture);
  const { isSound, holds = () => true, idOf = () => 0 } = OWN[part];
  const shelf = shelves.get(name) ?? new Shelf(name, isSound, holds, idOf);
  shelves.set(name, shelf);
  return shelf;
}

/** @type {(part: OwnPart, picture: Picture) => Shelf<any> | undefined} */
const anyShelf = (part, picture) => OWN[part].holds && shelfOf(/** @type {'play'} */ (part), picture);

/** To be called when another tab has written. */
export const forgetShelves = () => shelves.forEach((shelf) => shelf.forgetEntries());

/** @returns {Picture[]} */
export const roster = () => PICTURES.filter((picture) => readText('localStorage', playerName(picture)) !== undefined);

/** @returns {World} */
export function loadWorld() {
  const settings = readShared(SETTINGS, isSettings) ?? FRESH_SETTINGS;
  const known = roster();
  const own = read('sessionStorage', 'who', ({ picture }) => PICTURES.includes(picture))?.picture;
  const picture = [own, settings.lastPlayer, ...known].find((picture) => known.includes(picture)) ?? PICTURES[0];
  const world = /** @type {World} */ ({ view: 'play', notices: [], settings, ...load(picture, OWN_PARTS) });
  // Where several children share a device, a visit begins with the question who is there.
  if (!own && known.length > 1) world.page = { ...FRESH_PAGE, dialog: PLAYERS_DIALOG };
  // A new tab's study is a copy, which the history of the tab that it came from must not lead to.
  if (!own) world.study = { ...world.study, id: Date.now() };
  for (const part of /** @type {const} */ (['page', 'study'])) write('sessionStorage', part, world[part]);
  return world;
}

/** @type {(picture: Picture) => Partial<World>} a player's own parts; one who is not known yet is added */
export const loadPlayer = (picture) =>
  load(
    picture,
    OWN_PARTS.filter((part) => OWN[part].isPersonal),
  );

/**
 * @param {Picture} picture
 * @param {OwnPart[]} parts
 * @returns {Partial<World>}
 */
function load(picture, parts) {
  const kept = readShared(playerName(picture), isPlayer);
  const player = { ...(kept ?? newPlayer(picture, Date.now())), picture };
  const isStored = kept !== undefined || writeShared(playerName(picture), player);
  const known = read('sessionStorage', `${picture}.known`, () => true);
  if (isStored && known && known.id !== player.id) forgetOwnParts(picture);
  write('sessionStorage', `${picture}.known`, { id: player.id });
  write('sessionStorage', 'who', { picture });
  const loaded = parts.map((part) => {
    const name = nameOf(part, picture);
    const { isSound, fresh } = OWN[part];
    const state =
      read('sessionStorage', name, isSound) ?? anyShelf(part, picture)?.entries()[0]?.state ?? fresh({ player });
    write('sessionStorage', name, state);
    texts.set(name, JSON.stringify(lasting(state)));
    return [part, state];
  });
  return { player, ...Object.fromEntries(loaded) };
}

/**
 * @param {string} name
 * @param {Check} isSound
 */
function readShared(name, isSound) {
  const value = read('localStorage', name, isSound);
  texts.set(name, readText('localStorage', name));
  return value;
}

/**
 * @param {string} name
 * @param {object} value
 */
function writeShared(name, value) {
  const isStored = write('localStorage', name, value);
  if (isStored) texts.set(name, readText('localStorage', name));
  return isStored;
}

/**
 * The shared parts that differ from what this tab has seen. If its player has been removed, another takes over.
 * @param {World} world
 * @returns {Partial<World>}
 */
export function changesFromOtherTabs({ settings, player }) {
  /** @param {string} name */
  const hasChanged = (name) => readText('localStorage', name) !== texts.get(name);
  const changes = hasChanged(SETTINGS) ? { settings: readShared(SETTINGS, isSettings) ?? settings } : {};
  const name = playerName(player.picture);
  if (!hasChanged(name)) return changes;
  const kept = readShared(name, isPlayer);
  if (kept?.id === player.id) return { ...changes, player: kept };
  return { ...changes, ...loadPlayer(kept?.picture ?? roster()[0] ?? player.picture) };
}

/**
 * @param {Partial<World>} changes
 * @param {World} world with them
 */
export function saveChanges(changes, { player: { picture } }) {
  if (changes.settings) writeShared(SETTINGS, changes.settings);
  if (changes.player) writeShared(playerName(picture), changes.player);
  for (const part of OWN_PARTS) {
    const state = changes[part];
    if (!state) continue;
    const name = nameOf(part, picture);
    write('sessionStorage', name, state);
    const shelf = anyShelf(part, picture);
    const text = shelf && JSON.stringify(lasting(state));
    if (text !== texts.get(name) && shelf?.put(lasting(state))) texts.set(name, text);
  }
}

/** @param {object} state a view's, which loses what belongs to the moment */
const lasting = (state) => ({ ...state, turn: NEW_TURN, dialog: null, ...('request' in state && { request: null }) });

/**
 * Sets the state of the world's view aside, since the engine has refused its game.
 * @param {World} world
 * @returns {Partial<World>}
 */
export function discardView(world) {
  const { view, player } = world;
  anyShelf(view, player.picture)?.discard(world[view]);
  return { [view]: OWN[view].fresh(world) };
}

/**
 * Takes all that is kept of a player out of the browser.
 * @param {Picture} picture
 */
export function forget(picture) {
  for (const name of namesLike(new RegExp(`^${picture}\\.`))) remove('localStorage', name);
  forgetOwnParts(picture);
}

/** @param {Picture} picture */
function forgetOwnParts(picture) {
  for (const part of OWN_PARTS.filter((part) => OWN[part].isPersonal)) {
    remove('sessionStorage', nameOf(part, picture));
    shelves.delete(nameOf(part, picture));
  }
}
