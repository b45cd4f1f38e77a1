// Chooses the next puzzle: the puzzle of an opened link, one of the player's own mistakes, or a new puzzle from the
// engine.

/** @import { PuzzleAnswer, Rung, Theme } from '../../engine/commands.js' */
/** @import { LinkedPuzzle } from '../../game/link.js' */
/** @import { Variant } from '../../game/notation.js' */
/** @import { Player, Unreviewed } from '../../state/player.js' */
/** @import { Puzzle } from '../../state/puzzles.js' */
/** @import { Action } from '../../state/world.js' */
import { pose } from '../../actions/puzzles.js';
import * as engine from '../../engine/commands.js';
import { readPuzzleLink } from '../../game/link.js';
import { cut, newGame, PERFECT } from '../../game/notation.js';
import { dueMistake, withMistakes, withoutMistake } from '../../state/mistakes.js';
import { GRADES, rungOf } from '../../state/puzzles.js';
import { update, sequence, notify } from '../../state/world.js';

/** @typedef {{ rungs: Rung[], themes: Theme[] }} Ladder */

/** If the player has chosen mixed puzzles, one puzzle in this many asks for a defence. The others ask for a win. */
const DEFENCE_EVERY = 3;
const MAX_MISTAKES_PER_GAME = 3;
/** If the user asks for a game's mistakes and the coach finds none, it tries these stricter levels one by one. */
const HIGHER_LEVELS = [3, 6, 10, PERFECT];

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
  if (player.unreviewed.length > 0) return collectMistakes(player.unreviewed[0]);
  const mistake = dueMistake(player);
  if (mistake) {
    const puzzle = find({ ...mistake, kind: 'mistake' });
    if (puzzle === null) return update('player', (player) => ({ mistakes: withoutMistake(player, mistake.game) }));
    return puzzle && pose(puzzle);
  }
  const { variant, theme: wanted } = player.puzzles;
  const theme = themes.find(({ theme }) => theme === wanted);
  const isDefence = wanted === 'defence' || (wanted !== 'win' && player.posed % DEFENCE_EVERY === DEFENCE_EVERY - 1);
  const [min, max] = theme?.grades ?? [GRADES[0], GRADES.length];
  const grade = Math.min(Math.max(rungOf(rungs, player).grade, min), max);
  const posed = engine.puzzle(variant, grade, theme ?? { kind: isDefence ? 'defence' : 'win' });
  return posed && pose(puzzleOf(variant, posed));
}

/**
 * Asks the engine to review a game, and returns the action that adds the game's mistakes to the player's list. Returns
 * `undefined` while the engine's answer is pending.
 * @type {(unreviewed: Unreviewed) => Action | undefined}
 */
function collectMistakes(unreviewed) {
  const { game, side, level, given, isWhole } = unreviewed;
  const reviews = engine.review(game, { level, squares: false });
  if (reviews === undefined) return;
  const own = reviews?.[side];
  // If the player made no mistake that counts at this level, the review may list a subtler mistake instead. Such a
  // mistake is not turned into a puzzle.
  const all = own?.standard === 'mistakes' ? [...own.mistakes.map(({ ply }) => ply), ...own.more_mistakes] : [];
  const plies = all.filter((ply) => ply > given).slice(0, isWhole ? Infinity : MAX_MISTAKES_PER_GAME);
  const found = plies.toReversed().map((ply) => ({ game: cut(game, ply - 1), played: game.moves[ply - 1], level }));
  const foundNothing = isWhole && found.length === 0;
  // If the user asked for this game's mistakes and there are none at this level, the game is reviewed again at a higher
  // level.
  const higher = HIGHER_LEVELS.filter((next) => foundNothing && next > level).slice(0, 1);
  const storeMistakes = update('player', (player) => ({
    unreviewed: [...higher.map((level) => ({ ...unreviewed, level })), ...player.unreviewed.slice(1)],
    mistakes: withMistakes(player.mistakes, found),
  }));
  return foundNothing && higher.length === 0
    ? sequence(storeMistakes, notify({ id: 'page_no_mistakes' }))
    : storeMistakes;
}
