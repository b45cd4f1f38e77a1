// The state of the Play view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as play from '../../src/web/page/actions/play.js';
import { afterGame } from '../../src/web/page/state/opponents.js';
import { coachLevel, INITIAL_PLAY, supersedesMatch } from '../../src/web/page/state/play.js';
import { newPlayer } from '../../src/web/page/state/player.js';
import { seeded } from './support/random.js';
import { act, gameOf, newWorld } from './support/world.js';

const { attempt, begin, beginBySetup, commit, count, playAgain, undo } = play;
const SETUP = newPlayer('sun').setup;
const PEOPLE = { kind: 'people', strength: 0 };
const WIN = ['2c2b', '3a3b', '2b2a+'];

/** Returns a world with a game of these moves. By default a person moves first, against the adaptive opponent. */
const worldWith = (moves, fields = {}) =>
  newWorld({ play: { match: { ...INITIAL_PLAY.match, game: gameOf(...moves), ...fields } } });
const movesIn = (world) => world.play.match.game.moves;

test("undo goes back to a person's last turn", () => {
  assert.deepEqual(movesIn(act(worldWith(['2c2b', '1a2b']), undo)), []);
  assert.deepEqual(movesIn(act(worldWith(['2c2b', '1a2b', '1d1c']), undo)), ['2c2b', '1a2b']);
  assert.deepEqual(movesIn(act(worldWith(['2c2b', '1a2b'], { opponent: PEOPLE }), undo)), ['2c2b']);
});

test('with the coach on, a move waits for its judgement, and is played if the person repeats it', () => {
  assert.deepEqual(movesIn(act(newWorld(), attempt('2c2b'))), ['2c2b']);
  const judged = act(worldWith(['2c2b', '1a2b']), play.switchCoach, attempt('1d1c'));
  assert.deepEqual([movesIn(judged).length, judged.play.trial], [2, { move: '1d1c', beat: 0, step: 'judging' }]);
  const takenBack = act(judged, play.changeTrial({ step: 'taken back' }));
  assert.equal(act(takenBack, attempt('2d3c')).play.trial.move, '2d3c');
  assert.deepEqual(movesIn(act(takenBack, attempt('1d1c'))), ['2c2b', '1a2b', '1d1c']);
  const undone = act(takenBack, undo);
  assert.deepEqual([movesIn(undone).length, undone.play.trial], [2, null]);
});

test("a replaced game can be brought back until a person moves, but the computer's move does not count", () => {
  const replaced = act(worldWith(WIN, { side: 'second' }), playAgain, commit('1d1c'), playAgain, commit('1d1c'));
  assert.deepEqual(movesIn(act(replaced, play.restore(replaced.play.replaced))), WIN);
  assert.equal(act(replaced, commit('3a3b')).play.replaced, null);
  assert.equal(act(newWorld(), playAgain).play.replaced, null);
});

test('a win strengthens the adaptive opponent for the next game, and queues the game for review', () => {
  const won = act(worldWith(WIN), count(true));
  assert.deepEqual([won.player.growth, won.play.hasRisen], [{ strength: -2, streak: 1 }, true]);
  assert.deepEqual(won.player.unreviewed, [
    { game: gameOf(...WIN), side: 'first', level: 0, given: 0, isWhole: false },
  ]);
  const { opponent, hasCounted } = act(won, playAgain).play.match;
  assert.deepEqual([opponent.strength, hasCounted], [-2, false]);
});

test('a game that two tabs play to the same end counts once', () => {
  const { player } = act(worldWith(WIN), count(true));
  const otherTab = act({ ...worldWith(WIN), player }, count(true));
  assert.deepEqual([otherTab.player, otherTab.play.match.hasCounted], [player, true]);
});

test('only a whole game against the adaptive opponent changes its strength', () => {
  const handicap = { ...gameOf(), start: 'gle/3/1C1/ELG w - 1' };
  for (const fields of [{ opponent: { kind: 'fixed', strength: 3 } }, { given: 2 }, { game: handicap }]) {
    const { player } = act(worldWith(WIN, fields), count(true));
    assert.deepEqual([player.growth.strength, player.unreviewed.length], [-3, 1], JSON.stringify(fields));
  }
  assert.deepEqual(act(worldWith(WIN, { opponent: PEOPLE }), count(true)).player, newPlayer('sun'));
});

test('a player queues the latest 10 games for review', () => {
  const oneGame = [begin({ ...INITIAL_PLAY.match, game: gameOf(...WIN) }), count(false)];
  const { player } = act(newWorld(), ...Array(11).fill(oneGame).flat());
  assert.deepEqual([player.finished.length, player.unreviewed.length], [11, 10]);
});

/** Returns the actions that show the game with this id, and end it with these moves. */
const ending = (id, isWon, ...moves) => [
  play.restore({ ...INITIAL_PLAY.match, id, game: gameOf(...moves) }),
  count(isWon),
];
const atStrength5 = () => newWorld({ player: { growth: { strength: 5, streak: 0 } } });

test('a win after a loss and Undo replaces the loss, and both endings are searched for mistakes', () => {
  const lost = act(atStrength5(), ...ending(9, false, '1d1c', '2b2c', '1c1b', '2c2d+'));
  const won = act(lost, undo, commit('2d2c'), count(true));
  assert.deepEqual([lost.player.growth.strength, won.player.growth.strength], [4, 6]);
  assert.deepEqual([won.play.hasRisen, won.player.unreviewed.length], [true, 2]);
});

test('a game counts once, with its best result, in whatever order its versions and other games end', () => {
  for (let seed = 1; seed <= 200; seed++) {
    const { next, pick } = seeded(seed);
    let world = atStrength5();
    const best = new Map();
    for (let step = 0; step < 12; step++) {
      const [id, isWon] = [pick([1, 2, 3, 4, 5]), next() < 0.4];
      world = act(world, ...ending(id, isWon, ...Array(step + 1).fill('2c2b')));
      best.set(id, best.get(id) || isWon);
      assert.deepEqual(
        world.player.growth,
        [...best.values()].reduce(afterGame, atStrength5().player.growth),
        `seed ${seed}`,
      );
    }
  }
});

test('a game that release 0.1.0 has counted does not count again in another version', () => {
  const counted = { savedAt: 1, state: { ...INITIAL_PLAY.match, id: 9, game: gameOf(...WIN), hasCounted: true } };
  const { player } = act({ ...atStrength5(), saved: { games: [counted] } }, ...ending(9, true, '1d1c'));
  assert.deepEqual([player.growth.strength, player.unreviewed.length], [5, 1]);
});

test('two tabs that start from the same empty board play two games', () => {
  const [one, other] = ['2c2b', '1d1c'].map((move) => act(newWorld(), commit(move)).play.match.id);
  assert.notEqual(one, other);
  const world = act(newWorld(), commit('2c2b'));
  assert.equal(act(world, undo, commit('1d1c')).play.match.id, world.play.match.id);
});

test("between two people the coach uses the player's own level, and not the last opponent's", () => {
  const { player } = atStrength5();
  assert.equal(coachLevel({ opponent: { kind: 'people', strength: 20 } }, player), 5);
  assert.equal(coachLevel({ opponent: { kind: 'fixed', strength: 20 } }, player), 20);
});

test("a new game follows the choices, which are remembered, and counts only the computer's handicap", () => {
  const setup = { ...SETUP, variant: 'dobutsu', opponent: { kind: 'fixed', strength: 7 }, handicap: ['chick'] };
  const start = 'gle/3/1C1/ELG w - 1';
  const world = act(newWorld(), play.openSetup, beginBySetup(setup, start));
  const { game, opponent, leftOut } = world.play.match;
  assert.deepEqual([game, opponent, leftOut], [{ variant: 'dobutsu', start, moves: [] }, setup.opponent, 1]);
  assert.equal(world.play.dialog, null);
  assert.deepEqual(act(world, play.openSetup).play.dialog, { setup, isMoreOpen: true, isEarlierOpen: false });
  assert.equal(act(world, beginBySetup({ ...setup, givesHandicap: true }, start)).play.match.leftOut, 0);
});

test('in the challenge the person moves second, with no handicap, against level 20', () => {
  const setup = { ...SETUP, opponent: { kind: 'challenge', strength: 0 }, handicap: ['chick'] };
  const world = act(newWorld(), beginBySetup(setup, 'startpos'));
  const { side, opponent, leftOut } = world.play.match;
  assert.deepEqual([side, opponent.strength, leftOut], ['second', 20, 0]);

  const { view, play: fromStudy } = act({ ...world, view: 'study' }, play.playFrom(gameOf('2c2b'), 'second'));
  assert.deepEqual(
    [view, fromStudy.match.given, fromStudy.match.opponent],
    ['play', 1, { kind: 'fixed', strength: 20 }],
  );
});

test('a review can be stepped through and left', () => {
  const world = act(worldWith(WIN), play.showReview(1, 'attempt', '2a1b'), play.advanceReview);
  assert.deepEqual(world.play.review, { page: 1, step: 'attempt', move: '2a1b', beat: 1 });
  assert.deepEqual(act(world, play.resume).play, worldWith(WIN).play);
});

test('a saved game may be overwritten only by its continuation against the same opponent', () => {
  const saved = worldWith(['2c2b', '1a2b']).play.match;
  const longer = ['2c2b', '1a2b', '1d1c'];
  assert.ok(
    supersedesMatch(worldWith(longer).play.match, saved) &&
      supersedesMatch(saved, worldWith([], { side: 'second' }).play.match),
  );
  for (const world of [
    worldWith(['2c2b']),
    worldWith(longer, { side: 'second' }),
    worldWith(longer, { opponent: { kind: 'fixed', strength: -3 } }),
    worldWith(longer, { opponent: { kind: 'growing', strength: 0 } }),
  ]) {
    assert.equal(supersedesMatch(world.play.match, saved), false);
  }
});
