// The dialog for choosing a player by picture. Its section "For grown-ups" adds, saves, restores and removes players.

/** @import { Outcome, PlayersDialog } from '../../state/page.js' */
/** @import { Backup } from '../../state/player-file.js' */
/** @import { Picture, Player } from '../../state/player.js' */
/** @import { Action, World } from '../../state/world.js' */
/** @import { Child } from '../../ui/dom.js' */
/** @import { Dialog, Seat } from '../../ui/screen.js' */
import * as actions from '../../actions/page.js';
import { MAX_FILE_BYTES, playerFile } from '../../state/player-file.js';
import { PICTURES } from '../../state/player.js';
import { backupOf } from '../../state/world.js';
import { button, collapsible, mainButton, note, row } from '../../ui/controls.js';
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
  tree: 'page_tree',
  cloud: 'page_cloud',
  apple: 'page_apple',
  house: 'page_house',
  car: 'page_car',
  umbrella: 'page_umbrella',
};
/** @type {Record<Outcome['name'], { words: string, isError?: boolean }>} */
const OUTCOMES = {
  restored: { words: 'page_player_restored' },
  joined: { words: 'page_player_joined' },
  unchanged: { words: 'page_player_unchanged' },
  removed: { words: 'page_player_removed' },
  damaged: { words: 'page_player_damaged', isError: true },
  later: { words: 'page_player_later', isError: true },
  full: { words: 'page_player_no_room', isError: true },
};
/**
 * To add or remove a player, the user must type the product of these numbers. That keeps a small child from doing it.
 */
const [FACTOR, OTHER_FACTOR] = [7, 12];

/** @param {Picture} picture */
export const pictureName = (picture) => t(NAMES[picture]);

/** @param {Player} player */
const nameOf = ({ picture, name }) => name.trim() || pictureName(picture);

/**
 * Returns all players. The current player is included even if storage could not save them.
 * @type {(world: World) => Player[]}
 */
export const playersOf = ({ player, saved }) =>
  PICTURES.flatMap((picture) => [player, ...saved.players].find((known) => known.picture === picture) ?? []);

/**
 * Returns the current player's picture for display next to the board. Tapping it opens the players dialog.
 * @type {(player: Player, ...more: Child[]) => Seat}
 */
export const playerSeat = (player, ...more) => ({
  picture: [icon(player.picture), ...more],
  name: t('page_player_seat', { player: nameOf(player) }),
  act: actions.openPlayers,
});

/**
 * @param {World} world
 * @param {PlayersDialog} dialog
 * @returns {Dialog}
 */
export function playersDialog(world, dialog) {
  const own = world.player.picture;
  const known = playersOf(world);
  const free = PICTURES.filter((picture) => !known.some((player) => player.picture === picture));
  if (world.pendingBackup) return restoreQuestion(world.pendingBackup, free);
  /** @param {Player} player */
  const card = (player) =>
    h(
      'button',
      {
        'aria-label': nameOf(player),
        'aria-current': player.picture === own && 'true',
        act: actions.choosePlayer(player.picture),
      },
      icon(player.picture),
      player.name && h('span', {}, player.name),
    );
  return {
    title: t('page_who_plays'),
    content: [
      h('div', { class: 'players' }, ...known.map(card)),
      collapsible(
        t('page_for_grown_ups'),
        dialog.isMoreOpen,
        (isMoreOpen) => actions.changePlayersDialog({ isMoreOpen, answer: '' }),
        () => [
          row(button('people', t('page_overview'), actions.openOverview)),
          ...guardedControls(world.player, free, dialog),
          outcomeTag(dialog.outcome),
          ...fileControls(world),
        ],
      ),
    ],
    close: actions.closeDialog,
  };
}

/**
 * Returns a button for each picture that no player has.
 * @param {Picture[]} free
 * @param {(picture: Picture) => Action | false} choose
 */
function freePictures(free, choose) {
  if (free.length === 0) return note(t('page_players_crowded', { most: PICTURES.length }));
  const cards = free.map((picture) => {
    const [label, act] = [t('page_new_player', { player: pictureName(picture) }), choose(picture)];
    return h('button', { 'aria-label': label, 'aria-disabled': !act && 'true', act }, icon(picture), icon('plus'));
  });
  return h('div', { class: 'players free' }, ...cards);
}

/**
 * Returns the multiplication question, and the buttons that its answer enables: adding a player, and removing the
 * current player.
 * @param {Player} own
 * @param {Picture[]} free
 * @param {PlayersDialog} dialog
 */
function guardedControls(own, free, { answer }) {
  const isGrownUp = Number(answer) === FACTOR * OTHER_FACTOR;
  const on = { input: (/** @type {HTMLInputElement} */ input) => actions.changePlayersDialog({ answer: input.value }) };
  const field = h('input', { type: 'text', inputmode: 'numeric', autocomplete: 'off', value: answer, on });
  return [
    h('label', { class: 'entry' }, t('page_grown_ups_sum', { one: FACTOR, other: OTHER_FACTOR }), field),
    freePictures(free, (picture) => isGrownUp && actions.choosePlayer(picture)),
    row(button('bin', t('page_remove_player', { player: nameOf(own) }), isGrownUp && actions.removePlayer)),
    note(t('page_removal_note')),
  ];
}

/** @param {Outcome | null} outcome */
function outcomeTag(outcome) {
  const { words, isError } = outcome ? OUTCOMES[outcome.name] : {};
  const text = outcome && words && t(words, { player: pictureName(outcome.picture) });
  return h('p', { class: isError ? 'complaint' : 'outcome', role: 'alert' }, text);
}

/** @param {World} world */
function fileControls(world) {
  const { picture } = world.player;
  const save = () => download(`zlapmy-lwa-${picture}.json`, playerFile(backupOf(world, Date.now())));
  /** @param {HTMLInputElement} input */
  const restore = async (input) => {
    const file = input.files?.[0];
    const text = file && file.size <= MAX_FILE_BYTES ? await file.text().catch(() => '') : '';
    input.value = '';
    return file && actions.openPlayerFile(text);
  };
  return [
    h('label', { class: 'entry' }, t('page_restore_player'), h('input', { type: 'file', on: { change: restore } })),
    row(button('save', t('page_save_player', { player: nameOf(world.player) }), false, { on: { click: save } })),
    note(t('page_players_note', { most: PICTURES.length })),
  ];
}

/**
 * Returns the dialog that asks where to put a backup whose picture belongs to another player.
 * @param {Backup} backup
 * @param {Picture[]} free
 * @returns {Dialog}
 */
function restoreQuestion(backup, free) {
  const { picture } = backup.player;
  const player = pictureName(picture);
  return {
    title: t('page_same_child'),
    content: [
      h('p', {}, t('page_picture_taken', { player })),
      row(mainButton(picture, t('page_join_players', { player }), actions.restorePlayer(backup, picture))),
      h('p', {}, t('page_other_child')),
      freePictures(free, (picture) => actions.restorePlayer(backup, picture)),
    ],
    close: actions.cancelRestore,
  };
}
