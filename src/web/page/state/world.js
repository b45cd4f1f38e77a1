// The world: one plain object with the state of all views, the current player and the settings. A view computes its
// screen from the world and the engine's answers.
//
// The world changes only through actions. An action is a function that takes the world and returns the top-level parts
// to replace. Actions are pure: they do not access the DOM, the engine or storage.

/** @import { Lessons } from './lessons.js' */
/** @import { Outcome, Page } from './page.js' */
/** @import { Match, Play } from './play.js' */
/** @import { Backup } from './player-file.js' */
/** @import { Picture, Player } from './player.js' */
/** @import { Puzzles } from './puzzles.js' */
/** @import { Saved } from './saved.js' */
/** @import { Settings } from './settings.js' */
/** @import { SavedStudy, Study, StudyUndo, Upload } from './study.js' */
import { supersedesMatch } from './play.js';
import { savedPuzzle } from './puzzles.js';
import { earlierThan } from './saved.js';
import { savedStudy, supersedesStudy } from './study.js';

/** @typedef {'lessons' | 'play' | 'puzzles' | 'study'} View */
/**
 * A message that the user can close. `id` selects the translated text. `cause` is the text of the error being reported,
 * if any. Unless `isLasting` is set, the message is about the game on the screen, and disappears with that game.
 * @typedef {{ id: string, cause?: string, isLasting?: boolean }} Notice
 */
/**
 * @typedef {object} World
 * @property {View} view
 * @property {Page} page
 * @property {Notice[]} notices
 * @property {Settings} settings
 * @property {Player} player the progress and preferences of the current player
 * @property {Lessons} lessons
 * @property {Play} play
 * @property {Puzzles} puzzles
 * @property {Study} study
 * @property {StudyUndo} undo
 * @property {Upload} offered the pasted text or file that Study is trying to open
 * @property {Upload} file the text or file that the current study came from. It is kept only if the user may need to
 *   import it again, to open another of its games or to try other parsing options.
 * @property {Backup | null} pendingBackup a player's backup that is not restored until the user answers a question
 * @property {{ players: Player[], games: Saved<Match>[], studies: Saved<SavedStudy>[] }} saved what storage holds: all
 *   players, and the current player's games and studies, the newest first. Actions only read this field. The players
 *   are read only while one of the page's own dialogs is open.
 */
/**
 * Work on storage that an action asks for: switching to a player, naming a player, removing the current player,
 * restoring a backup, or discarding the current view's illegal game. `after` returns the action to apply afterwards.
 * After `restore` it receives the outcome, which is `undefined` if the user must first say where to put the backup.
 * @typedef {({ name: 'switch', picture: Picture } | { name: 'restore', backup: Backup, picture?: Picture } |
 *   { name: 'rename', picture: Picture, text: string } | { name: 'remove' | 'discard' }) &
 *   { after: (outcome?: Outcome) => Action }} Command
 */
/**
 * A function that changes the page's state (the world). It returns the top-level fields of the world to replace, and
 * may add a `command` for storage. `now` is the value of `Date.now()`.
 * @typedef {(world: World, now: number) => Partial<World> & { command?: Command }} Action
 */

/** @type {View[]} */
export const VIEWS = ['lessons', 'play', 'puzzles', 'study'];

/**
 * Returns an action that updates some fields of one top-level part of the page's state, as in
 * `update('settings', { sound: true })`.
 * @template {Exclude<keyof World, 'view' | 'notices' | 'pendingBackup' | 'saved'>} Part
 * @param {Part} part
 * @param {Partial<World[Part]> | ((state: World[Part], world: World, now: number) => Partial<World[Part]>)} change
 *   the new fields, or a function that computes them
 * @returns {Action}
 */
export const update = (part, change) => (world, now) => ({
  [part]: { ...world[part], ...(typeof change === 'function' ? change(world[part], world, now) : change) },
});

/**
 * Combines several actions into one action, which applies them in order.
 * @param {Action[]} actions
 * @returns {Action}
 */
export const sequence =
  (...actions) =>
  (world, now) =>
    actions.reduce((changes, action) => ({ ...changes, ...action({ ...world, ...changes }, now) }), {});

/**
 * Switches to a view. If the view is Lessons or Play, the player's next visit will start in that view too.
 * @type {(view: View) => Action}
 */
export const showView =
  (view) =>
  ({ player }) =>
    (view === 'lessons' || view === 'play') && view !== player.home
      ? { view, player: { ...player, home: view } }
      : { view };

/**
 * Shows a notice, unless a notice with the same `id` is already shown.
 * @type {(notice: Notice) => Action}
 */
export const notify = (notice) => (world) => ({
  notices: world.notices.some(({ id }) => id === notice.id) ? world.notices : [...world.notices, notice],
});

/** @type {(notice: Notice) => Action} */
export const dismiss = (notice) => (world) => ({ notices: world.notices.filter(({ id }) => id !== notice.id) });

/**
 * Returns `world` without the notices that were about a view, game, puzzle or study of `before` that it no longer
 * shows.
 * @param {World} world
 * @param {World} before
 * @returns {World}
 */
export function withoutStaleNotices(world, before) {
  /** @param {World} world */
  const shownId = ({ view, play, puzzles, study }) =>
    ({ lessons: 0, play: play.match.id, puzzles: puzzles.puzzle?.id, study: study.id })[view];
  // A notice that appears while a puzzle is being fetched is meant to be read beside that puzzle.
  const isSameGame = shownId(before) === undefined || shownId(world) === shownId(before);
  if (isSameGame && world.view === before.view && world.player.id === before.player.id) return world;
  return { ...world, notices: world.notices.filter((notice) => notice.isLasting || !before.notices.includes(notice)) };
}

/**
 * Returns everything that belongs to the current player. The game and the study on the screen are included even if
 * storage was too full to save them.
 * @param {World} world
 * @param {number} now
 * @returns {Backup}
 */
export function backupOf({ player, play: { match }, study, puzzles, saved }, now) {
  const shown = savedStudy(study);
  const studySavedAt = saved.studies.find(({ state }) => supersedesStudy(state, shown))?.savedAt ?? now;
  return {
    player,
    games: [{ savedAt: now, state: match }, ...earlierThan(saved.games, match, supersedesMatch)],
    studies: [{ savedAt: studySavedAt, state: shown }, ...earlierThan(saved.studies, shown, supersedesStudy)],
    puzzle: savedPuzzle(puzzles),
  };
}
