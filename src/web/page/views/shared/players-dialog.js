// The dialog for choosing a player by picture. Its section "For grown-ups" saves, restores and removes players.

/** @import { PlayersDialog } from '../../state/page.js' */
/** @import { Picture, Player } from '../../state/player.js' */
/** @import { Action, World } from '../../state/world.js' */
/** @import { Child } from '../../ui/dom.js' */
/** @import { Dialog, Seat } from '../../ui/screen.js' */
import { closeDialog, openPlayers } from '../../actions/page.js';
import { PICTURES } from '../../state/player.js';
import { update, sequence } from '../../state/world.js';
import { deletePlayer, loadPlayer, storedPlayers } from '../../storage/persistence.js';
import { MAX_FILE_BYTES, playerFile, restorePlayer } from '../../storage/player-file.js';
import { button, collapsible, note, row } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/pictures.js';
import { download } from '../../ui/sharing.js';
import { t } from '../../words.js';

const NAMES = {
  sun: 'page_sun',
  moon: 'page_moon',
  flower: 'page_flower',
  fish: 'page_fish',
  heart: 'page_heart',
  boat: 'page_boat',
};
const RESTORE_MESSAGES = {
  restored: 'page_player_restored',
  damaged: 'page_player_damaged',
  later: 'page_player_later',
  crowded: 'page_players_crowded',
  full: 'page_player_no_room',
};
/** To remove a player, the user must type the product of these numbers. That keeps a small child from doing it. */
const [FACTOR, OTHER_FACTOR] = [7, 12];

/**
 * Returns the current player's picture for display next to the board. Tapping it opens the players dialog.
 * @type {(player: Player, ...more: Child[]) => Seat}
 */
export const playerSeat = ({ picture }, ...more) => ({
  picture: [icon(picture), ...more],
  name: t('page_player_seat', { player: t(NAMES[picture]) }),
  act: openPlayers,
});

/** @type {(picture: Picture) => Action} */
const switchPlayer = (picture) =>
  sequence(
    () => loadPlayer(picture),
    update('settings', { lastPlayer: picture }),
    ({ view, player }) => (view === 'lessons' || view === 'play' ? { view: player.home } : {}),
  );

/**
 * @param {World} world
 * @param {PlayersDialog} dialog
 * @returns {Dialog}
 */
export function playersDialog(world, dialog) {
  const own = world.player.picture;
  const stored = storedPlayers();
  const known = PICTURES.filter((picture) => picture === own || stored.includes(picture));
  /** @param {Picture} picture */
  const card = (picture) => {
    const act = picture === own ? closeDialog : sequence(closeDialog, switchPlayer(picture));
    const isKnown = known.includes(picture);
    const label = isKnown ? t(NAMES[picture]) : t('page_new_player', { player: t(NAMES[picture]) });
    return h(
      'button',
      { 'aria-label': label, 'aria-current': picture === own && 'true', act },
      icon(picture),
      !isKnown && icon('plus'),
    );
  };
  const free = PICTURES.filter((picture) => !known.includes(picture));
  /** @param {Partial<PlayersDialog>} changes */
  const change = (changes) => update('page', { dialog: { ...dialog, ...changes } });
  return {
    title: t('page_who_plays'),
    content: [
      h('div', { class: 'players' }, ...known.map(card)),
      free.length > 0 && h('div', { class: 'players free' }, ...free.map(card)),
      collapsible(
        t('page_for_grown_ups'),
        dialog.isMoreOpen,
        (isMoreOpen) => change({ isMoreOpen }),
        () => [...fileControls(world, dialog, change), ...removalControls(own, dialog, change)],
      ),
    ],
    close: closeDialog,
  };
}

/**
 * @param {World} world
 * @param {PlayersDialog} dialog
 * @param {(changes: Partial<PlayersDialog>) => Action} change
 */
function fileControls({ player, play }, { news }, change) {
  const save = () => download(`zlapmy-lwa-${player.picture}.json`, playerFile(player, play));
  /** @param {HTMLInputElement} input */
  const restore = async (input) => {
    const file = input.files?.[0];
    const text = file && file.size <= MAX_FILE_BYTES ? await file.text().catch(() => '') : '';
    input.value = '';
    if (!file) return;
    /** @type {Action} */
    const action = (world, now) => {
      const { news, picture } = restorePlayer(text);
      return (picture ? sequence(switchPlayer(picture), change({ news })) : change({ news }))(world, now);
    };
    return action;
  };
  return [
    note(t('page_players_note', { most: PICTURES.length })),
    row(button('save', t('page_save_player', { player: t(NAMES[player.picture]) }), false, { on: { click: save } })),
    h('label', { class: 'entry' }, t('page_restore_player'), h('input', { type: 'file', on: { change: restore } })),
    h(
      'p',
      { class: news === 'restored' ? 'note' : 'complaint', role: 'alert' },
      news && t(RESTORE_MESSAGES[news], { most: PICTURES.length }),
    ),
  ];
}

/**
 * @param {Picture} picture
 * @param {PlayersDialog} dialog
 * @param {(changes: Partial<PlayersDialog>) => Action} change
 */
function removalControls(picture, { answer }, change) {
  const player = t(NAMES[picture]);
  const on = { input: (/** @type {HTMLInputElement} */ input) => change({ answer: input.value }) };
  /** @type {Action} */
  const remove = (world, now) => {
    deletePlayer(picture);
    return sequence(switchPlayer(storedPlayers()[0] ?? PICTURES[0]), openPlayers)(world, now);
  };
  const question = t('page_removal_sum', { player, one: FACTOR, other: OTHER_FACTOR });
  return [
    h(
      'label',
      { class: 'entry' },
      question,
      h('input', { type: 'text', inputmode: 'numeric', autocomplete: 'off', value: answer, on }),
    ),
    row(button('bin', t('page_remove_player', { player }), Number(answer) === FACTOR * OTHER_FACTOR && remove)),
  ];
}
