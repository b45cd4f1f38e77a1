// The Study view: steps through any game and its variations, and shows the exact value of every move. While the
// user practises the study, `practice.js` describes the screen instead.

/** @import { State, Values } from '../../engine/commands.js' */
/** @import { Game, Side } from '../../game/notation.js' */
/** @import { CommentDialog, Study } from '../../state/study.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Child } from '../../ui/dom.js' */
/** @import { Dialog, Message, Screen } from '../../ui/screen.js' */
/** @import { BoardLayout } from '../shared/game-display.js' */
import { changeDialog, closeDialog, currentVariation, goTo, play, undoStep } from '../../actions/study.js';
import * as engine from '../../engine/commands.js';
import { readLink } from '../../game/link.js';
import { cut, moverIn, other, PERFECT, positionOf } from '../../game/notation.js';
import { gameAlong } from '../../game/record.js';
import { lineAfter, lineThrough, mainLine, parentOf, pathTo, siblingsOf, START } from '../../game/tree.js';
import { moveName, nameOfPly } from '../../move-names.js';
import { mainButton } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, lionTile } from '../../ui/pictures.js';
import { hasLineStartingWith, sentences, sideName, t } from '../../words.js';
import { boardOf, whyItEnded, winnerOf } from '../shared/game-display.js';
import { moveInput } from '../shared/move-input.js';
import { playerSeat } from '../shared/players-dialog.js';
import { chart } from './chart.js';
import { courseDialog } from './course-dialog.js';
import { editorScreen } from './editor.js';
import { openDialog, resolveRequest, showOpenDialog } from './open-record.js';
import { moveListOf, panelOf, playerName, valuesAlong } from './panel.js';
import { practiceScreen } from './practice.js';
import { saveDialog, showSaveDialog } from './save-dialog.js';
import { outlook, valueMarks } from './values.js';

/** The maximum length of a typed comment. A comment imported from a record may be longer. */
const MAX_COMMENT_LENGTH = 10_000;

/**
 * @param {World} world
 * @returns {Screen}
 */
export function studyScreen(world) {
  const { study } = world;
  const { request, editor, practice } = study;
  /** @param {Side} side */
  const seat = (side) => {
    const [label, name] = [h('b', {}, sideName(side)), playerName(study, side)];
    // The picture at the bottom shows whose study this is.
    const own = playerSeat(world.player, label);
    return side === study.bottom
      ? { ...own, name: `${name}. ${own.name}` }
      : { picture: [icon('person'), label], name };
  };
  const layout = { bottom: study.bottom, seats: { first: seat('first'), second: seat('second') }, coordinates: true };
  // A link is not opened until the user has chosen a player, so that the study goes to the right player.
  const action = request && world.page.dialog?.name !== 'players' && resolveRequest(world, request);
  const next = action ? { action } : undefined;

  // While the engine starts and validates a link, show the link's position and not the previous study.
  const linked = request?.kind === 'link' && !study.dialog && readLink(request.query);
  if (linked) {
    const position = positionOf(gameAlong(linked, pathTo(linked.tree, linked.at)));
    return {
      board: { ...layout, position },
      rules: linked.variant,
      chart: chart([], [], 0, 'first'),
      tools: [],
      next,
    };
  }
  const screen = editor
    ? editorScreen(editor, layout, undoStep(world) !== undefined)
    : practice
      ? practiceScreen(world, practice, layout)
      : gameScreen(world, layout);
  const subject = editor ? 'editor' : String(study.origin?.upload ?? study.id);
  const dialog = dialogOf(world) ?? screen.dialog;
  // Practice pauses while a dialog hides the board, and while another study is being opened.
  return { ...screen, subject, dialog, next: request || dialog || world.page.dialog ? next : screen.next };
}

/**
 * @param {World} world
 * @param {BoardLayout} layout
 * @returns {Screen}
 */
function gameScreen(world, layout) {
  const { study } = world;
  const { tree, at, turn } = study;
  const game = gameAlong(study, pathTo(tree, at));
  const state = engine.state(game);
  const values = state && !state.result ? engine.values(game) : undefined;
  const { board, message } = moveInput('study', turn, game, (move) => play([move]));
  const marks = values ? valueMarks(values, moverIn(game), turn.selected, study.showsAllMoves) : [];
  const shownMessage = message ?? (state ? messageOf(study, game, state, values) : undefined);
  const line = lineThrough(tree, at);
  const keys = stepsFrom(study);
  return {
    board: boardOf(game, layout, { ...board, marks }),
    rules: study.variant,
    caption: currentVariation(study) === undefined ? undefined : t('page_side_line'),
    chart: chart(line, valuesAlong(study, line), game.moves.length, moverIn(cut(game, 0))),
    moves: moveListOf(study),
    message: shownMessage,
    tools: [
      { icon: 'start', label: t('page_to_start'), act: keys.Home },
      { icon: 'back', label: t('page_back'), act: keys.ArrowLeft, repeats: true },
      { icon: 'forward', label: t('page_forward'), act: keys.ArrowRight, repeats: true },
      { icon: 'end', label: t('page_to_end'), act: keys.End },
      { icon: 'open', label: t('page_open'), act: showOpenDialog },
      { icon: 'save', label: t('page_save'), act: showSaveDialog },
    ],
    panel: panelOf(world, values),
    keys,
    isIllegal: state === null,
  };
}

/**
 * Returns the action for each navigation key. Left, Right, Home and End move along the current line. Up and Down switch
 * between the current move and its alternatives in the tree.
 * @param {Study} study
 */
function stepsFrom({ tree, at }) {
  const ahead = lineAfter(tree, at);
  const siblings = siblingsOf(tree, at);
  /** @param {number | undefined} node */
  const step = (node) => node !== undefined && node !== at && goTo(node);
  return {
    Home: step(START),
    ArrowLeft: step(parentOf(tree, at)),
    ArrowRight: step(ahead[0]),
    End: step(ahead.at(-1)),
    ArrowUp: step(siblings[siblings.indexOf(at) - 1]),
    ArrowDown: step(siblings[siblings.indexOf(at) + 1]),
  };
}

/**
 * Returns the message for the position on the board. It says whose turn it is and who is winning, or gives the result
 * if the game is over. Any comments on the move follow.
 * @param {Study} study
 * @param {Game} game the moves up to the position on the board
 * @param {State} state
 * @param {Values | null | undefined} values
 * @returns {Message}
 */
function messageOf(study, game, state, values) {
  const { preface, comment } = study.tree[study.at];
  const written = [preface, comment].map((text) => text && h('p', { class: 'comment' }, text));
  // If the record was saved with the coach's note on this move, the coach does not say the same again.
  const remarks = [...written, !hasLineStartingWith(comment ?? '', 'page_note_for') && coachComment(study, game)];
  /** @param {Side} side */
  const nameOf = (side) => playerName(study, side);
  /** @param {Side | undefined} winner */
  const result = (winner) => (winner ? t('page_side_wins', { side: nameOf(winner) }) : t('page_drawn'));
  if (state.result) {
    const winner = winnerOf(state);
    return {
      text: sentences(result(winner), whyItEnded(state)),
      picture: winner ? lionTile(winner) : icon('equal'),
      remarks,
    };
  }
  if (study.result && study.at === (mainLine(study.tree).at(-1) ?? START)) {
    const winner = winnerOf(study);
    const ifPlayedOn = values && sentences(t('page_if_played_on'), outlook(values, state.turn, sideName));
    const text = sentences(t('page_game_ends_here'), result(winner), ifPlayedOn);
    return { text, picture: winner ? lionTile(winner) : icon('equal'), remarks };
  }
  const turn = t('page_turn_of', { side: nameOf(state.turn) });
  const text = sentences(turn, values && outlook(values, state.turn, sideName));
  return { text, picture: lionTile(state.turn), remarks };
}

/**
 * Returns the coach's comment on the last move of `game`, or nothing if that was a best move.
 * @param {Study} study
 * @param {Game} game
 * @returns {Child}
 */
function coachComment(study, game) {
  const [before, move] = [cut(game, game.moves.length - 1), game.moves.at(-1)];
  // A record may continue after a draw by repetition. The engine considers the game over by then, so it gives no
  // judgement for such a move.
  const judgement = move && engine.judge(before, move, { level: PERFECT, squares: true });
  if (!judgement || judgement.verdict === 'best') return;
  const [name, best] = [judgement.move, judgement.best_move].map((move) => moveName(positionOf(before), move));
  const played = t('page_played', { side: playerName(study, other(moverIn(game))), move: name, best });
  // For an acceptable move the coach's text is only encouragement, so it is left out.
  return h('p', { class: 'comment of-coach' }, sentences(played, !judgement.good_enough && judgement.text));
}

/** @type {(world: World) => Dialog | undefined} */
function dialogOf(world) {
  const { dialog } = world.study;
  if (dialog?.name === 'open') return openDialog(world, dialog);
  if (dialog?.name === 'save') return saveDialog(world.study, dialog);
  if (dialog?.name === 'course') return courseDialog(world, dialog);
  return dialog ? commentDialog(world.study, dialog) : undefined;
}

/**
 * @param {Study} study
 * @param {CommentDialog} dialog
 * @returns {Dialog}
 */
function commentDialog(study, { text }) {
  const game = gameAlong(study, pathTo(study.tree, study.at));
  const move = game.moves.length > 0 && nameOfPly(game, game.moves.length);
  const label = move ? t('page_comment_on_move', { move }) : t('page_comment_on_start');
  const on = { input: (/** @type {HTMLTextAreaElement} */ area) => changeDialog({ text: area.value }) };
  const area = h('textarea', { rows: 5, autofocus: true, maxlength: MAX_COMMENT_LENGTH, value: text, on });
  return {
    title: t('page_comment'),
    content: [h('label', { class: 'entry' }, label, area)],
    actions: [mainButton('yes', t('page_done'), closeDialog)],
    close: closeDialog,
  };
}
