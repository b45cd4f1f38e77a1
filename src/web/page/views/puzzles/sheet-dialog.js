// The dialog that prints a sheet of puzzles. The engine draws the pages.

/** @import { SheetPuzzle } from '../../engine/commands.js' */
/** @import { Mistake, Player } from '../../state/player.js' */
/** @import { ChoicesDialog, SheetOptions } from '../../state/puzzles.js' */
/** @import { Screen } from '../../ui/screen.js' */
/** @import { Ladder } from './next-puzzle.js' */
import { changeDialog } from '../../actions/puzzles.js';
import * as engine from '../../engine/commands.js';
import { positionOf, writeSfen } from '../../game/notation.js';
import { SHEET_COUNTS } from '../../state/puzzles.js';
import { button, group, note, radioCards, textField } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { svgUrl } from '../../ui/pictures.js';
import { t } from '../../words.js';
import { themeName } from './choices-dialog.js';
import { requestFor, review } from './next-puzzle.js';

/** @type {SheetOptions['source'][]} */
const SOURCES = ['new', 'mistakes'];

/**
 * Returns the dialog. If the sheet needs the mistakes of a game that has not been searched yet, also returns the action
 * that collects them.
 * @param {Player} player
 * @param {ChoicesDialog} choices
 * @param {SheetOptions} options
 * @param {Ladder} ladder
 * @returns {Pick<Screen, 'dialog' | 'next'>}
 */
export function sheetScene(player, choices, options, ladder) {
  const { source, count, title } = options;
  /** @param {Partial<SheetOptions>} changes */
  const change = (changes) => changeDialog({ sheet: { ...options, ...changes } });
  const unreviewed = source === 'mistakes' ? player.unreviewed[0] : undefined;
  const collect = unreviewed && review(unreviewed);
  const answers = source === 'new' ? newPuzzles(choices, count, ladder) : player.mistakes.map(mistakePuzzle);
  const isComplete = !unreviewed && !answers.includes(undefined);
  const puzzles = answers.flatMap((puzzle) => puzzle ?? []);
  const heading = title || (source === 'mistakes' ? player.name : '');
  const pages = isComplete && puzzles.length > 0 && engine.sheet(choices.variant, heading, puzzles)?.pages;
  /** @param {SheetOptions['source']} source */
  const sourceFace = (source) => [
    source === 'new'
      ? t('page_sheet_new', { grade: choices.grade, theme: themeName(choices.choice.theme) })
      : t('page_sheet_mistakes'),
  ];
  const missing =
    !isComplete || puzzles.length > 0
      ? 'page_seeking_puzzle'
      : source === 'new'
        ? 'page_no_such_puzzle'
        : 'page_sheet_empty';
  const dialog = {
    title: t('page_sheet'),
    content: [
      group(
        t('page_puzzles'),
        radioCards('source', SOURCES, sourceFace, source, (source) => change({ source })),
      ),
      source === 'new' &&
        group(
          t('page_sheet_count'),
          radioCards(
            'count',
            SHEET_COUNTS,
            (count) => [String(count)],
            count,
            (count) => change({ count }),
          ),
        ),
      textField(t('page_picture_title'), title, engine.MAX_TITLE_LENGTH, (title) => change({ title })),
      pages ? h('img', { class: 'preview', src: svgUrl(pages[0]), alt: t('page_sheet') }) : note(t(missing)),
    ],
    actions: [
      button('print', t('page_print'), false, {
        class: 'button main',
        on: pages ? { click: () => print() } : undefined,
      }),
    ],
    printout: pages ? pages.map((page) => h('img', { src: svgUrl(page), alt: '' })) : undefined,
    close: changeDialog({ sheet: null }),
  };
  return collect ? { dialog, next: { action: collect } } : { dialog };
}

/**
 * @param {ChoicesDialog} choices
 * @param {number} count
 * @param {Ladder} ladder
 */
const newPuzzles = ({ variant, grade: wanted, choice }, count, { themes }) =>
  Array.from({ length: count }, (_, index) => {
    const { grade, wish } = requestFor(choice.theme, wanted, index, themes);
    // The board counts its own rounds up from 1, so it shares no puzzle with the sheet.
    return engine.puzzle(variant, grade, wish, -index);
  });

/**
 * Returns a mistake as a puzzle, `null` if it makes none, or `undefined` while the engine's answer is pending.
 * @type {(mistake: Mistake) => SheetPuzzle | null | undefined}
 */
function mistakePuzzle({ game, played, level }) {
  if (played === null) return null;
  const judgement = engine.judge(game, played, { level, squares: false });
  if (!judgement) return judgement;
  const solution = (judgement.missed_win && judgement.refutation) || [judgement.best_move];
  return { variant: game.variant, sfen: writeSfen(positionOf(game)), kind: 'mistake', played, solution };
}
