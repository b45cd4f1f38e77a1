// The position editor of Study.

/** @import { Place } from '../../game/notation.js' */
/** @import { Editor } from '../../state/editor.js' */
/** @import { Dialog, Screen } from '../../ui/screen.js' */
/** @import { Seating } from '../shared/game-display.js' */
import * as engine from '../../engine/commands.js';
import { ANIMALS, isSlot, newGame, other, put, readSfen, SIDES, START_SFEN, take } from '../../game/notation.js';
import { recordOfGame } from '../../game/record.js';
import { edited, pressed, turned } from '../../state/editor.js';
import { begin, closeDialog } from '../../state/study.js';
import { changing } from '../../state/world.js';
import { button, note, row, rulesGroup } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, tile } from '../../ui/pictures.js';
import { animalName, say, sideName } from '../../words.js';
import { causeOf } from './record-errors.js';

/** @param {Editor | null} editor */
const become = (editor) => changing('study', { editor });

/**
 * @param {Editor} editor
 * @param {Seating} seating
 * @returns {Screen}
 */
export function editorScreen(editor, seating) {
  const { sfen, variant, selected, filling } = editor;
  const position = readSfen(sfen);
  /** @param {Parameters<typeof edited>[1]} edit */
  const editing = (edit) => become(edited(editor, edit));
  const checked = engine.importRecord(`position sfen ${sfen}`, { game: 1, rows: null, variant }, variant);
  const fault = checked?.fault;
  const listener = {
    press: (/** @type {Place} */ place) => become(pressed(editor, place)),
    letGo: become({ ...editor, selected: null }),
  };
  return {
    board: { ...seating, position, isEditing: true, flags: { selected: selected ? [selected] : [] }, listener },
    rules: variant,
    message: {
      text: say('page_editor_help'),
      picture: icon('edit'),
      remarks: [fault && h('p', { class: 'complaint' }, causeOf(fault))],
    },
    tools: [
      { icon: 'no', label: say('page_cancel'), act: become(null) },
      {
        icon: 'flip',
        label: say('page_turn_round'),
        act: !!selected && !isSlot(selected) && become(turned(editor, selected)),
      },
      { icon: 'bin', label: say('page_remove'), act: !!selected && editing((position) => take(position, selected)) },
      {
        icon: 'play',
        label: say('page_to_move', { side: sideName(position.turn) }),
        act: editing((position) => (position.turn = other(position.turn))),
      },
      {
        icon: 'yes',
        label: say('page_done'),
        act: !!checked && !fault && begin(recordOfGame(newGame(variant, sfen))),
        isMain: true,
      },
    ],
    panel: [
      h(
        'section',
        { key: 'editor' },
        row(
          button('start', say('page_start_position'), become({ ...editor, sfen: START_SFEN, selected: null })),
          button(
            'bin',
            say('page_clear'),
            editing(({ pieces }) => pieces.clear()),
          ),
        ),
        rulesGroup(variant, (variant) => become({ ...editor, variant })),
        note('SFEN: ', h('code', {}, sfen)),
      ),
    ],
    dialog: filling ? palette(editor, filling) : undefined,
  };
}

/**
 * @param {Editor} editor
 * @param {Place} square
 * @returns {Dialog}
 */
function palette(editor, square) {
  const pieces = SIDES.flatMap((side) => ANIMALS.map((animal) => ({ side, animal })));
  const choices = pieces.map((piece) => {
    const act = become(edited(editor, (position) => put(position, piece, square)));
    return h('button', { 'aria-label': `${animalName(piece.animal)}, ${sideName(piece.side)}`, act }, tile(piece));
  });
  return {
    title: say('page_put_on', { square }),
    content: [h('div', { class: 'palette' }, ...choices)],
    close: closeDialog,
  };
}
