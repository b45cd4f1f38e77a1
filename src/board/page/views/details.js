// The panel of Study: the players, the chart, the values, the moves, and what can be done with the game.

/** @import { State, Values, Worth } from '../engine/commands.js' */
/** @import { Variant } from '../game/notation.js' */
/** @import { Source } from './opening.js' */
import { chart, moveList } from './chart.js';
import { button, rulesGroup } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import * as engine from '../engine/commands.js';
import { studyLink } from '../game/link.js';
import { cut, moverIn, readSfen, SIDES } from '../game/notation.js';
import { shownLine, study } from '../state/study.js';
import { showPanel } from '../ui/stage.js';
import { valueList } from './values.js';
import { say, sideName } from '../ui/words.js';

/** @typedef {{ source: Source, games: number, warnings: string[] }} Origin the record that a game came from */
/**
 * @typedef {object} Actions
 * @property {(ply: number) => void} goTo
 * @property {(...moves: string[]) => void} play
 * @property {(source: Source) => void} load
 * @property {(variant: Variant) => void} changeRules
 * @property {(state: State) => void} edit
 * @property {(state: State) => void} playFromHere
 * @property {() => void} leaveSideLine
 * @property {() => void} flip
 * @property {() => void} newGame
 */

/** The values of the game's moves, which stepping through it does not change. */
let charted = { link: '', worths: /** @type {Worth[]} */ ([]) };

/**
 * @param {State} state of the board's position
 * @param {Values | undefined} values unless the game is over there
 * @param {Origin | undefined} origin
 * @param {Actions} actions
 */
export async function showDetails(state, values, origin, actions) {
  const { moves, ply, main, variant } = study.value;
  const link = studyLink({ ...study.value, ply: 0 });
  if (charted.link !== link) charted = { link, worths: (await engine.chart(study.value)).plies };
  const course = { moves, ply, opener: moverIn(cut(study.value, 0)), worths: charted.worths };
  // A record may go on after a repetition, where the coach takes the game to be over.
  const comment =
    ply > 0 && course.worths[ply - 1].verdict !== 'best' && (await lastMoveComment().catch(engine.refused(() => null)));
  const list = moves.length > 0 && moveList(course, actions.goTo);
  const scrolled = document.querySelector('.course')?.scrollTop ?? 0;
  showPanel(
    about(origin, actions),
    moves.length > 0 && chart(course, actions.goTo),
    list,
    main && html('div', { class: 'actions' }, button('undo', say('page_leave_side_line'), actions.leaveSideLine)),
    comment,
    values && valueList(values, readSfen(state.sfen), actions.play),
    moves.length > 0 && html('p', { class: 'note' }, say('page_course_note')),
    html(
      'div',
      { class: 'actions' },
      button('edit', say('page_edit'), () => actions.edit(state)),
      button('flip', say('page_flip'), actions.flip),
      button('plus', say('page_new_game'), actions.newGame),
      !state.result && button('play', say('page_play_from_here'), () => actions.playFromHere(state)),
    ),
    rulesGroup(variant, actions.changeRules),
    html('p', { class: 'note' }, 'SFEN: ', html('code', {}, state.sfen)),
  );
  if (list) scrollToCurrent(list, scrolled);
}

/**
 * It moves no further than it must, so that the list stays still under the mouse.
 * @param {HTMLElement} list
 * @param {number} scrolled how far the list before it was
 */
function scrollToCurrent(list, scrolled) {
  const current = list.querySelector('[aria-current]');
  if (!(current instanceof HTMLElement)) return;
  const least = current.offsetTop + current.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(scrolled, least), current.offsetTop);
}

async function lastMoveComment() {
  const { moves, ply } = study.value;
  const pupil = { level: engine.PERFECT, squares: true };
  const {
    move,
    best_move: best,
    text,
    good_enough,
  } = await engine.judge(cut(study.value, ply - 1), moves[ply - 1], pupil);
  // The text for a move that is good enough is only a pat on the back.
  return html(
    'p',
    { class: 'comment' },
    html('b', {}, say('page_comment', { move, best })),
    !good_enough && ` ${text}`,
  );
}

/**
 * The players, and what the reader had to say of the record.
 * @param {Origin | undefined} origin
 * @param {Actions} actions
 */
function about(origin, { load }) {
  const line = shownLine();
  const [first, second] = SIDES.map((side) => html('bdi', {}, line[side] ?? sideName(side)));
  return html(
    'section',
    { class: 'about' },
    (line.first ?? line.second ?? line.result) !== null &&
      html('h2', {}, first, ' – ', second, line.result && ` (${line.result})`),
    origin && origin.games > 1 && gamePicker(origin, load),
    ...(origin?.warnings ?? []).map((warning) => html('p', { class: 'complaint' }, warning)),
  );
}

/**
 * @param {Origin} origin
 * @param {Actions['load']} load
 */
function gamePicker({ source, games }, load) {
  const change = () => number.reportValidity() && load({ ...source, game: number.valueAsNumber });
  const number = html('input', { type: 'number', min: 1, max: games, required: true, value: source.game, change });
  /** @param {number} step round from the last game to the first */
  const turn = (step) => () => load({ ...source, game: ((source.game - 1 + step + games) % games) + 1 });
  return html(
    'div',
    { class: 'actions' },
    html('label', { class: 'entry' }, say('page_which_game', { games }), number),
    button('back', say('page_previous_game'), turn(-1)),
    button('forward', say('page_next_game'), turn(1)),
  );
}
