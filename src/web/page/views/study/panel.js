// The move list of the Study view, and its side panel: the players' names, the move values, and the buttons that act on
// the game.

/** @import { MoveValue, Values, Verdict } from '../../engine/commands.js' */
/** @import { Side } from '../../game/notation.js' */
/** @import { Origin, Study } from '../../state/study.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Child } from '../../ui/dom.js' */
import { playFrom } from '../../actions/play.js';
import { startPractice } from '../../actions/practice.js';
import { learnFrom } from '../../actions/puzzles.js';
import * as actions from '../../actions/study.js';
import { isEngineAvailable } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { cut, moverIn, newGame, other, positionOf, SIDES, writeSfen } from '../../game/notation.js';
import { gameAlong, isBlank, recordOfGame } from '../../game/record.js';
import { lineThrough, mainLine, pathTo } from '../../game/tree.js';
import { nameOfPly } from '../../move-names.js';
import { update } from '../../state/world.js';
import { button, checkCard, note, row, rulesGroup } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { lionTile } from '../../ui/pictures.js';
import { sideName, t } from '../../words.js';
import { moveListTag } from './move-list.js';
import { requestImport } from './open-record.js';
import { findingTag } from './record-errors.js';
import { bestLine, valueList } from './values.js';

/** The PGN tags that the panel displays. Other tags are stored and exported, but not displayed. */
const SHOWN_TAGS = ['Event', 'Site', 'Date'];

/** @type {(study: Study, side: Side) => string} */
export const playerName = (study, side) => (study[side] ? `${sideName(side)} (${study[side]})` : sideName(side));

/**
 * Returns the value of each move in `line`, or an empty array while the engine's answer is pending.
 * @type {(study: Study, line: number[]) => MoveValue[]}
 */
export const valuesAlong = (study, line) => (line.length > 0 && engine.chart(gameAlong(study, line))?.plies) || [];

/**
 * @param {World} world
 * @param {Values | null | undefined} values the values of the moves in the position on the board
 * @returns {Child[]}
 */
export function panelOf(world, values) {
  const { study, player } = world;
  const { tree, at, variant, showsAllMoves, bottom } = study;
  const game = gameAlong(study, pathTo(tree, at));
  const position = positionOf(game);
  const state = engine.state(game);
  const hasMoves = tree.length > 1;
  return [
    recordInfo(world),
    study.draft && h('div', { class: 'actions draft' }, button('history', t('page_resume_draft'), actions.resumeDraft)),
    lineButtons(world),
    row(
      button(
        'practise',
        t('page_practise'),
        state?.result === null && isEngineAvailable() && startPractice(position.turn, at),
      ),
      button('cup', t('page_course'), actions.openCourse),
    ),
    hasMoves && turningPoint(study),
    hasMoves && learnButtons(study),
    checkCard([t('page_all_moves')], showsAllMoves, (showsAllMoves) => update('study', { showsAllMoves })),
    values && valueList(values, position),
    values && bestLine(values, position),
    hasMoves && note(t('page_chart_note')),
    row(
      button('edit', t('page_edit'), actions.openEditor),
      button('flip', t('page_flip'), update('study', { bottom: other(bottom) })),
      button('plus', t('page_new_game'), !isBlank(study) && actions.begin(recordOfGame(newGame(player.setup.variant)))),
      button('play', t('page_play_from_here'), state?.result === null && playFrom(game, position.turn)),
    ),
    rulesGroup(variant, (variant) => actions.request({ kind: 'rules', variant })),
    note('SFEN: ', h('code', {}, state?.sfen ?? writeSfen(position))),
  ];
}

/** @param {Study} study */
export const moveListOf = (study) => study.tree.length > 1 && moveListTag(study, verdictsOf(study));

/** @param {Study} study */
function verdictsOf(study) {
  /** @type {Map<number, Verdict>} */
  const verdicts = new Map();
  for (const line of [lineThrough(study.tree, study.at), mainLine(study.tree)]) {
    valuesAlong(study, line).forEach(({ verdict }, index) => verdicts.set(line[index], verdict));
  }
  return verdicts;
}

/** @param {World} world */
function lineButtons(world) {
  const { study } = world;
  const isInVariation = actions.currentVariation(study) !== undefined;
  const canDelete = actions.nodeToDelete(study) !== undefined;
  return row(
    button('back', t('page_leave_side_line'), isInVariation && actions.leaveVariations),
    button('comment', t('page_comment'), actions.openComment),
    button('up', t('page_promote'), isInVariation && actions.promote),
    button(
      'bin',
      t(isInVariation || !canDelete ? 'page_delete_line' : 'page_delete_moves'),
      canDelete && actions.deleteLine,
    ),
    button('undo', t('page_undo'), !!actions.undoStep(world) && actions.undo, { 'data-repeats': true }),
  );
}

/** @param {Study} study */
function learnButtons(study) {
  const game = gameAlong(study, mainLine(study.tree));
  /** @param {Side} side */
  const label = (side) => t('page_learn_from', { side: playerName(study, side) });
  return row(...SIDES.map((side) => button('coach', label(side), isEngineAvailable() && learnFrom(game, side))));
}

/**
 * Returns a button that goes to the game's turning point. That is the last move that changed the theoretical result,
 * such as from a win to a draw.
 * @param {Study} study
 */
function turningPoint(study) {
  const line = mainLine(study.tree);
  const game = gameAlong(study, line);
  const answer = line.length > 0 && engine.chart(game);
  if (!answer || !answer.plies.every(({ exact }) => exact)) return;
  const ply = answer.turning_point;
  if (ply === null) return note(t('page_never_turned'));
  const values = { ply, move: nameOfPly(game, ply), side: playerName(study, moverIn(cut(game, ply - 1))) };
  return row(button('warning', t('page_turning_point', values), actions.goTo(line[ply - 1])));
}

/**
 * Returns the panel's section about the record. It shows the players' names, some PGN tags, and any errors or warnings
 * from parsing. If the file has several games, it also has a control for choosing one.
 * @param {World} world
 */
export function recordInfo({ study, file }) {
  const { first, second, tags, origin } = study;
  // The result would give an exercise away.
  const result = study.practice ? null : study.result;
  const players = SIDES.map((side) => h('span', {}, lionTile(side), h('bdi', {}, study[side] ?? sideName(side))));
  const tagsText = SHOWN_TAGS.flatMap((name) => tags[name] ?? []).join(' · ');
  const canReread = origin?.upload === file.id && isEngineAvailable();
  /** @param {Partial<Origin['reading']>} changes */
  const reread = (changes) =>
    requestImport(file.id, /** @type {Origin['reading']} */ ({ ...origin?.reading, ...changes }), true);
  const parts = [
    (first ?? second ?? result) !== null && h('h2', {}, players[0], ' – ', players[1], result && ` (${result})`),
    tagsText && note(tagsText),
    origin && origin.games > 1 && origin.upload === file.id && gamePicker(origin, canReread && reread),
    ...(origin?.findings ?? []).map((finding) => findingTag(finding, canReread && reread)),
  ];
  return parts.some(Boolean) && h('section', { class: 'about' }, ...parts);
}

/**
 * @param {Origin} origin
 * @param {((changes: { game: number }) => import('../../state/world.js').Action) | false} reread
 */
function gamePicker({ reading: { game }, games }, reread) {
  /** @param {HTMLInputElement} input */
  const change = (input) => input.reportValidity() && reread && reread({ game: input.valueAsNumber });
  const number = h('input', {
    type: 'number',
    min: 1,
    max: games,
    required: true,
    value: String(game),
    'data-shown': game,
    on: { change },
  });
  /**
   * Returns the action that opens another game of the file, wrapping around at either end.
   * @param {number} step 1 for the next game, or −1 for the previous game
   */
  const turn = (step) => reread && reread({ game: ((game - 1 + step + games) % games) + 1 });
  return row(
    h('label', { class: 'entry' }, t('page_which_game', { games }), number),
    button('back', t('page_previous_game'), turn(-1), { 'data-repeats': true }),
    button('forward', t('page_next_game'), turn(1), { 'data-repeats': true }),
  );
}
