// The view Puzzles: wins to find, harder after successes and easier after failures.

/** @import { Game } from './notation.js' */
import { arrange } from './board.js';
import { button, group, openDialog, radioCards, rulesGroup } from './dialog.js';
import { html } from './dom.js';
import * as engine from './engine.js';
import { askMove, hinter } from './moving.js';
import { areMoves, cut, extend, isGame, other, readSfen } from './notation.js';
import { icon, stars } from './pictures.js';
import { enter, pause } from './scene.js';
import { settings } from './settings.js';
import { BEAT_MS, celebrate, playOut, pointAt, refute, show, whyItEnded } from './showing.js';
import { offer, tell } from './stage.js';
import { isCount, Stored } from './store.js';
import { say } from './words.js';

/** @typedef {Game & { solution: string[], isSpoilt: boolean }} Puzzle it is spoilt by a wrong move, or by seeing the answer */
/** @typedef {{ rung: number, solved: number, puzzle: Puzzle | null }} Progress */

const GRADES = [1, 2, 3, 4, 5];
/** So many successes in a row lead to the next grade. */
const RUNGS_PER_GRADE = 3;
const TOP_RUNG = GRADES.length * RUNGS_PER_GRADE - 1;
const FALL = 2;

/** @type {Stored<Progress>} */
const progress = new Stored(
  'puzzles',
  /** @type {Progress} */ ({ rung: 0, solved: 0, puzzle: null }),
  ({ rung, solved, puzzle }) =>
    isCount(rung, TOP_RUNG) &&
    isCount(solved) &&
    (puzzle === null ||
      (isGame(puzzle) &&
        puzzle.start !== 'startpos' &&
        areMoves(puzzle.solution) &&
        puzzle.moves.length < puzzle.solution.length &&
        puzzle.moves.every((/** @type {string} */ move, /** @type {number} */ ply) => move === puzzle.solution[ply]))),
);

const grade = () => GRADES[Math.floor(progress.value.rung / RUNGS_PER_GRADE)];
const pupil = () => ({ level: engine.PERFECT, squares: settings.value.coordinates });

export function openPuzzles() {
  enter(async () => {
    progress.reread();
    const kept = progress.value.puzzle;
    if (kept) await engine.state(cut(kept, 0, ...kept.solution)).catch(engine.refused(() => progress.discard()));
    const puzzle = progress.value.puzzle ?? (await fetchPuzzle().catch(engine.refused(() => undefined)));
    if (puzzle) await pose(puzzle);
    else tell(say('page_no_table'), 'bad');
  });
}

async function fetchPuzzle() {
  const { variant } = settings.value;
  tell(say('page_seeking_puzzle'), 'plain', icon('puzzle'));
  const { sfen, solution } = await engine.puzzle(variant, grade());
  const puzzle = { variant, start: sfen, moves: [], solution, isSpoilt: false };
  progress.update({ puzzle });
  return puzzle;
}

function nextPuzzle() {
  progress.reread();
  progress.update({ puzzle: null });
  openPuzzles();
}

/** @param {Puzzle} puzzle */
function seatPlayers(puzzle) {
  const [solver, { solved }] = [readSfen(puzzle.start).turn, progress.value];
  const own = { picture: [icon('person'), html('b', {}, `✓ ${solved}`)], name: say('page_solved_count', { solved }) };
  const rival = { picture: [icon('puzzle'), stars(grade())], name: say('page_grade', { grade: grade() }) };
  const [first, second] = solver === 'first' ? [own, rival] : [rival, own];
  arrange(solver, { first, second }, settings.value);
}

/**
 * @param {Puzzle} puzzle
 * @param {(() => void) | false} hint
 */
function offerTools(puzzle, hint, isOver = false) {
  offer(
    { icon: 'star', label: say('page_difficulty'), act: chooseDifficulty },
    { icon: 'hint', label: say('page_hint'), act: hint },
    { icon: 'eye', label: say('page_solution'), act: () => enter(() => reveal(puzzle)) },
    { icon: 'next', label: say(isOver ? 'page_next' : 'page_skip'), act: nextPuzzle, isMain: isOver },
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {string} remark on the last attempt
 */
async function pose(puzzle, remark = '', slide = false) {
  seatPlayers(puzzle);
  const state = await show(puzzle, { slide });
  if (state.turn !== readSfen(puzzle.start).turn) return defend(puzzle);
  const moves = Math.ceil((puzzle.solution.length - puzzle.moves.length) / 2);
  const task = say(moves === 1 ? 'page_win_in_one' : 'page_win_in_many', { moves });
  tell(`${remark} ${task}`.trim(), 'plain', html('b', { class: 'goal' }, icon('crown'), String(moves)));
  offerTools(puzzle, hinter(puzzle, state, pupil(), spoil));
  const move = await askMove(puzzle, state);
  enter(() => answer(puzzle, move));
}

/**
 * @param {Puzzle} puzzle
 * @param {string} move
 */
async function answer(puzzle, move) {
  offerTools(puzzle, false);
  const state = await show(extend(puzzle, move), { slide: true });
  if (engine.winnerOf(state) === other(state.turn)) return succeed(puzzle, state);
  const judgement = await engine.judge(puzzle, move, pupil());
  if (judgement.verdict === 'best') {
    tell(judgement.puzzle_text, 'good');
    return defend(advance(puzzle, move));
  }
  const stillWins = (judgement.game_value ?? 0) > 0;
  if (!stillWins) spoil();
  tell(judgement.puzzle_text, stillWins ? 'hint' : 'bad');
  await refute(puzzle, judgement);
  await pose(puzzle, judgement.puzzle_text);
}

/** @param {Puzzle} puzzle */
async function defend(puzzle) {
  await pause(BEAT_MS);
  await pose(advance(puzzle, puzzle.solution[puzzle.moves.length]), '', true);
}

/**
 * @param {Puzzle} puzzle
 * @param {string} move
 */
function advance(puzzle, move) {
  const advanced = { ...(progress.value.puzzle ?? puzzle), moves: [...puzzle.moves, move] };
  progress.update({ puzzle: advanced });
  return advanced;
}

/** A puzzle costs a fall only once. */
function spoil() {
  const { puzzle, rung } = progress.value;
  if (puzzle && !puzzle.isSpoilt)
    progress.update({ puzzle: { ...puzzle, isSpoilt: true }, rung: Math.max(rung - FALL, 0) });
}

/**
 * @param {Puzzle} puzzle
 * @param {engine.State} state
 */
function succeed(puzzle, state) {
  const isSpoilt = progress.value.puzzle?.isSpoilt;
  progress.reread();
  const { rung, solved } = progress.value;
  progress.update({ puzzle: null, solved: solved + 1, rung: isSpoilt ? rung : Math.min(rung + 1, TOP_RUNG) });
  seatPlayers(puzzle);
  tell(`${say('page_solved')} ${whyItEnded(state)}`, 'good');
  offerTools(puzzle, false, true);
  celebrate();
}

/** @param {Puzzle} puzzle */
async function reveal(puzzle) {
  const start = cut(puzzle, 0);
  spoil();
  progress.update({ puzzle: null });
  offerTools(puzzle, false, true);
  tell(say('page_watch_solution'), 'hint', icon('eye'));
  pointAt(puzzle.solution[0], (await show(start)).turn);
  await playOut(start, puzzle.solution);
}

function chooseDifficulty() {
  let [chosen, { variant }] = [grade(), settings.value];
  /** @param {number} grade */
  const face = (grade) => [stars(grade), html('span', { class: 'unseen' }, say('page_grade', { grade }))];
  const grades = group(say('page_difficulty'), ...radioCards(GRADES, face, chosen, (grade) => (chosen = grade)));
  grades.classList.add('thirds');
  const begin = () => {
    dialog.close();
    settings.update({ variant });
    if (chosen !== grade()) progress.update({ rung: GRADES.indexOf(chosen) * RUNGS_PER_GRADE });
    nextPuzzle();
  };
  const content = [
    grades,
    html('p', { class: 'note' }, say('page_ladder_note')),
    rulesGroup(variant, (rules) => (variant = rules)),
  ];
  const dialog = openDialog(say('page_puzzles'), content, button('play', say('page_start'), begin, true));
}
