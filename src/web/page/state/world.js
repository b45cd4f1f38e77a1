// The world: one plain object with the state of all views, the current player and the settings. A view computes its
// screen from the world and the engine's answers.
//
// The world changes only through actions. An action is a function that takes the world and returns the top-level parts
// to replace. The actions in this folder are pure: they do not access the DOM, the engine or storage.

/** @import { Lessons } from './lessons.js' */
/** @import { Page } from './page.js' */
/** @import { Play } from './play.js' */
/** @import { Player } from './player.js' */
/** @import { Puzzles } from './puzzles.js' */
/** @import { Settings } from './settings.js' */
/** @import { Study, Upload } from './study.js' */

/** @typedef {'lessons' | 'play' | 'puzzles' | 'study'} View */
/**
 * A message that stays on the screen until the user closes it. `id` selects the translated text. `cause` is the text of
 * the error being reported, if any.
 * @typedef {{ id: string, cause?: string }} Notice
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
 * @property {Upload} offered the pasted text or file that Study is trying to open
 * @property {Upload} file the text or file that the current study came from. It is kept only if the user may need to
 *   import it again, to open another of its games or to try other parsing options.
 */
/**
 * A function that changes the page's state (the world). It returns the top-level fields of the world to replace. `now`
 * is the value of `Date.now()`.
 * @typedef {(world: World, now: number) => Partial<World>} Action
 */

/** @type {View[]} */
export const VIEWS = ['lessons', 'play', 'puzzles', 'study'];

/**
 * Returns an action that updates some fields of one top-level part of the page's state, as in
 * `update('settings', { sound: true })`.
 * @template {Exclude<keyof World, 'view' | 'notices'>} Part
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
