// The position editor of the Study view.

/** @import { Place } from '../../game/notation.js' */
/** @import { Editor } from '../../state/editor.js' */
/** @import { Dialog, Screen } from '../../ui/screen.js' */
/** @import { BoardLayout } from '../shared/game-display.js' */
import { begin, closeDialog, closeEditor, edit, undo } from '../../actions/study.js';
import * as engine from '../../engine/commands.js';
import { ANIMALS, isSlot, newGame, other, put, readSfen, SIDES, START_SFEN, take } from '../../game/notation.js';
import { recordOfGame } from '../../game/record.js';
import { squareName } from '../../move-names.js';
import { edited, pressed, turned } from '../../state/editor.js';
import { button, note, row, rulesGroup } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, tile } from '../../ui/pictures.js';
import { animalName, sideName, t } from '../../words.js';
import { describeFinding } from './record-errors.js';

/**
 * @param {Editor} editor
 * @param {BoardLayout} layout
 * @param {boolean} canUndo
 * @returns {Screen}
 */
export function editorScreen(editor, layout, canUndo) {
  const { sfen, variant, selected, filling } = editor;
  const position = readSfen(sfen);
  /** @param {Parameters<typeof edited>[1]} change */
  const editing = (change) => edit(edited(editor, change));
  const checked = engine.importRecord(`position sfen ${sfen}`, { game: 1, rows: null, variant }, variant);
  const fault = checked?.fault;
  const listener = {
    press: (/** @type {Place} */ place) => edit(pressed(editor, place)),
    deselect: edit({ ...editor, selected: null }),
  };
  return {
    board: { ...layout, position, isEditing: true, flags: { selected: selected ? [selected] : [] }, listener },
    rules: variant,
    message: {
      text: t('page_editor_help'),
      picture: icon('edit'),
      remarks: [fault && h('p', { class: 'complaint' }, describeFinding(fault))],
    },
    tools: [
      { icon: 'no', label: t('page_cancel'), act: closeEditor },
      {
        icon: 'flip',
        label: t('page_turn_round'),
        act: !!selected && !isSlot(selected) && edit(turned(editor, selected)),
      },
      { icon: 'bin', label: t('page_remove'), act: !!selected && editing((position) => take(position, selected)) },
      {
        icon: 'play',
        label: t('page_to_move', { side: sideName(position.turn) }),
        act: editing((position) => (position.turn = other(position.turn))),
      },
      {
        icon: 'yes',
        label: t('page_done'),
        act: !!checked && !fault && begin(recordOfGame(newGame(variant, sfen))),
        isMain: true,
      },
    ],
    panel: [
      h(
        'section',
        { key: 'editor' },
        row(
          button('undo', t('page_undo'), canUndo && undo, { 'data-repeats': true }),
          button('start', t('page_start_position'), edit({ ...editor, sfen: START_SFEN, selected: null })),
          button(
            'bin',
            t('page_clear'),
            editing(({ pieces }) => pieces.clear()),
          ),
        ),
        rulesGroup(variant, (variant) => edit({ ...editor, variant })),
        note('SFEN: ', h('code', {}, sfen)),
      ),
    ],
    back: closeEditor,
    dialog: filling ? palette(editor, filling) : undefined,
  };
}

/**
 * Returns the dialog for choosing which piece to put on an empty square.
 * @param {Editor} editor
 * @param {Place} square
 * @returns {Dialog}
 */
function palette(editor, square) {
  const pieces = SIDES.flatMap((side) => ANIMALS.map((animal) => ({ side, animal })));
  const choices = pieces.map((piece) => {
    const act = edit(edited(editor, (position) => put(position, piece, square)));
    return h('button', { 'aria-label': `${animalName(piece.animal)}, ${sideName(piece.side)}`, act }, tile(piece));
  });
  return {
    title: t('page_put_on', { square: squareName(square) }),
    content: [h('div', { class: 'palette' }, ...choices)],
    close: closeDialog,
  };
}
