// The person's turn: choosing a move from the engine's list, with hints on request.

/** @import { Pupil, State } from '../engine/commands.js' */
/** @import { Game, Place } from '../game/notation.js' */
import { flag, shake } from '../ui/board.js';
import * as engine from '../engine/commands.js';
import { listen } from '../ui/gestures.js';
import { isSlot, moveText, origin, readSfen, target } from '../game/notation.js';
import { alongside, within } from '../engine/answers.js';
import { pointAt } from './showing.js';
import { tell, tellRefusal, withdrawRefusal } from '../ui/stage.js';
import { say } from '../ui/words.js';

/**
 * @param {Game} game which the board shows
 * @param {State} state
 * @param {(place: Place | undefined) => void} onSelect
 * @returns {Promise<string>} a legal move
 */
export function askMove(game, state, onSelect = () => {}) {
  const { pieces, turn } = readSfen(state.sfen);
  /** @type {Place | undefined} */
  let selected;
  const choices = () => state.moves.filter((move) => origin(move, turn) === selected);
  /** @param {Place} [place] */
  const select = (place) => {
    selected = place;
    flag('selected', place ? [place] : []);
    flag('reachable', choices().map(target));
    flag('danger', place && pieces.get(place)?.animal === 'lion' ? state.dangers : []);
    onSelect(place);
  };
  /** @param {Place} place */
  const refuse = (place) => {
    if (selected && !isSlot(place)) {
      const move = moveText(selected, place);
      shake(selected);
      alongside(async () => tellRefusal((await engine.why(game, move)).text));
    } else if (pieces.has(place)) {
      shake(place);
      tellRefusal(say('page_not_yours'));
    }
  };
  return within(
    new Promise((resolve) => {
      /** @param {Place} place */
      const press = (place) => {
        const [move, isOwn] = [choices().find((move) => target(move) === place), pieces.get(place)?.side === turn];
        if (move) {
          select();
          listen(undefined);
          resolve(move);
        } else if (isOwn) {
          select(place);
          withdrawRefusal();
        } else {
          refuse(place);
        }
        return isOwn;
      };
      listen({ press, letGo: () => select() });
    }),
  );
}

/**
 * A tool's action: its first use shows the animal, and its second the square.
 * @param {Game} game
 * @param {State} state
 * @param {Pupil} pupil
 * @param {() => void} onMoveShown
 */
export function hinter(game, state, pupil, onMoveShown = () => {}) {
  let uses = 0;
  return () => {
    const isFirst = uses++ === 0;
    alongside(async () => {
      const { move, steps } = await engine.hint(game, pupil);
      flag('hinted', [origin(move, state.turn)]);
      tell(isFirst ? `${steps[0]} ${steps[1]}` : steps[2], 'hint');
      if (isFirst) return;
      pointAt(move, state.turn);
      onMoveShown();
    });
  };
}
