// The view Play: a game against the engine, or between two people.

/** @import { State } from '../../engine/commands.js' */
/** @import { Side } from '../../game/notation.js' */
/** @import { Match, Play, Trial } from '../../state/play.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Message, Screen, Seat, Tool } from '../../ui/screen.js' */
/** @import { Seating } from '../shared/game-display.js' */
import { isEngineThere } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { extend, moverIn } from '../../game/notation.js';
import { recordOfGame } from '../../game/record.js';
import { MAX_PLIES } from '../../game/tree.js';
import { levelOf, optionsOf, stepOf } from '../../state/opponents.js';
import * as actions from '../../state/play.js';
import { isPerson } from '../../state/play.js';
import * as study from '../../state/study.js';
import { ALL_HINTS, withHint } from '../../state/turn.js';
import { changing, inTurn, showView } from '../../state/world.js';
import { h } from '../../ui/dom.js';
import { icon, lionTile } from '../../ui/pictures.js';
import { say, sideName } from '../../words.js';
import { reviewScreen } from './review.js';
import { playerSeat } from '../shared/players-dialog.js';
import { opponentName, opponentPicture, setupDialog } from './new-game-dialog.js';
import { advice, beatLength, boardOf, crossedOut, punishment, whyItEnded, winnerOf } from '../shared/game-display.js';
import { takeTurn } from '../shared/move-input.js';

/** @typedef {Omit<Screen, 'rules'>} Scene */

/** On purpose: a reply that came at once would be missed, with the eyes still on one's own move. */
const REPLY_PAUSE_MS = 500;

/**
 * @param {World} world
 * @returns {Screen}
 */
export function playScreen(world) {
  const { match, review, trial, dialog } = world.play;
  const state = engine.state(match.game);
  const seats = { first: seat(world, 'first'), second: seat(world, 'second') };
  const seating = { bottom: match.side, seats, coordinates: world.settings.coordinates };
  let scene;
  if (review) scene = reviewScreen(world.play, review, seating, pupilOf(world));
  else if (trial) scene = trialScene(world, trial, seating);
  else if (state?.result) scene = endScene(world, state, seating);
  else scene = turnScene(world, seating);
  return {
    ...scene,
    rules: match.game.variant,
    dialog: dialog ? setupDialog(world, dialog) : undefined,
    isDamaged: state === null,
  };
}

/** @param {World} world */
const pupilOf = ({ play, settings }) => ({
  level: levelOf(play.match.opponent.strength),
  squares: settings.coordinates,
});

/**
 * @param {World} world
 * @param {Side} side
 * @returns {Seat}
 */
function seat({ play: { match }, player }, side) {
  if (side === match.side) return playerSeat(player);
  if (isPerson(match, side)) return { picture: [icon('person')], name: sideName(side) };
  return { picture: opponentPicture(match.opponent), name: opponentName(match.opponent) };
}

/**
 * @param {World} world
 * @param {Seating} seating
 * @returns {Scene}
 */
function turnScene(world, seating) {
  const { match, turn, tellsOfCoach } = world.play;
  const { game } = match;
  const state = engine.state(game);
  const tools = turnTools(world, isPerson(match, moverIn(game)));
  const ofCoach = tellsOfCoach ? { text: say(world.settings.coach ? 'page_coach_on' : 'page_coach_off') } : undefined;
  if (!state) return { board: boardOf(game, seating), tools };
  if (!isPerson(match, state.turn)) {
    const move = engine.bestMove(game, optionsOf(match.opponent, match.leftOut));
    return {
      board: boardOf(game, seating),
      message: ofCoach ?? { text: say('page_thinking'), picture: icon('computer') },
      tools,
      next: move ? { action: actions.commit(move), delay: REPLY_PAUSE_MS } : undefined,
    };
  }
  const { board, message } = takeTurn('play', turn, game, actions.attempt, pupilOf(world));
  return { board: boardOf(game, seating, board), message: message ?? ofCoach ?? whoseTurn(match, state), tools };
}

/**
 * @param {Match} match
 * @param {State} state
 * @returns {Message}
 */
function whoseTurn({ game, opponent }, state) {
  const whose =
    opponent.kind === 'people' ? say('page_turn_of', { side: sideName(state.turn) }) : say('page_your_turn');
  if (state.in_check) return { text: `${whose} ${say('page_in_check')}`, mood: 'bad' };
  return { text: game.moves.length < 2 ? `${whose} ${say('page_how_to_move')}` : whose, picture: lionTile(state.turn) };
}

/**
 * @param {Play} play
 * @returns {Tool[]} the two that are there both during a game and after it
 */
function commonTools({ match, trial, replaced }) {
  const canUndo = trial !== null || match.game.moves.length >= actions.pliesToUndo(match);
  return [
    { icon: 'plus', label: say('page_new_game'), act: actions.openSetup },
    replaced && !trial
      ? { icon: 'history', label: say('page_last_game'), act: actions.bringBack(replaced) }
      : { icon: 'undo', label: say('page_undo'), act: canUndo && actions.undo },
  ];
}

/**
 * @param {World} world
 * @param {boolean} mayHint
 * @returns {Tool[]}
 */
function turnTools({ play, settings }, mayHint) {
  const canHint = mayHint && isEngineThere() && (play.turn.hints < ALL_HINTS || play.turn.refused !== null);
  return [
    ...commonTools(play),
    { icon: 'hint', label: say('page_hint'), act: canHint && changing('play', { turn: withHint(play.turn) }) },
    { icon: 'coach', label: say('page_coach'), act: actions.switchCoach, isOn: settings.coach },
  ];
}

/**
 * The coach looks at a move. It lets it pass, or plays out what would follow and takes it back.
 * @param {World} world
 * @param {Trial} trial
 * @param {Seating} seating
 * @returns {Scene}
 */
function trialScene(world, { move, beat, step }, seating) {
  const { game } = world.play.match;
  const after = extend(game, move);
  const pass = actions.commit(move);
  const state = engine.state(after);
  const judgement = state && !state.result ? engine.judge(game, move, pupilOf(world)) : undefined;
  const line = judgement && !judgement.good_enough && punishment(game, judgement);
  if (!judgement || !line) {
    const passes =
      state?.result ||
      judgement === null ||
      judgement?.good_enough ||
      (state && step === 'judging' && !world.settings.coach);
    const action = state === null ? actions.resume : passes && pass;
    return { board: boardOf(after, seating), tools: turnTools(world, false), next: action ? { action } : undefined };
  }
  /** @type {Tool[]} */
  const tools = [
    { icon: 'undo', label: say('page_try_again'), act: actions.resume, isMain: true },
    {
      icon: 'again',
      label: say('page_replay'),
      act: step === 'taken back' && actions.changeTrial({ step: 'showing', beat: 0 }),
    },
    { icon: 'next', label: say('page_go_on'), act: pass },
  ];
  if (step === 'taken back') {
    const { board, message } = takeTurn('play', world.play.turn, game, actions.attempt);
    // The coach has told of a win at once, so its arrow gives nothing away.
    const missed = judgement.missed_win && judgement.horizon === 1 ? [advice(game, judgement.best_move)] : [];
    return {
      board: boardOf(game, seating, { ...board, marks: [crossedOut(game, move), ...missed] }),
      message: message ?? { text: say('page_taken_back'), mood: 'hint', picture: icon('undo') },
      tools,
    };
  }
  const action = actions.changeTrial(beat < line.length ? { beat: beat + 1 } : { step: 'taken back' });
  return {
    board: boardOf(extend(after, ...line.slice(0, beat)), seating, { isImagined: beat > 0 }),
    message: { text: judgement.text, mood: 'bad' },
    tools,
    next:
      step === 'judging'
        ? { action: actions.changeTrial({ step: 'showing' }) }
        : { action, delay: beatLength(beat, line, judgement.text) },
  };
}

/**
 * @param {World} world
 * @param {State} state
 * @param {Seating} seating
 * @returns {Scene}
 */
function endScene({ play, player }, state, seating) {
  const { match } = play;
  const { game } = match;
  const winner = winnerOf(state);
  const isShort = game.moves.length <= MAX_PLIES;
  const toStudy = study.begin({ ...recordOfGame(game), at: game.moves.length, bottom: match.side });
  return {
    board: boardOf(game, seating, { celebrates: winner && isPerson(match, winner) }),
    message: play.hasRisen
      ? riseMessage(resultMessage(match, state), player.growth.strength)
      : resultMessage(match, state),
    next: match.hasCounted ? undefined : { action: actions.count(winner === match.side) },
    tools: [
      ...commonTools(play),
      { icon: 'coach', label: say('page_learn'), act: isShort && isEngineThere() && actions.showReview(0) },
      { icon: 'study', label: say('page_study_game'), act: isShort && inTurn(toStudy, showView('study')) },
      { icon: 'play', label: say('page_play_again'), act: actions.playAgain, isMain: true },
    ],
  };
}

/**
 * @param {Match} match
 * @param {State} state
 * @returns {Message}
 */
function resultMessage(match, state) {
  const winner = winnerOf(state);
  if (!winner) return { text: `${say('page_drawn')} ${whyItEnded(state)}`, picture: icon('equal') };
  const twoPeople = match.opponent.kind === 'people';
  const why = whyItEnded(state, twoPeople ? undefined : match.side);
  if (!isPerson(match, winner)) return { text: `${say('page_computer_wins')} ${why}`, picture: icon('computer') };
  const who = say(twoPeople ? 'page_side_wins' : 'page_you_win', { side: sideName(winner) });
  return { text: `${who} ${why}`, mood: 'good', picture: lionTile(winner) };
}

/**
 * @param {Message} result
 * @param {number} strength of the opponent from now on
 * @returns {Message}
 */
function riseMessage(result, strength) {
  const step = stepOf(strength);
  const picture = h('b', { class: 'goal rise' }, icon('up'), String(step));
  return { ...result, text: `${result.text} ${say('page_step_up', { step })}`, picture };
}
