// The page's address and the browser's history, which follow the world. Back leads to the view or the study before, or
// closes a dialog.

/** @import { Origin } from './state/study.js' */
/** @import { Action, World } from './state/world.js' */
import { MAX_LINK_LENGTH, puzzleLink, readLink, studyLink } from './game/link.js';
import { holds } from './game/record.js';
import { lineThrough, mainLine, movesOf, START } from './game/tree.js';
import { bringBack, goTo, request } from './state/study.js';
import { changing, inTurn, showView, VIEWS } from './state/world.js';
import { archiveOf } from './storage/persistence.js';
import { read, write } from './storage/web-storage.js';

/**
 * What the page notes in an entry of the history.
 *
 * A dialog adds an entry, so that Back can close it. If it is closed otherwise, that entry is spent: the next dialog or
 * place takes it over, and Back goes past it. Going back by script would race with whatever the person does next.
 * @typedef {{ view: string, study: number | null, origin: Origin | null, role: 'place' | 'dialog' | 'spent' }} Entry
 */

/** Browsers limit how often the address may change, so one that follows the moves waits for a pause. */
const DEBOUNCE_MS = 120;

/** @type {Entry | null} the one that the page is on, which `history.state` no longer is once Back has been pressed */
let current = null;
/** @type {{ timer: number, write: () => void } | undefined} */
let postponed;

/** @type {(one: Entry | null, other: Entry | null) => boolean} */
const isSamePlace = (one, other) => !!one && !!other && one.view === other.view && one.study === other.study;

/**
 * Chromium drops the note of an entry whose address changes during a reload. The old address would then count as a new
 * link, and replace what was on the screen. So the tab keeps a copy of the note.
 */
export function keepEntryOverReloads() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (visit?.type === 'reload' && !history.state) {
    history.replaceState(read('sessionStorage', 'history', () => true)?.entry ?? null, '');
  }
  addEventListener('pagehide', () => write('sessionStorage', 'history', { entry: current }));
}

/**
 * @param {World} world
 * @param {boolean} hasDialog
 */
export function writeAddress({ view, study, puzzles }, hasDialog) {
  // The address is that of a game that is being checked.
  if (view === 'study' && study.request && !current) return;
  /** @type {Entry} */
  const entry = {
    view,
    study: view === 'study' ? study.id : null,
    origin: view === 'study' ? study.origin : null,
    role: 'place',
  };
  const address = () => {
    const link =
      view === 'study' ? studyLink(study) : view === 'puzzles' && puzzles.puzzle && puzzleLink(puzzles.puzzle);
    return link && link.length <= MAX_LINK_LENGTH ? link : `#${view}`;
  };
  if (!isSamePlace(current, entry)) change(current?.role === 'place' ? 'pushState' : 'replaceState', entry, address());
  const role = current?.role;
  if (hasDialog && role !== 'dialog') {
    change(role === 'spent' ? 'replaceState' : 'pushState', { ...entry, role: 'dialog' }, address());
  } else if (!hasDialog && role === 'dialog') {
    change('replaceState', { ...entry, role: 'spent' }, address());
  } else {
    clearTimeout(postponed?.timer);
    const catchUp = () => {
      postponed = undefined;
      if (current && location.hash !== address()) change('replaceState', current, address());
    };
    postponed = { timer: setTimeout(catchUp, DEBOUNCE_MS), write: catchUp };
  }
}

/**
 * @param {'pushState' | 'replaceState'} how
 * @param {Entry} entry
 * @param {string} address
 */
function change(how, entry, address) {
  clearTimeout(postponed?.timer);
  if (how === 'pushState') postponed?.write();
  postponed = undefined;
  current = entry;
  try {
    history[how](entry, '', address);
  } catch {
    // Safari refuses too many changes in a row. A later step mends the address.
  }
}

/**
 * What the address asks for, at the start and after each move in the history.
 * @param {Action | undefined} closeDialog if one is open
 * @returns {Action | undefined}
 */
export function followAddress(closeDialog) {
  clearTimeout(postponed?.timer);
  postponed = undefined;
  const left = current;
  current = history.state?.role ? history.state : null;
  if (left?.role === 'spent' && current?.role === 'place' && isSamePlace(left, current)) return void history.back();
  const [, name, query] = /^#?([^?]*)\??(.*)/s.exec(location.hash) ?? [];
  const named = VIEWS.find((view) => view === name);
  const entry = current;
  /** @type {Action} */
  const follow = (world, now) => {
    const view = named ?? world.player.home;
    const toStudy = view === 'study' && studyActionFor(world, entry, query);
    // An entry of the history leads to the puzzle at hand, and only a new link to its own.
    const { puzzle } = world.puzzles;
    const isNewPuzzle = view === 'puzzles' && !entry && query && (!puzzle || puzzleLink(puzzle) !== location.hash);
    const toPuzzle = isNewPuzzle && changing('page', { puzzleLink: query });
    const changes = inTurn(showView(view), toStudy || toPuzzle || (() => ({})))(world, now);
    // An entry whose study is gone is a link like any other.
    if (changes.study?.request) current = null;
    return changes;
  };
  return closeDialog ? inTurn(closeDialog, follow) : follow;
}

/**
 * @param {World} world
 * @param {Entry | null} entry
 * @param {string} query
 */
function studyActionFor({ study, player, file }, entry, query) {
  const { study: id, origin } = entry ?? {};
  if (id === study.id) return;
  const archived = archiveOf('study', player.picture)
    .entries()
    .find(({ state }) => state.id === id);
  if (archived) return bringBack(archived.state);
  if (origin?.upload === file.id)
    return request({ kind: 'upload', upload: file.id, reading: origin.reading, takesPart: true });
  if (!query || `#study?${query}` === studyLink(study)) return;
  const linked = readLink(query);
  const line = [START, ...lineThrough(study.tree, study.at)];
  // Version 1 kept the line that was on the board in the address, and the rest of the study in storage.
  const isOwnLine =
    linked &&
    linked.at < line.length &&
    holds(study, linked) &&
    movesOf(study.tree, line).join() === movesOf(linked.tree, mainLine(linked.tree)).join() &&
    query.startsWith('v=1');
  return isOwnLine ? goTo(line[linked.at]) : request({ kind: 'link', query });
}
