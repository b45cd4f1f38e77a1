// Loads the world (the page's main state object) from the browser's storage, applies actions to it, and saves the
// changes.
//
// `localStorage` holds what must last: the settings, and each player's progress, games, studies and puzzle. All tabs
// share it. `sessionStorage` is a cache of what this tab shows, and may be dropped at any time.
//
// `loadView` decides which source wins on a reload, and `docs/storage.md` gives the same rule.

/** @import { Variant } from '../game/notation.js' */
/** @import { Check } from '../game/shape.js' */
/** @import { Outcome } from '../state/page.js' */
/** @import { Picture, Player } from '../state/player.js' */
/** @import { Settings } from '../state/settings.js' */
/** @import { Action, Command, World } from '../state/world.js' */
/** @import { Kind } from './web-storage.js' */
import { isCount, oneOf, shape } from '../game/shape.js';
import { INITIAL_LESSONS, isLessons } from '../state/lessons.js';
import { INITIAL_PAGE, isPage, PLAYERS_DIALOG } from '../state/page.js';
import { firstPlay, INITIAL_PLAY, isPlay } from '../state/play.js';
import { hasProgress, newPlayer, PICTURES } from '../state/player.js';
import { INITIAL_PUZZLES, isPuzzles, puzzlesFrom, savedPuzzle } from '../state/puzzles.js';
import { INITIAL_SETTINGS } from '../state/settings.js';
import {
  INITIAL_STUDY,
  INITIAL_UNDO,
  isStudy,
  isStudyUndo,
  isUpload,
  NO_UPLOAD,
  savedStudy,
  studyFrom,
} from '../state/study.js';
import { withoutStaleNotices } from '../state/world.js';
import { archivesOf, KINDS, playerName, puzzleName, refreshArchives, SETTINGS_NAME, storedPlayers } from './kinds.js';
import { deletePlayer, readPlayers, renamePlayer, restoreBackup } from './players.js';
import {
  moveToBackup,
  read,
  readCached,
  readText,
  removeCached,
  requestPersistence,
  write,
  writeCached,
} from './web-storage.js';

/**
 * The parts of the world that a tab caches separately for each player.
 * @typedef {'lessons' | 'play' | 'puzzles' | 'study' | 'undo' | 'offered' | 'file'} Part
 */
/**
 * How one part of the world is loaded and saved.
 * @template State
 * @typedef {object} PartStorage
 * @property {Check} isValid validates the part's state in the tab's cache
 * @property {(player: Player) => State} load returns the state for a tab that has none in its cache
 * @property {(state: State) => any} [lasting] returns what is stored permanently, if anything is
 * @property {(picture: Picture, lasting: any) => boolean} [save] stores the result of `lasting`, and returns whether
 *   that succeeded
 */

/** @type {{ [Name in Part]: PartStorage<World[Name]> }} */
const PARTS = {
  lessons: { isValid: isLessons, load: () => INITIAL_LESSONS },
  play: {
    isValid: isPlay,
    load(player) {
      const [newest] = archivesOf(player.picture).games.entries();
      return newest ? { ...INITIAL_PLAY, match: newest.state } : firstPlay(player);
    },
    lasting: ({ match }) => match,
    save: (picture, match) => archivesOf(picture).games.put(match),
  },
  puzzles: {
    isValid: isPuzzles,
    load({ picture }) {
      const saved = read(puzzleName(picture), KINDS.puzzle);
      return saved ? puzzlesFrom(saved) : INITIAL_PUZZLES;
    },
    lasting: savedPuzzle,
    save: (picture, saved) => write(puzzleName(picture), KINDS.puzzle, saved),
  },
  study: {
    isValid: isStudy,
    // The Back button looks studies up by id, so this tab's copy gets a new id. Otherwise Back in the tab that saved
    // the study could open the copy.
    load({ picture, setup: { variant } }) {
      const [newest] = archivesOf(picture).studies.entries();
      return { ...(newest ? studyFrom(newest.state) : { ...INITIAL_STUDY, variant }), id: Date.now() };
    },
    lasting: savedStudy,
    save: (picture, saved) => archivesOf(picture).studies.put(saved),
  },
  undo: { isValid: isStudyUndo, load: () => INITIAL_UNDO },
  offered: { isValid: isUpload, load: () => NO_UPLOAD },
  file: { isValid: isUpload, load: () => NO_UPLOAD },
};
const PART_NAMES = /** @type {Part[]} */ (Object.keys(PARTS));

/**
 * The JSON that this tab last read or wrote, by name. It is used to notice changes made by other tabs, and to avoid
 * saving an unchanged game, puzzle or study again.
 * @type {Map<string, string | undefined>}
 */
const lastSeenJson = new Map();

/** Returns the picture of the player whom this tab showed last, or `undefined` in a new tab. */
export const tabPlayer = () => readCached('who', shape({ picture: oneOf(PICTURES) }))?.picture;

/**
 * @param {(settings: Settings) => Variant} usualRules returns the rule set with which a first visit starts
 * @returns {World}
 */
export function loadWorld(usualRules) {
  const settings = readShared(SETTINGS_NAME, KINDS.settings) ?? INITIAL_SETTINGS;
  const [known, last] = [storedPlayers(), tabPlayer()];
  const picture = [last, settings.lastPlayer, ...known].find((picture) => known.includes(picture)) ?? PICTURES[0];
  // If several players share the device, a new tab starts by asking who is playing.
  const asks = !last && known.length > 1;
  const page = readCached('page', isPage) ?? { ...INITIAL_PAGE, dialog: asks ? PLAYERS_DIALOG : null };
  writeCached('page', page);
  return withSaved(
    /** @type {World} */ ({
      view: 'play',
      notices: [],
      pendingBackup: null,
      settings,
      page,
      ...loadPlayer(picture, usualRules(settings)),
    }),
  );
}

/**
 * Loads a player's progress, and the state of each view. A player who does not exist yet is created.
 * @param {Picture} picture
 * @param {Variant} variant the rule set of a new player
 * @returns {Partial<World>}
 */
function loadPlayer(picture, variant) {
  const stored = readShared(playerName(picture), KINDS.player);
  const player = { ...(stored ?? newPlayer(picture, Date.now(), variant)), picture };
  const isStored = stored !== undefined || writeShared(playerName(picture), KINDS.player, player);
  // If the picture belonged to another player when this tab last showed it, the cache holds that player's screens.
  const known = readCached(`${picture}.known`, shape({ id: isCount }));
  if (isStored && known && known.id !== player.id) dropCache(picture);
  writeCached(`${picture}.known`, { id: player.id });
  writeCached('who', { picture });
  return { player, ...Object.fromEntries(PART_NAMES.map((part) => [part, loadView(part, player)])) };
}

/**
 * Returns the state of one part of the world. The tab's cache wins, so that a reload shows the same screen whatever
 * other tabs have done. Without a usable cache, the part starts from the player's newest saved game, study or puzzle.
 * @param {Part} part
 * @param {Player} player
 */
function loadView(part, player) {
  const name = `${player.picture}.${part}`;
  const { isValid, load, lasting } = PARTS[part];
  const state = readCached(name, isValid) ?? load(player);
  writeCached(name, state);
  lastSeenJson.set(name, lasting && JSON.stringify(lasting(state)));
  return state;
}

/** @param {Picture} picture */
const dropCache = (picture) => PART_NAMES.forEach((part) => removeCached(`${picture}.${part}`));

/**
 * @param {string} name
 * @param {Kind} kind
 */
function readShared(name, kind) {
  const value = read(name, kind);
  lastSeenJson.set(name, readText(name));
  return value;
}

/**
 * @param {string} name
 * @param {Kind} kind
 * @param {object} value
 */
function writeShared(name, kind, value) {
  const isStored = write(name, kind, value);
  if (isStored) lastSeenJson.set(name, readText(name));
  return isStored;
}

/**
 * Returns `world` with its field `saved` brought up to date.
 * @param {World} world
 * @returns {World}
 */
function withSaved(world) {
  const { games, studies } = archivesOf(world.player.picture);
  const players = world.page.dialog ? readPlayers() : [];
  return { ...world, saved: { players, games: games.entries(), studies: studies.entries() } };
}

/**
 * Returns `world` for another player. The answer to the grown-ups' multiplication is cleared, so that an answer given
 * for one player cannot remove the next. A new player gets the current player's rule set.
 * @param {World} world
 * @param {Picture} picture
 * @returns {World}
 */
function withPlayer(world, picture) {
  const { dialog } = world.page;
  const page = dialog?.name === 'players' ? { ...world.page, dialog: { ...dialog, answer: '' } } : world.page;
  writeCached('page', page);
  refreshArchives();
  return { ...world, page, ...loadPlayer(picture, world.player.setup.variant) };
}

/**
 * Returns `world` with whatever another tab has changed in storage: the settings, the current player's progress, or
 * both. If another tab has removed the current player, the result is for a different player.
 * @param {World} world
 * @returns {World}
 */
function withChangesFromOtherTabs(world) {
  /** @param {string} name */
  const hasChanged = (name) => readText(name) !== lastSeenJson.get(name);
  const settings = (hasChanged(SETTINGS_NAME) && readShared(SETTINGS_NAME, KINDS.settings)) || world.settings;
  const { picture, id } = world.player;
  const player = hasChanged(playerName(picture)) ? readShared(playerName(picture), KINDS.player) : world.player;
  if (player?.id === id)
    return { ...world, settings, player: player.picture === picture ? player : { ...player, picture } };
  dropCache(picture);
  return withPlayer({ ...world, settings }, player ? picture : (storedPlayers()[0] ?? picture));
}

/**
 * Applies an action to the world, saves its changes, and carries out its command, if it has one. Returns the new world.
 * @param {World} before
 * @param {Action} action
 * @returns {World}
 */
export function applyAction(before, action) {
  const current = withSaved(withChangesFromOtherTabs(before));
  const { command, ...changes } = action(current, Date.now());
  const changed = { ...current, ...changes };
  save(changes, changed.player.picture);
  if (!command) return withSaved(withoutStaleNotices(changed, before));
  const { world, outcome } = carryOut(command, changed);
  return applyAction(withoutStaleNotices(world, before), command.after(outcome));
}

/**
 * Writes the changed parts of the world to storage.
 * @param {Partial<World>} changes
 * @param {Picture} picture
 */
function save(changes, picture) {
  if (changes.settings) writeShared(SETTINGS_NAME, KINDS.settings, changes.settings);
  if (changes.page) writeCached('page', changes.page);
  if (changes.player) writeShared(playerName(picture), KINDS.player, changes.player);
  if (changes.player && hasProgress(changes.player)) requestPersistence();
  for (const part of PART_NAMES) {
    const name = `${picture}.${part}`;
    const state = /** @type {any} */ (changes[part]);
    if (!state) continue;
    writeCached(name, state);
    const lasting = PARTS[part].lasting?.(state);
    const text = JSON.stringify(lasting);
    if (text === lastSeenJson.get(name) || !PARTS[part].save?.(picture, lasting)) continue;
    lastSeenJson.set(name, text);
    requestPersistence();
  }
}

/**
 * @param {Command} command
 * @param {World} world
 * @returns {{ world: World, outcome?: Outcome }}
 */
function carryOut(command, world) {
  const { picture } = world.player;
  switch (command.name) {
    case 'switch':
      return { world: withPlayer(world, command.picture) };
    case 'rename':
      renamePlayer(command.picture, command.text);
      return { world };
    case 'remove':
      dropCache(picture);
      return { world: withPlayer(world, deletePlayer(picture, world.player.setup.variant)) };
    case 'restore': {
      const outcome = restoreBackup(command.backup, command.picture);
      if (!outcome || outcome.name === 'full') return { world, outcome };
      if (outcome.name !== 'unchanged') dropCache(outcome.picture);
      requestPersistence();
      return { world: withPlayer(world, outcome.picture), outcome };
    }
    case 'discard':
      if (world.view === 'play') archivesOf(picture).games.discard(world.play.match);
      if (world.view === 'study') archivesOf(picture).studies.discard(world.study);
      if (world.view === 'puzzles') moveToBackup(puzzleName(picture));
      return { world };
  }
}
