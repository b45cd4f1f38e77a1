// Records what each player has seen and achieved during a random visit (see `visits.js`), and checks the browser's
// storage against those records. It uses none of the page's code.
import assert from 'node:assert/strict';

/** Returns the moves that lead to a node of a study's tree. */
export const movesTo = (tree, node) => (node === 0 ? [] : [...movesTo(tree, tree[node].parent), tree[node].move]);

function mainMoves(tree, node = 0) {
  const next = tree.findIndex(({ parent }) => parent === node);
  return next < 0 ? [] : [tree[next].move, ...mainMoves(tree, next)];
}

/**
 * Returns a text for each thing in a game or a study that must not be lost: each line of moves, each comment, and the
 * result. The text of a longer line starts with the text of its beginning.
 */
function contentsOf({ game, tree, variant, start, result, tags, at, unsentComment }) {
  if (game) return game.moves.length > 0 ? [`play ${game.variant} ${game.start} ${game.moves.join(' ')}`] : [];
  const line = (moves) => `study ${variant} ${start} ${moves.join(' ')}`;
  return [
    ...tree.flatMap((_, node) => (node > 0 ? [line(movesTo(tree, node))] : [])),
    ...tree.flatMap(({ comment }, node) => (comment ? [`${line(movesTo(tree, node))} | ${comment}`] : [])),
    ...(unsentComment ? [`${line(movesTo(tree, at))} | ${unsentComment}`] : []),
    ...(result ? [`${line(mainMoves(tree))} = ${result} ${tags.Termination}`] : []),
  ];
}

/** Returns the values that only one player can have made: the id of a game or a study, and each typed comment. */
const fingerprintsOf = (state) =>
  contentsOf(state).length > 0 ? [state.id, ...(JSON.stringify(state).match(/note 0\.\d+/g) ?? [])] : [];

/** Returns the adaptive opponent's state after a game, as `docs/levels.md` defines it. */
function afterGame({ strength, streak }, isWon) {
  if (!isWon) return { strength: Math.max(strength - 1, -3), streak: 0 };
  return { strength: Math.min(strength + (streak >= 2 ? 2 : 1), 20), streak: streak + 1 };
}

/** Asserts that `player` has at least the progress of `earlier`. */
function assertKeepsProgress(player, earlier, where) {
  for (const [name, done] of Object.entries(earlier.lessons))
    assert.ok(player.lessons[name] >= done, `${where}: ${name}`);
  for (const count of ['posed', 'solved']) assert.ok(player[count] >= earlier[count], `${where}: ${count}`);
  // A learnt position is unlearnt only by missing it in a later question.
  const unlearnt = earlier.learnt.filter((key) => !player.learnt.includes(key));
  assert.ok(unlearnt.length <= Math.max(player.posed - earlier.posed, 0), `${where}: learnt`);
  for (const list of ['finished', 'seen', 'counted']) {
    assert.ok(
      earlier[list].every((id) => player[list].includes(id)),
      `${where}: ${list}`,
    );
  }
}

const playerIn = ({ shared, picture }) => shared[`${picture}.player`];

export class Ledger {
  /** How often each of the rarer events has been checked. */
  events = { endings: 0, laterEndings: 0, restores: 0, questions: 0, removals: 0, resultsPutAside: 0, learnt: 0 };
  /**
   * What is known about each player, by picture. `player` is the stored progress at the last check. `results` maps the
   * id of each game that has counted since `growth` was noted to whether it was won.
   */
  #accounts = new Map();
  #stateOf;

  /** `stateOf` returns an engine's reply to `state` for a game. */
  constructor(stateOf) {
    this.#stateOf = stateOf;
  }

  #accountOf(now) {
    const player = playerIn(now);
    const fresh = {
      player,
      growth: player.growth,
      results: new Map(),
      endings: new Set(),
      contents: new Set(),
      fingerprints: new Set(),
    };
    if (!this.#accounts.has(now.picture)) this.#accounts.set(now.picture, fresh);
    return this.#accounts.get(now.picture);
  }

  /** Returns what a backup of the current player must hold. `now` describes the tab and the storage. */
  copyOfAccount = (now) => structuredClone(this.#accountOf(now));

  /** Records that the current player of `before` has been removed. */
  remove(before) {
    this.events.removals++;
    this.#accounts.delete(before.picture);
  }

  /** Checks and records a restore. `saved` is the player in the file, and `backup` is the result of `copyOfAccount`. */
  restore(now, saved, backup, hasAsked) {
    this.events.restores++;
    this.events.questions += hasAsked;
    const player = playerIn(now);
    const isKnown = [player.id, ...player.joinedIds].some((id) => [saved.id, ...saved.joinedIds].includes(id));
    const wasHere = this.#accounts.get(now.picture)?.player.id === player.id;
    assert.ok(
      isKnown && (hasAsked || wasHere || now.picture === saved.picture),
      'the player is back under their picture',
    );
    const account = this.#accountOf(now);
    assertKeepsProgress(player, saved, 'the backup');
    assertKeepsProgress(player, account.player, 'the player who was here');
    for (const name of ['contents', 'fingerprints', 'endings']) backup[name].forEach((item) => account[name].add(item));
    Object.assign(account, { player, growth: player.growth, results: new Map() });
  }

  /** Records what the screen shows, and checks the storage of every player. */
  async check(now, where) {
    const { play, study } = now.own;
    const current = this.#accountOf(now);
    // An unchanged game from an opened file need not be stored, because the user still has the file.
    const shown = [play.match, ...(study.origin?.isChanged === false ? [] : [study])];
    shown.flatMap(contentsOf).forEach((text) => current.contents.add(text));
    for (const print of [play.match, study].flatMap(fingerprintsOf)) this.#assertOwn(print, current, where);
    if (study.formerEnd) this.events.resultsPutAside++;
    await this.#checkCounting(current, play.match, playerIn(now), where);

    const stored = Object.entries(now.shared);
    for (const [picture, account] of this.#accounts) {
      const player = now.shared[`${picture}.player`];
      if (account === current) assertKeepsProgress(player, account.player, where);
      else assert.deepEqual(player, account.player, `${where}: another player's progress`);
      this.events.learnt += Math.max(player.learnt.length - account.player.learnt.length, 0);
      account.player = player;
      const states = stored.flatMap(([name, { state }]) => (state && name.startsWith(`${picture}.`) ? [state] : []));
      const kept = states.flatMap(contentsOf);
      const lost = [...account.contents].filter((text) => !kept.some((known) => known.startsWith(text)));
      assert.deepEqual(lost, [], `${where}: lost by ${picture}`);
      for (const print of states.flatMap(fingerprintsOf)) this.#assertOwn(print, account, where);
    }
    const strays = stored.filter(
      ([name]) => name.endsWith('.unread') || !(name === 'device' || this.#accounts.has(name.split('.')[0])),
    );
    assert.deepEqual(strays, [], where);
  }

  /** Asserts that a game, study or comment is new or already belongs to `account`, and records it there. */
  #assertOwn(fingerprint, account, where) {
    const owners = [...this.#accounts.values()].filter(({ fingerprints }) => fingerprints.has(fingerprint));
    assert.ok(owners.length === 0 || owners.includes(account), `${where}: ${fingerprint} belongs to another player`);
    account.fingerprints.add(fingerprint);
  }

  /** Asserts that the adaptive opponent has counted each game once, with the game's best result. */
  async #checkCounting(account, { id, game, side, opponent, given, hasCounted }, player, where) {
    const ending = `${id} ${game.moves}`;
    const counts = hasCounted && opponent.kind === 'growing' && game.start === 'startpos' && given === 0;
    if (counts && !account.endings.has(ending)) {
      const hasEndedBefore = [...account.endings].some((other) => other.startsWith(`${id} `));
      const isWon = (await this.#stateOf(game)).result === (side === 'first' ? '1-0' : '0-1');
      account.endings.add(ending);
      this.events[hasEndedBefore ? 'laterEndings' : 'endings']++;
      // The ledger has no result for a game that first ended before a restore, so it starts counting afresh.
      if (hasEndedBefore && !account.results.has(id))
        Object.assign(account, { growth: player.growth, results: new Map() });
      else account.results.set(id, account.results.get(id) || isWon);
    }
    assert.deepEqual(
      player.growth,
      [...account.results.values()].reduce(afterGame, account.growth),
      `${where}: the opponent`,
    );
  }
}
