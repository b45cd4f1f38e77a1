// Keeps the page's URL and the browser's history in step with the world (the page's main state object). The Back button
// returns to the previous view or study, or closes the open dialog.

/** @import { Origin } from './state/study.js' */
/** @import { Action, World } from './state/world.js' */
import { restore, goTo, request } from './actions/study.js';
import { IS_FRAMED } from './frame.js';
import { MAX_LINK_LENGTH, puzzleLink, readLink, studyLink } from './game/link.js';
import { containsRecord } from './game/record.js';
import { lineThrough, mainLine, movesOf, START } from './game/tree.js';
import { COURSE_UPLOAD } from './state/study.js';
import { update, sequence, showView, VIEWS } from './state/world.js';
import { readCached, writeCached } from './storage/web-storage.js';

/**
 * The data that the page stores in `history.state` for each history entry. `study` is the `id` of the study shown,
 * and `player` is the `id` of the player who saw it.
 *
 * Opening a dialog pushes an entry with the role `dialog`, so that the Back button can close the dialog. If the user
 * closes the dialog in another way, that entry is left over and gets the role `spent`. The next dialog or view reuses a
 * spent entry, and Back skips it. (Leaving the entry with `history.back()` would race with the user's next action.) All
 * other entries have the role `place`.
 * @typedef {{ view: string, study: number | null, player?: number, origin: Origin | null,
 *   role: 'place' | 'dialog' | 'spent' }} Entry
 */

/** The URL is updated only after it has needed no change for this long, as browsers limit how often it may change. */
const DEBOUNCE_MS = 120;

/**
 * The history entry that the page is showing. Just after the user presses Back, this variable still holds the entry
 * being left, whereas `history.state` already holds the entry being returned to.
 * @type {Entry | null}
 */
let current = null;
/**
 * The URL update that is waiting for `DEBOUNCE_MS` to pass, if there is one.
 * @type {{ timer: number, write: () => void } | undefined}
 */
let postponed;

/** @type {(one: Entry | null, other: Entry | null) => boolean} */
const isSamePlace = (one, other) => !!one && !!other && one.view === other.view && one.study === other.study;

/**
 * Saves the current history entry in `sessionStorage` when the page unloads, and restores it after a reload.
 *
 * Chromium loses `history.state` if the URL changes during a reload. Without the saved copy, the page would mistake its
 * own URL for a newly opened link, and would replace the study or puzzle on the screen with the one in that URL.
 *
 * A frame keeps no screen over a reload, so there the entry is dropped, and the URL alone decides what is shown.
 */
export function keepEntryOverReloads() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (IS_FRAMED || (visit?.type === 'reload' && !history.state)) {
    history.replaceState(readCached('history', () => true)?.entry ?? null, '');
  }
  addEventListener('pagehide', () => writeCached('history', { entry: current }));
}

/**
 * Returns the link to the study or puzzle on the screen. Returns `undefined` if there is none, or if the link would be
 * too long.
 * @param {World} world
 */
export function linkOf({ view, study, puzzles }) {
  const link = view === 'study' ? studyLink(study) : view === 'puzzles' && puzzles.puzzle && puzzleLink(puzzles.puzzle);
  return link && link.length <= MAX_LINK_LENGTH ? link : undefined;
}

/**
 * Updates the URL and the history to match the world.
 * @param {World} world
 * @param {boolean} hasDialog whether a dialog or the position editor is open, which the Back button must close
 */
export function writeAddress(world, hasDialog) {
  const { view, study, player } = world;
  // If the user has opened a link to a game, leave the URL unchanged until the engine has checked that game.
  if (view === 'study' && study.request && !current) return;
  /** @type {Entry} */
  const entry = {
    view,
    study: view === 'study' ? study.id : null,
    player: player.id,
    origin: view === 'study' ? study.origin : null,
    role: 'place',
  };
  const address = () => linkOf(world) ?? `#${view}`;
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
    // Safari throws after too many changes in a row. The next update corrects the URL.
  }
}

/**
 * Returns the action that shows the view, study or puzzle named by the URL. It is called when the page starts, and
 * after Back or Forward.
 * @param {Action | undefined} closeDialog the action that closes the open dialog or position editor, if there is one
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
    // An entry from another player's turn must not show that player's study.
    const isOthers = view === 'study' && entry?.player !== undefined && entry.player !== world.player.id;
    const toStudy = view === 'study' && !isOthers && studyActionFor(world, entry, query);
    // Back and Forward keep the current puzzle. The puzzle in the URL is loaded only when the user opens a new link.
    const { puzzle } = world.puzzles;
    const isNewPuzzle = view === 'puzzles' && !entry && query && (!puzzle || puzzleLink(puzzle) !== location.hash);
    const toPuzzle = isNewPuzzle && update('page', { puzzleLink: query });
    const changes = sequence(showView(view), toStudy || toPuzzle || (() => ({})))(world, now);
    // If the study of this history entry is not in storage, the URL is treated as a newly opened link.
    if (changes.study?.request || isOthers) current = null;
    return changes;
  };
  return closeDialog ? sequence(closeDialog, follow) : follow;
}

/**
 * Returns the action that shows the study named by a history entry or a link. Returns `undefined` if that study is
 * already shown.
 * @param {World} world
 * @param {Entry | null} entry
 * @param {string} query the part of the URL after `#study?`
 */
function studyActionFor({ study, saved, file }, entry, query) {
  const { study: id, origin } = entry ?? {};
  if (id === study.id) return;
  const archived = saved.studies.find(({ state }) => state.id === id);
  if (archived) return restore(archived.state);
  if (origin && [file.id, COURSE_UPLOAD].includes(origin.upload))
    return request({ kind: 'upload', upload: origin.upload, reading: origin.reading, takesPart: true });
  if (!query || `#study?${query}` === studyLink(study)) return;
  const linked = readLink(query);
  const line = [START, ...lineThrough(study.tree, study.at)];
  // Releases that used storage version 1 put only the displayed line of moves into the URL, and kept the rest of the
  // study in storage. Opening such a URL must go to a move of the stored study, and must not replace the study.
  const isOwnLine =
    linked &&
    linked.at < line.length &&
    containsRecord(study, linked) &&
    movesOf(study.tree, line).join() === movesOf(linked.tree, mainLine(linked.tree)).join() &&
    query.startsWith('v=1');
  return isOwnLine ? goTo(line[linked.at]) : request({ kind: 'link', query });
}
