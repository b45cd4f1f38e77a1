// Lets the user enter a move by selecting a piece and a target square, and shows hints. The legal moves come from the
// engine.

/** @import { CoachOptions } from '../../engine/commands.js' */
/** @import { Game, Place } from '../../game/notation.js' */
/** @import { Turn } from '../../state/turn.js' */
/** @import { Action, View } from '../../state/world.js' */
/** @import { Board, Message } from '../../ui/screen.js' */
import * as engine from '../../engine/commands.js';
import { isMove, isSlot, moverIn, moveText, origin, positionOf, target } from '../../game/notation.js';
import { ALL_HINTS } from '../../state/turn.js';
import { sequence, update } from '../../state/world.js';
import { sentences, t } from '../../words.js';
import { adviceArrow, crossedOut, threatArrow } from './game-display.js';

/**
 * Returns the highlights and the input handler that let the user make a move. If there is a hint to show or an illegal
 * move to explain, also returns a message. The calling view shows that message in place of its usual one.
 * @param {View} view the view whose state contains `turn`
 * @param {Turn} turn
 * @param {Game} game
 * @param {(move: string) => Action} play returns the action for a legal move that the user has entered
 * @param {object} [options]
 * @param {CoachOptions} [options.coachOptions] the options for hints. Without them no hints are shown.
 * @param {Action} [options.onMistap] an extra action for a tap that neither selects a piece nor makes a move
 * @returns {{ board: Pick<Board, 'flags' | 'marks' | 'listener'>, message: Message | undefined }}
 */
export function moveInput(view, turn, game, play, { coachOptions, onMistap } = {}) {
  const state = engine.state(game);
  if (!state || state.result) return { board: {}, message: undefined };
  const { selected, refused } = turn;
  const { pieces } = positionOf(game);
  const choices = state.moves.filter((move) => origin(move, state.turn) === selected);
  /** @param {Partial<Turn>} changes */
  const change = (changes) => update(view, { turn: { ...turn, ...changes } });
  /** @param {Place} place */
  const press = (place) => {
    const move = choices.find((move) => target(move) === place);
    if (move) return play(move);
    if (pieces.get(place)?.side === state.turn) return change({ selected: place, refused: null });
    const attempt = selected && !isSlot(place) ? moveText(selected, place) : pieces.has(place) && place;
    if (!attempt) return onMistap;
    return onMistap ? sequence(change({ refused: attempt }), onMistap) : change({ refused: attempt });
  };
  const hint = coachOptions && hintOf(turn, game, coachOptions);
  const flags = {
    selected: selected ? [selected] : [],
    reachable: choices.map(target),
    danger: selected && pieces.get(selected)?.animal === 'lion' ? state.dangers : [],
    refused: refused ? [isMove(refused) ? origin(refused, state.turn) : refused] : [],
    hinted: hint ? [hint.from] : [],
  };
  return {
    board: { flags, marks: hint?.marks, listener: { press, deselect: change({ selected: null }) } },
    message: (refused ? refusalOf(game, refused) : undefined) ?? hint?.message,
  };
}

/**
 * @param {Game} game
 * @param {string} refused
 * @returns {Message | undefined}
 */
function refusalOf(game, refused) {
  const text = isMove(refused) ? engine.why(game, refused)?.text : t('page_not_yours');
  return text ? { text, mood: 'bad' } : undefined;
}

/**
 * @param {Turn} turn
 * @param {Game} game
 * @param {CoachOptions} coachOptions
 */
function hintOf({ hints }, game, coachOptions) {
  const hint = hints > 0 && engine.hint(game, coachOptions);
  if (!hint) return;
  const { move, steps, threat, losing_move } = hint;
  const showsMove = hints === ALL_HINTS;
  /** @type {Message} */
  const message = { text: showsMove ? steps[2] : sentences(steps[0], steps[1]), mood: 'hint' };
  const danger = threat ? [threatArrow(game, threat)] : losing_move ? [crossedOut(game, losing_move)] : [];
  return { from: origin(move, moverIn(game)), marks: showsMove ? [adviceArrow(game, move)] : danger, message };
}
