// The view Puzzles: wins to find, harder after successes and easier after failures.

/** @import { Puzzle } from '../state/puzzles.js' */
/** @import { Side } from '../game/notation.js' */
import { arrange, draw } from '../ui/board.js';
import { button, group, openDialog, radioCards, rulesGroup } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import * as engine from '../engine/commands.js';
import * as ladder from '../state/puzzles.js';
import { askMove, hinter } from './turn.js';
import { cut, extend, other, readSfen } from '../game/notation.js';
import { icon, stars } from '../ui/pictures.js';
import { enter, pause } from '../engine/answers.js';
import { settings } from '../state/settings.js';
import { BEAT_MS, celebrate, playOut, pointAt, refute, show, whyItEnded } from './showing.js';
import { offer, tell } from '../ui/stage.js';
import { say } from '../ui/words.js';

const pupil = () => ({ level: engine.PERFECT, squares: settings.value.coordinates });

export function openPuzzles() {
  enter(async () => {
    const puzzle = (await ladder.keptPuzzle()) ?? (await fetchPuzzle().catch(engine.refused(() => undefined)));
    if (puzzle) await pose(puzzle);
    else tell(say('page_no_table'), 'bad');
  });
}

/** On a first start this waits for the table. */
async function fetchPuzzle() {
  const { variant } = settings.value;
  seatPlayers('first');
  draw({ turn: 'first', pieces: new Map() });
  tell(say('page_seeking_puzzle'), 'plain', icon('puzzle'));
  offerTools(undefined, false);
  const { sfen, solution } = await engine.puzzle(variant, ladder.grade());
  const puzzle = { variant, start: sfen, moves: [], solution, isSpoilt: false };
  ladder.keep(puzzle);
  return puzzle;
}

function nextPuzzle() {
  ladder.keep(null);
  openPuzzles();
}

/** @param {Side} solver */
function seatPlayers(solver) {
  const [solved, grade] = [ladder.solved(), ladder.grade()];
  const own = { picture: [icon('person'), html('b', {}, `✓ ${solved}`)], name: say('page_solved_count', { solved }) };
  const rival = { picture: [icon('puzzle'), stars(grade)], name: say('page_grade', { grade }) };
  const [first, second] = solver === 'first' ? [own, rival] : [rival, own];
  arrange(solver, { first, second }, settings.value);
}

/**
 * @param {Puzzle | undefined} puzzle
 * @param {(() => void) | false} hint
 */
function offerTools(puzzle, hint, isOver = false) {
  offer(
    { icon: 'star', label: say('page_difficulty'), act: chooseDifficulty },
    { icon: 'hint', label: say('page_hint'), act: hint },
    { icon: 'eye', label: say('page_solution'), act: puzzle ? () => enter(() => reveal(puzzle)) : false },
    { icon: 'next', label: say(isOver ? 'page_next' : 'page_skip'), act: nextPuzzle, isMain: isOver },
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {string} remark on the last attempt
 */
async function pose(puzzle, remark = '', slide = false) {
  const solver = readSfen(puzzle.start).turn;
  seatPlayers(solver);
  const state = await show(puzzle, { slide });
  if (state.turn !== solver) return defend(puzzle);
  const moves = Math.ceil((puzzle.solution.length - puzzle.moves.length) / 2);
  const task = say(moves === 1 ? 'page_win_in_one' : 'page_win_in_many', { moves });
  tell(`${remark} ${task}`.trim(), 'plain', html('b', { class: 'goal' }, icon('crown'), String(moves)));
  offerTools(puzzle, hinter(puzzle, state, pupil(), ladder.spoil));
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
    return defend(ladder.advance(puzzle, move));
  }
  const stillWins = (judgement.game_value ?? 0) > 0;
  if (!stillWins) {
    ladder.spoil();
    pointAt(move, other(state.turn), 'loss');
  }
  tell(judgement.puzzle_text, stillWins ? 'hint' : 'bad');
  await refute(puzzle, judgement);
  await pose(puzzle, judgement.puzzle_text);
}

/** @param {Puzzle} puzzle */
async function defend(puzzle) {
  await pause(BEAT_MS);
  await pose(ladder.advance(puzzle, puzzle.solution[puzzle.moves.length]), '', true);
}

/**
 * @param {Puzzle} puzzle
 * @param {engine.State} state
 */
function succeed(puzzle, state) {
  ladder.countSuccess();
  seatPlayers(other(state.turn));
  tell(`${say('page_solved')} ${whyItEnded(state, other(state.turn))}`, 'good');
  offerTools(puzzle, false, true);
  celebrate();
}

/** @param {Puzzle} puzzle */
async function reveal(puzzle) {
  const start = cut(puzzle, 0);
  ladder.spoil();
  ladder.keep(null);
  offerTools(puzzle, false, true);
  tell(say('page_watch_solution'), 'hint', icon('eye'));
  pointAt(puzzle.solution[0], (await show(start)).turn);
  await playOut(start, puzzle.solution);
}

function chooseDifficulty() {
  let [chosen, { variant }] = [ladder.grade(), settings.value];
  /** @param {number} grade */
  const face = (grade) => [stars(grade), html('span', { class: 'unseen' }, say('page_grade', { grade }))];
  const grades = group(say('page_difficulty'), ...radioCards(ladder.GRADES, face, chosen, (grade) => (chosen = grade)));
  grades.classList.add('thirds');
  const begin = () => {
    dialog.close();
    settings.update({ variant });
    ladder.setGrade(chosen);
    nextPuzzle();
  };
  const content = [
    grades,
    html('p', { class: 'note' }, say('page_ladder_note')),
    rulesGroup(variant, (rules) => (variant = rules)),
  ];
  const dialog = openDialog(say('page_puzzles'), content, button('play', say('page_start'), begin, true));
}
