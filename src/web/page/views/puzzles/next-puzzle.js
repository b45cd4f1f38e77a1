// Chooses the next puzzle: the puzzle of an opened link, one of the player's own mistakes, or a new puzzle from the
// engine.

/** @import { PuzzleAnswer, Rung, Theme } from '../../engine/commands.js' */
/** @import { LinkedPuzzle } from '../../game/link.js' */
/** @import { Variant } from '../../game/notation.js' */
/** @import { Player, Unreviewed } from '../../state/player.js' */
/** @import { Puzzle } from '../../state/puzzles.js' */
/** @import { Action } from '../../state/world.js' */
import { collectMistakes, pose, repeat } from '../../actions/puzzles.js';
import { engineStatus } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { readPuzzleLink } from '../../game/link.js';
import { newGame, PERFECT } from '../../game/notation.js';
import { dueMistake, withoutMistake } from '../../state/mistakes.js';
import { GRADES, puzzleKey, rungOf } from '../../state/puzzles.js';
import { update, sequence, notify } from '../../state/world.js';

/** @typedef {{ rungs: Rung[], themes: Theme[] }} Ladder */

/** If the player has chosen mixed puzzles, one puzzle in this many asks for a defence. The others ask for a win. */
const DEFENCE_EVERY = 3;
/**
 * A new engine does not know which puzzles the player has seen. If it returns such a puzzle, it is asked again, up to
 * this many times. After that the puzzle is repeated, because the chosen theme may have few puzzles.
 */
const MAX_ROUNDS = 50;

/** @type {(variant: Variant, posed: PuzzleAnswer) => Omit<Puzzle, 'id'>} */
const puzzleOf = (variant, { sfen, solution, kind, grade }) => ({
  kind,
  game: newGame(variant, sfen),
  solution,
  grade,
  played: null,
  level: PERFECT,
});

/**
 * Returns the complete puzzle, with its solution, for a link or a stored mistake. Returns `undefined` while the
 * engine's answer is pending, and `null` if the position is not a valid puzzle.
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
  return sequence(update('page', { puzzleLink: null }), puzzle ? pose(puzzle) : notify({ id: 'page_bad_puzzle_link' }));
}

/**
 * Returns the next step towards showing a puzzle. If a finished game has not been searched for mistakes yet, the step
 * is to collect them. Otherwise it is to show the puzzle. Returns `undefined` while the engine's answer is pending, and
 * `null` if the engine found no puzzle.
 * @param {Player} player
 * @param {Ladder} ladder
 * @returns {Action | null | undefined}
 */
export function nextPuzzleAction(player, { rungs, themes }) {
  if (player.unreviewed.length > 0) return review(player.unreviewed[0]);
  const mistake = dueMistake(player);
  if (mistake) {
    const puzzle = find({ ...mistake, kind: 'mistake' });
    if (puzzle === null) return update('player', (player) => ({ mistakes: withoutMistake(player, mistake.game) }));
    return puzzle && repeat(puzzle);
  }
  const { variant } = player.setup;
  // A defence needs the table, so mixed puzzles are all wins until the table is built.
  const turn = engineStatus.table.status === 'building' ? 0 : player.posed;
  const { grade, wish } = requestFor(player.puzzles.theme, rungOf(rungs, player).grade, turn, themes);
  for (let round = 1; ; round++) {
    const posed = engine.puzzle(variant, grade, wish, round);
    if (!posed) return posed;
    const puzzle = puzzleOf(variant, posed);
    if (round === MAX_ROUNDS || !player.seen.includes(puzzleKey(puzzle))) return pose(puzzle);
  }
}

/**
 * Returns the grade, the kind and the theme to ask the engine for.
 * @param {string} wanted the name of a theme, `win`, `defence` or `mixed`
 * @param {number} grade the wanted grade. If the theme has no such puzzles, its nearest grade is returned.
 * @param {number} turn the number of the puzzle, which decides the kind of a mixed puzzle
 * @param {Theme[]} themes
 */
export function requestFor(wanted, grade, turn, themes) {
  const theme = themes.find(({ theme }) => theme === wanted);
  const isDefence = wanted === 'defence' || (wanted !== 'win' && turn % DEFENCE_EVERY === DEFENCE_EVERY - 1);
  const [min, max] = theme?.grades ?? [GRADES[0], GRADES.length];
  return { grade: Math.min(Math.max(grade, min), max), wish: theme ?? { kind: isDefence ? 'defence' : 'win' } };
}

/**
 * Asks the engine to review a game, and returns the action that adds the game's mistakes to the player's list. Returns
 * `undefined` while the engine's answer is pending.
 * @type {(unreviewed: Unreviewed) => Action | undefined}
 */
export function review(unreviewed) {
  const { game, side, level } = unreviewed;
  const reviews = engine.review(game, { level, squares: false });
  return reviews === undefined ? undefined : collectMistakes(unreviewed, reviews?.[side].practice ?? []);
}
