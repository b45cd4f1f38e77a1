// The list of earlier games or studies in the browser's storage. Clicking an entry restores it.

/** @import { Game } from '../../game/notation.js' */
/** @import { Action } from '../../state/world.js' */
import { positionOf, SQUARES } from '../../game/notation.js';
import { collapsible } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { tile } from '../../ui/pictures.js';
import { language, rulesName, t } from '../../words.js';

/** @typedef {{ game: Game, players: string, savedAt: number, act: Action }} Earlier */

/**
 * @param {Earlier[]} games
 * @param {boolean} isOpen
 * @param {(isOpen: boolean) => Action} change
 */
export const earlierGames = (games, isOpen, change) =>
  games.length > 0 &&
  collapsible(t('page_earlier', { count: games.length }), isOpen, change, () => [
    h('div', { class: 'earlier' }, ...games.map(entry)),
  ]);

/** @param {Earlier} earlier */
function entry({ game, players, savedAt, act }) {
  const { pieces } = positionOf(game);
  const squares = SQUARES.map((square) => pieces.get(square)).map((piece) => h('span', {}, piece && tile(piece)));
  const when = new Date(savedAt).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
  return h(
    'button',
    { act },
    h('span', { class: 'miniature' }, ...squares),
    h(
      'span',
      {},
      h('b', {}, players),
      h('span', {}, `${t('page_move_count', { plies: game.moves.length })} · ${rulesName(game.variant)}`),
      h('span', {}, when),
    ),
  );
}
