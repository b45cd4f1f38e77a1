// The dialog in which the player chooses the difficulty (grade), kind, theme and rule set of the next puzzles.

/** @import { ChoicesDialog } from '../../state/puzzles.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Dialog } from '../../ui/screen.js' */
/** @import { Ladder } from './next-puzzle.js' */
import { changeDialog, choose } from '../../actions/puzzles.js';
import { isEngineAvailable } from '../../engine/answers.js';
import { puzzleLink } from '../../game/link.js';
import { GRADES, SHEET_COUNTS } from '../../state/puzzles.js';
import { update } from '../../state/world.js';
import { button, collapsible, group, mainButton, note, radioCards, rulesGroup } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, stars } from '../../ui/pictures.js';
import { linkControls } from '../../ui/sharing.js';
import { t } from '../../words.js';

/** @type {Record<string, { words: string, icon: 'puzzle' | 'crown' | 'shield' }>} */
const KINDS = {
  mixed: { words: 'page_mixed', icon: 'puzzle' },
  win: { words: 'page_wins', icon: 'crown' },
  defence: { words: 'page_defences', icon: 'shield' },
};
/** @type {Record<string, string>} */
const THEMES = {
  capture: 'page_theme_capture',
  try: 'page_theme_try',
  lion_trap: 'page_theme_lion_trap',
  lion_run: 'page_theme_lion_run',
  drop: 'page_theme_drop',
  promotion: 'page_theme_promotion',
  free_piece: 'page_theme_free_piece',
  fork: 'page_theme_fork',
  sacrifice: 'page_theme_sacrifice',
  zugzwang: 'page_theme_zugzwang',
  save_lion: 'page_theme_save_lion',
  stop_try: 'page_theme_stop_try',
  hidden_danger: 'page_theme_hidden_danger',
};

/**
 * Returns the name of a kind of puzzle, or of a theme.
 * @param {string} theme
 */
export const themeName = (theme) => t(THEMES[theme] ?? (KINDS[theme] ?? KINDS.mixed).words);

/**
 * @param {World} world
 * @param {ChoicesDialog} dialog
 * @param {Ladder} ladder
 * @returns {Dialog}
 */
export function choicesDialog({ puzzles: { puzzle } }, dialog, { rungs, themes }) {
  const { grade, choice, variant, isMoreOpen, copy } = dialog;
  const openSheet = changeDialog({ sheet: { source: 'new', count: SHEET_COUNTS[0], title: '' } });
  /** @param {string} theme */
  const chooseTheme = (theme) => changeDialog({ choice: { ...choice, theme } });
  /** @param {number} grade */
  const gradeFace = (grade) => [stars(grade), h('span', { class: 'unseen' }, t('page_grade', { grade }))];
  /** @param {string} kind */
  const kindFace = (kind) => [icon(KINDS[kind].icon), t(KINDS[kind].words)];
  const names = themes.map(({ theme }) => theme);
  const more = () => [
    group(
      t('page_theme'),
      radioCards('theme', names, (theme) => [t(THEMES[theme])], choice.theme, chooseTheme),
      true,
    ),
    rulesGroup(variant, (variant) => changeDialog({ variant })),
    ...(puzzle ? linkControls(t('page_puzzle_link'), puzzleLink(puzzle), copy, (copy) => changeDialog({ copy })) : []),
  ];
  return {
    title: t('page_puzzles'),
    content: [
      group(
        t('page_difficulty'),
        radioCards('grade', GRADES, gradeFace, grade, (grade) => changeDialog({ grade })),
        true,
      ),
      note(t('page_ladder_note')),
      group(t('page_kind'), radioCards('theme', Object.keys(KINDS), kindFace, choice.theme, chooseTheme), true),
      collapsible(t('page_more_of_puzzles'), isMoreOpen, (isMoreOpen) => changeDialog({ isMoreOpen }), more),
    ],
    actions: [
      button('print', t('page_print'), isEngineAvailable() && openSheet),
      mainButton('play', t('page_start'), isEngineAvailable() && choose(rungs, dialog)),
    ],
    close: update('puzzles', { dialog: null }),
  };
}
