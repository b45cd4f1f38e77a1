// Where each part of the world is kept.
//
// A tab's own parts are in `sessionStorage`, so that a reload gives back its screen whatever other tabs do. Its games also
// go onto a shelf in `localStorage`, from which a new tab starts. The settings and the progress are shared.

/** @import { Check } from '../game/shape.js' */
/** @import { View, World } from '../state/world.js' */
import { isFlag, shape } from '../game/shape.js';
import { FRESH_PLAY, holdsPlay, isPlay } from '../state/play.js';
import { FRESH_PROGRESS, FRESH_PUZZLES, isProgress, isPuzzles } from '../state/puzzles.js';
import { FRESH_SETTINGS, isSettings } from '../state/settings.js';
import { FRESH_STUDY, holdsStudy, isStudy, isUpload, NO_UPLOAD } from '../state/study.js';
import { NEW_TURN } from '../state/turn.js';
import { VIEWS } from '../state/world.js';
import { Shelf } from './shelf.js';
import { read, readText, remove, VERSION, write } from './store.js';
import * as version1 from './version1.js';

/** @type {World} */
export const FRESH_WORLD = {
  view: 'play',
  page: { isHelpOpen: false },
  notices: [],
  settings: FRESH_SETTINGS,
  progress: FRESH_PROGRESS,
  play: FRESH_PLAY,
  puzzles: FRESH_PUZZLES,
  study: FRESH_STUDY,
  offered: NO_UPLOAD,
  file: NO_UPLOAD,
};

const OWN = /** @type {const} */ ([
  ['page', shape({ isHelpOpen: isFlag })],
  ['play', isPlay],
  ['puzzles', isPuzzles],
  ['study', isStudy],
  ['offered', isUpload],
  ['file', isUpload],
]);

const SHARED = /** @type {const} */ ([
  ['settings', isSettings, 1],
  ['progress', isProgress, VERSION],
]);

export const shelves = {
  play: new Shelf('play', isPlay, holdsPlay),
  // Only the latest puzzle is kept.
  puzzles: new Shelf('puzzles', isPuzzles, () => true),
  study: new Shelf('study', isStudy, holdsStudy),
};

/** @type {Record<string, string | undefined>} each shared part as this tab last read or wrote it */
const sharedTexts = {};
/** @type {Record<string, string>} the same for what it has put on each shelf */
const shelvedTexts = {};

/** @returns {World} */
export function loadWorld() {
  const world = { ...FRESH_WORLD, ...changesFromOtherTabs() };
  for (const view of VIEWS) Object.assign(world, { [view]: shelves[view].entries()[0]?.state ?? world[view] });
  for (const [part, isSound] of OWN)
    Object.assign(world, { [part]: read('sessionStorage', part, isSound) ?? world[part] });
  migrate(world);
  for (const [part] of OWN) write('sessionStorage', part, world[part]);
  for (const view of VIEWS) shelvedTexts[view] = JSON.stringify(lasting(world[view]));
  return world;
}

/**
 * Moves what version 1 has stored into `world` and into today's keys. An old key goes only once that has worked.
 * @param {World} world
 */
function migrate(world) {
  /** @type {(view: View, convert: (stored: any) => any, isSound: Check) => any} */
  const take = (view, convert, isSound) => {
    const stored = read('localStorage', view, (value) => isSound(convert(value)), 1);
    if (!stored) return;
    const state = convert(stored);
    Object.assign(world, { [view]: state });
    if (shelves[view].put(state)) remove('localStorage', view);
    return stored;
  };
  take('play', version1.playOf, isPlay);
  take('study', version1.studyOf, isStudy);
  /** @param {any} stored */
  const progressOf = (stored) => version1.progressOf(stored, world.settings.variant);
  const ladder = take('puzzles', (stored) => isProgress(progressOf(stored)) && version1.puzzlesOf(stored), isPuzzles);
  if (!ladder || ladder.solved < world.progress.solved) return;
  world.progress = progressOf(ladder);
  saveChanges({ progress: world.progress });
}

/** @returns {Partial<World>} the shared parts that differ from what this tab has seen */
export function changesFromOtherTabs() {
  const changes = SHARED.flatMap(([part, isSound, version]) => {
    const text = readText('localStorage', part);
    if (text === sharedTexts[part]) return [];
    sharedTexts[part] = text;
    const value = read('localStorage', part, isSound, version);
    return value ? [[part, value]] : [];
  });
  return Object.fromEntries(changes);
}

/** @param {Partial<World>} changes */
export function saveChanges(changes) {
  for (const [part, , version] of SHARED) {
    if (changes[part] && write('localStorage', part, changes[part], version)) {
      sharedTexts[part] = readText('localStorage', part);
    }
  }
  for (const [part] of OWN) if (changes[part]) write('sessionStorage', part, changes[part]);
  for (const view of VIEWS) {
    const state = changes[view] && lasting(changes[view]);
    const text = JSON.stringify(state);
    if (state && text !== shelvedTexts[view] && shelves[view].put(state)) shelvedTexts[view] = text;
  }
}

/**
 * A view's state without what belongs to the moment.
 * @param {World[View]} state
 * @returns {any}
 */
const lasting = (state) => ({ ...state, turn: NEW_TURN, dialog: null, ...('request' in state && { request: null }) });
