// The view Play: a game against the engine, or between two people.

/** @import { Seat } from '../ui/board.js' */
/** @import { State } from '../engine/commands.js' */
/** @import { Game, Side } from '../game/notation.js' */
/** @import { Tool } from '../ui/stage.js' */
import { arrange } from '../ui/board.js';
import { button, openDialog } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import * as engine from '../engine/commands.js';
import { teach } from './review.js';
import { studyLink } from '../game/link.js';
import { askMove, hinter } from './turn.js';
import { cut, isGame, other, SIDES } from '../game/notation.js';
import { study } from '../state/study.js';
import { icon, stars, tile } from '../ui/pictures.js';
import { alongside, ending, enter, pause } from '../engine/answers.js';
import { settings } from '../state/settings.js';
import { openSetup, starsOf } from './setup.js';
import { celebrate, pointAt, refute, show, whyItEnded } from './showing.js';
import { offer, tell } from '../ui/stage.js';
import { isCount, Stored } from '../storage/store.js';
import { say, sideName } from '../ui/words.js';

/** @typedef {Game & { side: Side, twoPeople: boolean, level: number }} Match `side` sits at the bottom */

/** On purpose: a reply that came at once would be missed, with the eyes still on one's own move. */
const REPLY_PAUSE_MS = 500;

/** @type {Stored<Match>} */
const match = new Stored(
  'play',
  { ...engine.newGame('zlapmylwa'), side: 'first', twoPeople: false, level: 0 },
  (value) =>
    isGame(value) &&
    SIDES.includes(value.side) &&
    typeof value.twoPeople === 'boolean' &&
    isCount(value.level, engine.PERFECT),
);

/** @param {Side} side */
const isPerson = (side) => match.value.twoPeople || side === match.value.side;
const pupil = () => ({ level: match.value.level, squares: settings.value.coordinates });

export function openPlay() {
  enter(async () => {
    await engine.state(match.value).catch(engine.refused(() => match.discard()));
    arrange(match.value.side, { first: seat('first'), second: seat('second') }, settings.value);
    await proceed(await show(match.value));
  });
}

/**
 * Goes to Play with `game` and the person on `side`, but asks before it ends a game that is under way there.
 * @param {Game} game
 * @param {Side} side
 */
export function playFrom(game, side) {
  const replace = () => {
    seatAt(game, side);
    location.assign('#play');
  };
  alongside(async () => {
    const state = await engine.state(match.value).catch(engine.refused(() => undefined));
    if (match.value.moves.length === 0 || state?.result !== null) return replace();
    const question = html('p', {}, say('page_replace_game'));
    openDialog(say('page_play_from_here'), [question], button('play', say('page_start'), replace, true));
  });
}

/**
 * @param {Game} game
 * @param {Side} side
 */
function seatAt({ variant, start, moves }, side) {
  match.update({ variant, start, moves, side, twoPeople: settings.value.twoPeople, level: settings.value.level });
}

/**
 * @param {Side} side
 * @returns {Seat}
 */
function seat(side) {
  const { level, twoPeople } = match.value;
  return isPerson(side)
    ? { picture: [icon('person')], name: twoPeople ? sideName(side) : say('page_you') }
    : { picture: [icon('computer'), stars(starsOf(level))], name: say('page_computer', { level }) };
}

function startNewGame() {
  enter(async () => {
    const { variant, side, handicap, givesHandicap } = settings.value;
    const giver = givesHandicap ? side : other(side);
    const start = handicap.length > 0 ? (await engine.handicap(variant, giver, handicap)).sfen : 'startpos';
    seatAt({ variant, start, moves: [] }, side);
    openPlay();
  });
}

/** @param {State} state of the game on the board */
async function proceed(state) {
  if (state.result) return finish(state);
  offerTools(state);
  const [game, lion] = [match.value, tile({ side: state.turn, animal: 'lion' })];
  if (!isPerson(state.turn)) {
    tell(say('page_thinking'), 'plain', icon('computer'));
    const [move] = await Promise.all([engine.bestMove(game, game.level), pause(REPLY_PAUSE_MS)]);
    return commit(move);
  }
  const whose = game.twoPeople ? say('page_turn_of', { side: sideName(state.turn) }) : say('page_your_turn');
  if (state.in_check) tell(`${whose} ${say('page_in_check')}`, 'bad');
  else tell(game.moves.length < 2 ? `${whose} ${say('page_how_to_move')}` : whose, 'plain', lion);
  commit(await askMove(game, state));
}

/** @param {string} move */
function commit(move) {
  const before = match.value;
  match.update({ moves: [...before.moves, move] });
  enter(async () => {
    const state = await show(match.value, { slide: true });
    if (settings.value.coach && !state.result && isPerson(other(state.turn))) {
      offerTools(state);
      const judgement = await engine.judge(before, move, pupil());
      if (!judgement.good_enough) return warn(before, judgement);
    }
    await proceed(state);
    const winner = engine.winnerOf(state);
    if (winner && isPerson(winner)) celebrate();
  });
}

/**
 * @param {Game} before
 * @param {engine.Judgement} judgement
 */
async function warn(before, judgement) {
  tell(judgement.text, 'bad');
  offer(
    { icon: 'undo', label: say('page_try_again'), act: () => takeBack(1), isMain: true },
    { icon: 'next', label: say('page_go_on'), act: openPlay },
  );
  await refute(before, judgement);
  // The board itself offers the second try too. The same move again is played without a warning.
  const state = await show(before);
  pointAt(judgement.move, state.turn, 'loss');
  const move = await askMove(before, state);
  if (move === judgement.move) return openPlay();
  match.update({ moves: before.moves });
  commit(move);
}

/** @param {number} plies */
function takeBack(plies) {
  match.update(cut(match.value, match.value.moves.length - plies));
  openPlay();
}

/**
 * @param {State} state
 * @returns {Tool[]} the two that are there both during a game and after it
 */
function commonTools(state) {
  const plies = isPerson(other(state.turn)) ? 1 : 2;
  return [
    {
      icon: 'plus',
      label: say('page_new_game'),
      act: () => openSetup(startNewGame, openPlay),
      isMain: state.result !== null,
    },
    { icon: 'undo', label: say('page_undo'), act: match.value.moves.length >= plies && (() => takeBack(plies)) },
  ];
}

/** @param {State} state */
function offerTools(state) {
  const scene = ending();
  const switchCoach = () => {
    settings.update({ coach: !settings.value.coach });
    if (scene.aborted) return;
    offerTools(state);
    tell(say(settings.value.coach ? 'page_coach_on' : 'page_coach_off'));
  };
  offer(
    ...commonTools(state),
    { icon: 'hint', label: say('page_hint'), act: isPerson(state.turn) && hinter(match.value, state, pupil()) },
    { icon: 'coach', label: say('page_coach'), act: switchCoach, isOn: settings.value.coach },
  );
}

/** @param {State} state */
function finish(state) {
  const [game, winner] = [match.value, engine.winnerOf(state)];
  if (winner) {
    const who = game.twoPeople ? 'page_side_wins' : isPerson(winner) ? 'page_you_win' : 'page_computer_wins';
    const picture = isPerson(winner) ? tile({ side: winner, animal: 'lion' }) : icon('computer');
    const why = whyItEnded(state, game.twoPeople ? undefined : game.side);
    tell(`${say(who, { side: sideName(winner) })} ${why}`, isPerson(winner) ? 'good' : 'plain', picture);
  } else {
    tell(`${say('page_drawn')} ${whyItEnded(state)}`, 'plain', icon('equal'));
  }
  const link = studyLink({ ...game, ply: game.moves.length, first: null, second: null, result: null });
  const studyGame = () => {
    study.update({ bottom: game.side });
    location.assign(link);
  };
  const isShort = game.moves.length <= engine.MOST_PLIES;
  offer(
    ...commonTools(state),
    {
      icon: 'coach',
      label: say('page_learn'),
      act: isShort && (() => teach(game, SIDES.filter(isPerson), pupil(), openPlay)),
    },
    { icon: 'study', label: say('page_study_game'), act: isShort && studyGame },
  );
}
