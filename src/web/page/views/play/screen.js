// The Play view: a game against the engine, or between two people.

/** @import { State } from '../../engine/commands.js' */
/** @import { Side } from '../../game/notation.js' */
/** @import { Match, Play, Trial } from '../../state/play.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Message, Screen, Seat, Tool } from '../../ui/screen.js' */
/** @import { BoardLayout } from '../shared/game-display.js' */
import * as actions from '../../actions/play.js';
import * as study from '../../actions/study.js';
import { isEngineAvailable } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { cut, extend, moverIn } from '../../game/notation.js';
import { recordOfGame } from '../../game/record.js';
import { MAX_PLIES } from '../../game/tree.js';
import { optionsOf, stepOf } from '../../state/opponents.js';
import { coachLevel, isPerson } from '../../state/play.js';
import { ALL_HINTS, withHint } from '../../state/turn.js';
import { update, sequence, showView } from '../../state/world.js';
import { h } from '../../ui/dom.js';
import { icon, lionTile } from '../../ui/pictures.js';
import { sentences, sideName, t } from '../../words.js';
import {
  adviceArrow,
  boardOf,
  crossedOut,
  refutationLine,
  stepDelay,
  warningOf,
  whyItEnded,
  winnerOf,
} from '../shared/game-display.js';
import { moveInput } from '../shared/move-input.js';
import { playerSeat } from '../shared/players-dialog.js';
import { opponentName, opponentPicture, setupDialog } from './new-game-dialog.js';
import { reviewScreen } from './review.js';

/** @typedef {Omit<Screen, 'rules'>} Scene */

/**
 * A deliberate pause before the computer moves. A player who is still looking at their own move would miss an instant
 * reply.
 */
const REPLY_PAUSE_MS = 500;

/**
 * @param {World} world
 * @returns {Screen}
 */
export function playScreen(world) {
  const { match, review, trial, dialog } = world.play;
  const state = engine.state(match.game);
  const seats = { first: seat(world, 'first'), second: seat(world, 'second') };
  const layout = { bottom: match.side, seats, coordinates: world.settings.coordinates };
  let scene;
  if (review) scene = reviewScreen(world.play, review, layout, coachOptionsOf(world));
  else if (trial) scene = trialScene(world, trial, layout);
  else if (state?.result) scene = endScene(world, state, layout);
  else scene = turnScene(world, layout);
  return {
    ...scene,
    rules: match.game.variant,
    dialog: dialog ? setupDialog(world, dialog) : undefined,
    isIllegal: state === null,
  };
}

/** @param {World} world */
const coachOptionsOf = ({ play, player, settings }) => ({
  level: coachLevel(play.match, player),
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
 * @param {BoardLayout} layout
 * @returns {Scene}
 */
function turnScene(world, layout) {
  const { match, turn, tellsOfCoach } = world.play;
  const { game } = match;
  const state = engine.state(game);
  const tools = turnTools(world, isPerson(match, moverIn(game)));
  const coachMessage = tellsOfCoach
    ? { text: t(world.settings.coach ? 'page_coach_on' : 'page_coach_off') }
    : undefined;
  if (!state) return { board: boardOf(game, layout), tools };
  if (!isPerson(match, state.turn)) {
    const move = engine.bestMove(game, optionsOf(match.opponent, match.leftOut));
    return {
      board: boardOf(game, layout),
      message: coachMessage ?? { text: t('page_thinking'), picture: icon('computer') },
      tools,
      next: move ? { action: actions.commit(move), delay: REPLY_PAUSE_MS } : undefined,
    };
  }
  const { board, message } = moveInput('play', turn, game, actions.attempt, { coachOptions: coachOptionsOf(world) });
  const { marks, stickers } = warningOf(game) ?? {};
  const shown = { ...board, marks: board.marks ?? marks, stickers };
  return { board: boardOf(game, layout, shown), message: message ?? coachMessage ?? whoseTurn(match, state), tools };
}

/**
 * @param {Match} match
 * @param {State} state
 * @returns {Message}
 */
function whoseTurn({ game, opponent }, state) {
  const whose = opponent.kind === 'people' ? t('page_turn_of', { side: sideName(state.turn) }) : t('page_your_turn');
  const warning = warningOf(game);
  if (warning) return { text: sentences(whose, warning.text), mood: 'bad' };
  return { text: sentences(whose, game.moves.length < 2 && t('page_how_to_move')), picture: lionTile(state.turn) };
}

/**
 * Returns the two buttons that are shown both during and after a game. The first is "New game". The second is either
 * "Undo" or "Last game".
 * @param {Play} play
 * @returns {Tool[]}
 */
function commonTools({ match, trial, replaced }) {
  const canUndo = trial !== null || match.game.moves.length >= actions.pliesToUndo(match);
  return [
    { icon: 'plus', label: t('page_new_game'), act: actions.openSetup },
    replaced && !trial
      ? { icon: 'history', label: t('page_last_game'), act: actions.restore(replaced) }
      : { icon: 'undo', label: t('page_undo'), act: canUndo && actions.undo, repeats: true },
  ];
}

/**
 * @param {World} world
 * @param {boolean} mayHint
 * @returns {Tool[]}
 */
function turnTools({ play, settings }, mayHint) {
  const canHint = mayHint && isEngineAvailable() && (play.turn.hints < ALL_HINTS || play.turn.refused !== null);
  return [
    ...commonTools(play),
    { icon: 'hint', label: t('page_hint'), act: canHint && update('play', { turn: withHint(play.turn) }) },
    { icon: 'coach', label: t('page_coach'), act: actions.switchCoach, isOn: settings.coach },
  ];
}

/**
 * Returns the screen for while the coach checks the user's move. The coach accepts a good move. For a bad move, it
 * animates the moves that punish it, and then takes the bad move back.
 * @param {World} world
 * @param {Trial} trial
 * @param {BoardLayout} layout
 * @returns {Scene}
 */
function trialScene(world, { move, beat, step }, layout) {
  const { game } = world.play.match;
  const after = extend(game, move);
  const pass = actions.commit(move);
  const state = engine.state(after);
  const wins = !!state && winnerOf(state) === moverIn(game);
  const judgement = state && !wins ? engine.judge(game, move, coachOptionsOf(world)) : undefined;
  const line = judgement && !judgement.good_enough && refutationLine(game, judgement);
  if (!judgement || !line) {
    const passes =
      wins || judgement === null || judgement?.good_enough || (state && step === 'judging' && !world.settings.coach);
    const action = state === null ? actions.resume : passes && pass;
    const board = boardOf(after, layout, { isHypothetical: !!state?.result });
    return { board, tools: turnTools(world, false), next: action ? { action } : undefined };
  }
  /** @type {Tool[]} */
  const tools = [
    { icon: 'undo', label: t('page_try_again'), act: actions.resume, isMain: true },
    {
      icon: 'again',
      label: t('page_replay'),
      act: step === 'taken back' && actions.changeTrial({ step: 'showing', beat: 0 }),
    },
    { icon: 'next', label: t('page_go_on'), act: pass },
  ];
  if (step === 'taken back') {
    const { board, message } = moveInput('play', world.play.turn, game, actions.attempt);
    // If the user missed an immediate win, the coach's text has already revealed the winning move, so an arrow shows
    // that move too.
    const missed = judgement.missed_win && judgement.horizon === 1 ? [adviceArrow(game, judgement.best_move)] : [];
    return {
      board: boardOf(game, layout, { ...board, marks: [crossedOut(game, move), ...missed] }),
      message: message ?? { text: t('page_taken_back'), mood: 'hint', picture: icon('undo') },
      tools,
    };
  }
  const action = actions.changeTrial(beat < line.length ? { beat: beat + 1 } : { step: 'taken back' });
  return {
    board: boardOf(extend(after, ...line.slice(0, beat)), layout, { isHypothetical: beat > 0 || !!state?.result }),
    message: { text: judgement.text, mood: 'bad' },
    tools,
    next:
      step === 'judging'
        ? { action: actions.changeTrial({ step: 'showing' }) }
        : { action, delay: stepDelay(beat, line, judgement.text) },
  };
}

/**
 * @param {World} world
 * @param {State} state
 * @param {BoardLayout} layout
 * @returns {Scene}
 */
function endScene({ play, player }, state, layout) {
  const { match } = play;
  const { game } = match;
  const winner = winnerOf(state);
  const isShort = game.moves.length <= MAX_PLIES;
  const challenge = challengeEnding(match, state);
  const toStudy = study.begin({ ...recordOfGame(game), at: game.moves.length, bottom: match.side });
  return {
    board: boardOf(game, layout, { celebrates: winner && isPerson(match, winner) }),
    message: play.hasRisen
      ? withStepUp(resultMessage(match, state), player.growth.strength)
      : (challenge?.message ?? resultMessage(match, state)),
    next: match.hasCounted ? undefined : { action: actions.count(winner === match.side) },
    tools: [
      ...commonTools(play),
      challenge?.tool ?? {
        icon: 'coach',
        label: t('page_learn'),
        act: isShort && isEngineAvailable() && actions.showReview(0),
      },
      { icon: 'study', label: t('page_study_game'), act: isShort && sequence(toStudy, showView('study')) },
      { icon: 'play', label: t('page_play_again'), act: actions.playAgain, isMain: true },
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
  if (!winner) return { text: sentences(t('page_drawn'), whyItEnded(state)), picture: icon('equal') };
  const twoPeople = match.opponent.kind === 'people';
  const why = whyItEnded(state, twoPeople ? undefined : match.side);
  if (!isPerson(match, winner)) return { text: sentences(t('page_computer_wins'), why), picture: icon('computer') };
  const who = t(twoPeople ? 'page_side_wins' : 'page_you_win', { side: sideName(winner) });
  return { text: sentences(who, why), mood: 'good', picture: lionTile(winner) };
}

/**
 * After a game of Challenge that the user has not won, returns a message that says for how many moves they held the
 * win, and a button for the chapter of the course in which they lost their way.
 * @param {Match} match
 * @param {State} state
 * @returns {{ message: Message, tool: Tool } | undefined}
 */
function challengeEnding({ game, side, opponent }, state) {
  const winner = winnerOf(state);
  const plies = opponent.kind === 'challenge' && winner !== side && engine.chart(game)?.plies;
  // The user moves second, and wins with best play, so their first blunder gives the win away.
  const blunder = plies ? plies.findIndex(({ verdict }, index) => index % 2 === 1 && verdict === 'blunder') : -1;
  if (blunder < 0) return;
  const moves = (blunder - 1) / 2;
  const held = t(['page_held_no_move', 'page_held_one_move'][moves] ?? 'page_held_moves', { moves });
  const open = sequence(study.request({ kind: 'course', game: cut(game, blunder) }), showView('study'));
  return {
    message: {
      text: sentences(t(winner ? 'page_computer_wins' : 'page_drawn'), held),
      picture: h('b', { class: 'goal' }, icon('cup'), String(moves)),
    },
    tool: { icon: 'practise', label: t('page_practise'), act: isEngineAvailable() && open },
  };
}

/**
 * Extends the message about a game's result to announce that the adaptive opponent has become stronger.
 * @param {Message} result
 * @param {number} strength the opponent's new strength
 * @returns {Message}
 */
function withStepUp(result, strength) {
  const step = stepOf(strength);
  const picture = h('b', { class: 'goal rise' }, icon('up'), String(step));
  return { ...result, text: sentences(result.text, t('page_step_up', { step })), picture };
}
