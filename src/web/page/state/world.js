// All that the page knows, as one plain object. The screen is drawn from it and from the engine's answers alone.
//
// It changes only by an action: a function that takes the world, and gives the parts of it that are to be replaced.
// Nothing in this folder touches the page, the engine or storage.

/** @import { Lessons } from './lessons.js' */
/** @import { Page } from './page.js' */
/** @import { Play } from './play.js' */
/** @import { Player } from './player.js' */
/** @import { Puzzles } from './puzzles.js' */
/** @import { Settings } from './settings.js' */
/** @import { Study, Upload } from './study.js' */

/** @typedef {'lessons' | 'play' | 'puzzles' | 'study'} View */
/** @typedef {{ id: string, cause?: string }} Notice the name of a message that stays until it is closed */
/**
 * @typedef {object} World
 * @property {View} view
 * @property {Page} page
 * @property {Notice[]} notices
 * @property {Settings} settings
 * @property {Player} player
 * @property {Lessons} lessons
 * @property {Play} play
 * @property {Puzzles} puzzles
 * @property {Study} study
 * @property {Upload} offered the text that Study is trying to open
 * @property {Upload} file the text that Study's game came from, if more may be wanted of it
 */
/** @typedef {(world: World, now: number) => Partial<World>} Action `now` is the time, as `Date.now` gives it */

/** @type {View[]} */
export const VIEWS = ['lessons', 'play', 'puzzles', 'study'];

/**
 * The action that changes some fields of one part.
 * @template {Exclude<keyof World, 'view' | 'notices'>} Part
 * @param {Part} part
 * @param {Partial<World[Part]> | ((state: World[Part], world: World, now: number) => Partial<World[Part]>)} change
 * @returns {Action}
 */
export const changing = (part, change) => (world, now) => ({
  [part]: { ...world[part], ...(typeof change === 'function' ? change(world[part], world, now) : change) },
});

/**
 * One action after another.
 * @param {Action[]} actions
 * @returns {Action}
 */
export const inTurn =
  (...actions) =>
  (world, now) =>
    actions.reduce((changes, action) => ({ ...changes, ...action({ ...world, ...changes }, now) }), {});

/** @type {(view: View) => Action} */
export const showView =
  (view) =>
  ({ player }) =>
    (view === 'lessons' || view === 'play') && view !== player.home
      ? { view, player: { ...player, home: view } }
      : { view };

/** @type {(notice: Notice) => Action} */
export const notify = (notice) => (world) => ({
  notices: world.notices.some(({ id }) => id === notice.id) ? world.notices : [...world.notices, notice],
});

/** @type {(notice: Notice) => Action} */
export const dismiss = (notice) => (world) => ({ notices: world.notices.filter(({ id }) => id !== notice.id) });
