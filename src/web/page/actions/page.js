// The actions that belong to no single view: the page's dialogs, the rules, the players, and resetting a view.

/** @import { Variant } from '../game/notation.js' */
/** @import { Outcome, PlayersDialog } from '../state/page.js' */
/** @import { Backup } from '../state/player-file.js' */
/** @import { Picture } from '../state/player.js' */
/** @import { Action } from '../state/world.js' */
import { isBlank } from '../game/record.js';
import { INITIAL_LESSONS } from '../state/lessons.js';
import { PLAYERS_DIALOG } from '../state/page.js';
import { firstPlay } from '../state/play.js';
import { readPlayerFile } from '../state/player-file.js';
import { INITIAL_PUZZLES } from '../state/puzzles.js';
import { INITIAL_STUDY } from '../state/study.js';
import { update, sequence } from '../state/world.js';

/** Forgets a backup file about which the page has asked the user. */
export const cancelRestore = () => ({ pendingBackup: null });

export const openHelp = update('page', { dialog: { name: 'help' } });
export const openSettings = update('page', { dialog: { name: 'settings' } });
export const openOverview = update('page', { dialog: { name: 'overview' } });
export const openPlayers = update('page', { dialog: PLAYERS_DIALOG });
export const closeDialog = sequence(update('page', { dialog: null }), cancelRestore);

/** @type {(changes: Partial<PlayersDialog>) => Action} */
export const changePlayersDialog = (changes) =>
  update('page', ({ dialog }) => ({ dialog: dialog?.name === 'players' ? { ...dialog, ...changes } : dialog }));

/**
 * Sets the player's rule set for all views. A game without moves and an empty study change to it at once, and a puzzle
 * under the other rules is replaced. Games and studies that have begun keep their own rules.
 * @type {(variant: Variant) => Action}
 */
export const chooseRules =
  (variant) =>
  ({ player, play, study, puzzles }) => {
    if (variant === player.setup.variant) return {};
    const { match } = play;
    const isOtherPuzzle = puzzles.puzzle?.kind !== 'mistake' && puzzles.puzzle?.game.variant !== variant;
    return {
      player: { ...player, setup: { ...player.setup, variant } },
      ...(match.game.moves.length === 0 && {
        play: { ...play, match: { ...match, game: { ...match.game, variant } } },
      }),
      ...(isBlank(study) && { study: { ...study, variant } }),
      ...(isOtherPuzzle && { puzzles: { ...INITIAL_PUZZLES, dialog: puzzles.dialog } }),
    };
  };

/** @type {(picture: Picture, text: string) => Action} */
export const renamePlayer = (picture, text) => () => ({
  command: { name: 'rename', picture, text, after: () => () => ({}) },
});

/** Records the current player as the last one chosen. In Lessons or Play, goes to the view that this player was in. */
const welcome = sequence(
  update('settings', (_, { player }) => ({ lastPlayer: player.picture })),
  ({ view, player }) => (view === 'lessons' || view === 'play' ? { view: player.home } : {}),
);

/**
 * Closes the players dialog, and switches to the player with this picture. If there is no such player, one is added. A
 * link to a study that is waiting to be opened goes to the chosen player.
 * @type {(picture: Picture) => Action}
 */
export const choosePlayer = (picture) =>
  sequence(closeDialog, ({ player, study }) => {
    if (picture === player.picture) return {};
    const link = study.request?.kind === 'link' ? study.request : null;
    const after = () => (link ? sequence(welcome, update('study', { request: link })) : welcome);
    return { study: { ...study, request: null }, command: { name: 'switch', picture, after } };
  });

/**
 * Shows the outcome of restoring or removing a player. The answer to the multiplication is cleared, so that each
 * removal needs a new answer.
 * @type {(outcome: Outcome | null) => Action}
 */
const report = (outcome) => sequence(cancelRestore, changePlayersDialog({ outcome, answer: '' }));

/** @type {Action} */
export const removePlayer = ({ player: { picture } }) => ({
  command: { name: 'remove', after: () => sequence(welcome, report({ name: 'removed', picture })) },
});

/**
 * Restores a player from a backup. If another player with progress has the backup's picture and `picture` is not given,
 * nothing is stored, and the dialog asks the user what to do.
 * @param {Backup} backup
 * @param {Picture} [picture] the user's answer: the picture of a player to join the backup with, or an unused picture
 * @returns {Action}
 */
export const restorePlayer = (backup, picture) => () => ({
  command: {
    name: 'restore',
    backup,
    picture,
    after: (outcome) => sequence(welcome, report(outcome ?? null), () => (outcome ? {} : { pendingBackup: backup })),
  },
});

/** @type {(text: string) => Action} */
export const openPlayerFile = (text) => (world, now) => {
  const backup = readPlayerFile(text, now);
  const action =
    typeof backup === 'string' ? report({ name: backup, picture: world.player.picture }) : restorePlayer(backup);
  return action(world, now);
};

/**
 * Gives the current view its initial state. A game or study that the view showed stays among the earlier games.
 * @type {Action}
 */
export function resetView({ view, player }, now) {
  const study = { ...INITIAL_STUDY, variant: player.setup.variant, id: now };
  return { [view]: { lessons: INITIAL_LESSONS, play: firstPlay(player), puzzles: INITIAL_PUZZLES, study }[view] };
}

/**
 * Resets the current view after the engine has rejected its game as illegal. Storage keeps that game only as a backup.
 * @type {Action}
 */
export const discardView = () => ({ command: { name: 'discard', after: () => resetView } });
