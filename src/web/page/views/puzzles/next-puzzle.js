// Which puzzle comes next: that of a link, a mistake of the player's own, or a new one; and the dialog for choosing.

/** @import { Posed, Rung, Theme } from '../../engine/commands.js' */
/** @import { LinkedPuzzle } from '../../game/link.js' */
/** @import { Variant } from '../../game/notation.js' */
/** @import { Player, Unreviewed } from '../../state/player.js' */
/** @import { Puzzle, Puzzles } from '../../state/puzzles.js' */
/** @import { Action } from '../../state/world.js' */
/** @import { Dialog } from '../../ui/screen.js' */
import { isEngineThere } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { puzzleLink, readPuzzleLink } from '../../game/link.js';
import { cut, newGame, PERFECT } from '../../game/notation.js';
import { dueMistake, withMistakes, withoutMistake } from '../../state/mistakes.js';
import { choose, GRADES, pose, rungOf } from '../../state/puzzles.js';
import { changing, inTurn, notify } from '../../state/world.js';
import { folded, group, mainButton, note, radioCards, rulesGroup } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, stars } from '../../ui/pictures.js';
import { linkControls } from '../../ui/sharing.js';
import { say } from '../../words.js';

/** @typedef {{ rungs: Rung[], themes: Theme[] }} Ladder */

/** Among mixed puzzles, one in so many is a defence. */
const DEFENCE_EVERY = 3;
const MISTAKES_OF_A_GAME = 3;
const HIGHER_LEVELS = [3, 6, 10, PERFECT];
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

/** @type {(variant: Variant, posed: Posed) => Omit<Puzzle, 'id'>} */
const puzzleOf = (variant, { sfen, solution, kind, grade }) => ({
  kind,
  game: newGame(variant, sfen),
  solution,
  grade,
  played: null,
  level: PERFECT,
});

/**
 * The puzzle that a link or a mistake stands for: `undefined` until the engine has answered, and `null` if there is none.
 * @param {LinkedPuzzle} linked
 * @returns {Omit<Puzzle, 'id'> | null | undefined}
 */
function find({ game, kind, played, level }) {
  if (kind !== 'mistake') {
    const posed = engine.pose(game, kind);
    return posed && puzzleOf(game.variant, posed);
  }
  const judgement = engine.judge(game, played ?? '', { level, squares: false });
  if (!judgement) return judgement;
  return judgement.good_enough ? null : { kind, game, solution: [judgement.best_move], grade: 0, played, level };
}

/** @type {(query: string) => Action | undefined} */
export function followLink(query) {
  const linked = readPuzzleLink(query);
  const puzzle = linked ? find(linked) : null;
  if (puzzle === undefined) return;
  return inTurn(changing('page', { puzzleLink: null }), puzzle ? pose(puzzle) : notify({ id: 'page_bad_puzzle_link' }));
}

/**
 * The next step towards a puzzle: `undefined` until the engine has answered, and `null` if it has none to give.
 * @param {Player} player
 * @param {Ladder} ladder
 * @returns {Action | null | undefined}
 */
export function seek(player, { rungs, themes }) {
  if (player.unreviewed.length > 0) return review(player.unreviewed[0]);
  const mistake = dueMistake(player);
  if (mistake) {
    const puzzle = find({ ...mistake, kind: 'mistake' });
    if (puzzle === null) return changing('player', (player) => ({ mistakes: withoutMistake(player, mistake.game) }));
    return puzzle && pose(puzzle);
  }
  const { variant, theme: wanted } = player.puzzles;
  const theme = themes.find(({ theme }) => theme === wanted);
  const isDefence = wanted === 'defence' || (wanted !== 'win' && player.posed % DEFENCE_EVERY === DEFENCE_EVERY - 1);
  const [least, most] = theme?.grades ?? [GRADES[0], GRADES.length];
  const grade = Math.min(Math.max(rungOf(rungs, player).grade, least), most);
  const posed = engine.puzzle(variant, grade, theme ?? { kind: isDefence ? 'defence' : 'win' });
  return posed && pose(puzzleOf(variant, posed));
}

/** @type {(unreviewed: Unreviewed) => Action | undefined} takes its mistakes into the player's own */
function review(unreviewed) {
  const { game, side, level, given, isWhole } = unreviewed;
  const reviews = engine.review(game, { level, squares: false });
  if (reviews === undefined) return;
  const own = reviews?.[side];
  // A review may also offer a mistake that lies beyond the level.
  const all = own?.standard === 'mistakes' ? [...own.mistakes.map(({ ply }) => ply), ...own.more_mistakes] : [];
  const plies = all.filter((ply) => ply > given).slice(0, isWhole ? Infinity : MISTAKES_OF_A_GAME);
  const found = plies.toReversed().map((ply) => ({ game: cut(game, ply - 1), played: game.moves[ply - 1], level }));
  const isInVain = isWhole && found.length === 0;
  // Whoever asks for mistakes gets harder ones rather than none.
  const higher = HIGHER_LEVELS.filter((next) => isInVain && next > level).slice(0, 1);
  const take = changing('player', (player) => ({
    unreviewed: [...higher.map((level) => ({ ...unreviewed, level })), ...player.unreviewed.slice(1)],
    mistakes: withMistakes(player.mistakes, found),
  }));
  return isInVain && higher.length === 0 ? inTurn(take, notify({ id: 'page_no_mistakes' })) : take;
}

/**
 * @param {Puzzles} puzzles
 * @param {NonNullable<Puzzles['dialog']>} dialog
 * @param {Ladder} ladder
 * @returns {Dialog}
 */
export function choicesDialog({ puzzle }, dialog, { rungs, themes }) {
  const { grade, choice, isMoreOpen, copy } = dialog;
  /** @param {Partial<typeof dialog>} changes */
  const change = (changes) => changing('puzzles', ({ dialog }) => ({ dialog: dialog && { ...dialog, ...changes } }));
  /** @param {string} theme */
  const chooseTheme = (theme) => change({ choice: { ...choice, theme } });
  /** @param {number} grade */
  const gradeFace = (grade) => [stars(grade), h('span', { class: 'unseen' }, say('page_grade', { grade }))];
  /** @param {string} kind */
  const kindFace = (kind) => [icon(KINDS[kind].icon), say(KINDS[kind].words)];
  const names = themes.map(({ theme }) => theme);
  const more = () => [
    group(
      say('page_theme'),
      radioCards('theme', names, (theme) => [say(THEMES[theme])], choice.theme, chooseTheme),
      true,
    ),
    rulesGroup(choice.variant, (variant) => change({ choice: { ...choice, variant } })),
    ...(puzzle ? linkControls(say('page_puzzle_link'), puzzleLink(puzzle), copy, (copy) => change({ copy })) : []),
  ];
  return {
    title: say('page_puzzles'),
    content: [
      group(
        say('page_difficulty'),
        radioCards('grade', GRADES, gradeFace, grade, (grade) => change({ grade })),
        true,
      ),
      note(say('page_ladder_note')),
      group(say('page_kind'), radioCards('theme', Object.keys(KINDS), kindFace, choice.theme, chooseTheme), true),
      folded(say('page_more_of_puzzles'), isMoreOpen, (isMoreOpen) => change({ isMoreOpen }), more),
    ],
    actions: [mainButton('play', say('page_start'), isEngineThere() && choose(rungs, grade, choice))],
    close: changing('puzzles', { dialog: null }),
  };
}
