// The list of earlier games or studies in the browser's storage. Clicking an entry restores it.

/** @import { Game } from '../../game/notation.js' */
/** @import { Result } from '../../game/record.js' */
/** @import { Action } from '../../state/world.js' */
import * as engine from '../../engine/commands.js';
import { positionOf, SQUARES } from '../../game/notation.js';
import { collapsible } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { tile } from '../../ui/pictures.js';
import { language, rulesName, t } from '../../words.js';

/**
 * @typedef {object} Earlier
 * @property {Game} game
 * @property {string} players
 * @property {(result: Result) => string} resultText returns the sentence that says who won
 * @property {Result | null} [result] the result that the record states. Without it, the engine is asked for the result.
 * @property {string | false} [details] a text that distinguishes this entry from other versions of the same game
 * @property {number} time
 * @property {Action} act
 */

/**
 * @template Saved
 * @param {Saved[]} games
 * @param {(game: Saved, index: number) => Earlier} describe is called only while the list is expanded
 * @param {boolean} isOpen
 * @param {(isOpen: boolean) => Action} change
 */
export const earlierGames = (games, describe, isOpen, change) =>
  games.length > 0 &&
  collapsible(t('page_earlier', { count: games.length }), isOpen, change, () => [
    h('div', { class: 'earlier' }, ...games.map(describe).map(entry)),
  ]);

/** @param {Earlier} earlier */
function entry({ game, players, resultText, result, details, time, act }) {
  const ending = result ?? engine.state(game)?.result;
  const { pieces } = positionOf(game);
  const squares = SQUARES.map((square) => pieces.get(square)).map((piece) => h('span', {}, piece && tile(piece)));
  const when = new Date(time).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
  return h(
    'button',
    { act },
    h('span', { class: 'miniature' }, ...squares),
    h(
      'span',
      {},
      h('b', {}, players),
      ending && h('span', {}, resultText(ending)),
      h('span', {}, `${t('page_move_count', { plies: game.moves.length })} · ${rulesName(game.variant)}`),
      details && h('span', {}, details),
      h('span', {}, when),
    ),
  );
}
