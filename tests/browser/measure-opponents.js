// Measures how often simulated children beat the board's opponents. docs/levels.md has the results.
// Usage: npm run measure-opponents -- PROGRAM [mercy|handicaps|growth|challenge]
import { spawn } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { positionOf, target, VARIANTS } from '../../src/web/page/game/notation.js';
import { afterGame, optionsOf, WEAKEST } from '../../src/web/page/state/opponents.js';
import { seeded } from '../page/support/random.js';

const engine = spawn(path.resolve(process.env.INIT_CWD ?? '.', process.argv[2]), {
  stdio: ['pipe', 'pipe', 'inherit'],
});
const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
const { pick } = seeded(1);

async function ask(commands, word) {
  engine.stdin.write(`${commands}\n`);
  for (;;) {
    const { value } = await lines.next();
    if (value.includes('error')) throw new Error(value);
    if (value.startsWith(word)) return value.slice(word.length + 1);
  }
}

/**
 * Returns the computer as a player. A player is a function that takes the engine's `state` reply, and returns a move.
 */
const computer = (opponent, leftOut = 0) => {
  const { level, mercy, variety } = optionsOf(opponent, leftOut);
  const options = Object.entries({ Skill_Level: level, Mercy: mercy, Variety: variety });
  const go = [...options.map(([name, value]) => `setoption name ${name} value ${value}`), 'go nodes 1000'].join('\n');
  return async () => (await ask(go, 'bestmove')).split(' ')[0];
};
const fixed = (strength, leftOut) => computer({ kind: 'fixed', strength }, leftOut);

/**
 * Returns a player that captures a piece matching the earliest possible filter in `wishes`, or else moves at random.
 */
const child =
  (...wishes) =>
  ({ sfen, moves }) => {
    const { pieces } = positionOf({ start: sfen, moves: [] });
    const takes = (isWanted) => moves.filter((move) => pieces.has(target(move)) && isWanted(pieces.get(target(move))));
    return pick(wishes.map(takes).find((choices) => choices.length > 0) ?? moves);
  };
const isLion = ({ animal }) => animal === 'lion';
const CHILDREN = { random: child(), 'takes the lion': child(isLion), 'takes anything': child(isLion, () => true) };

async function play(first, second, { setUp = 'position startpos', most = 1000 } = {}) {
  let state = JSON.parse(await ask(`${setUp}\nstate`, 'state'));
  let plies = 0;
  for (; !state.result && plies < most; plies++) {
    const move = await (state.turn === 'first' ? first : second)(state);
    state = JSON.parse(await ask(`move ${move}\nstate`, 'state'));
  }
  return { isWon: state.result === '1-0', plies, sfen: state.sfen };
}

async function series(count, ...seats) {
  const games = [];
  while (games.length < count) games.push(await play(...seats));
  return games;
}

const percent = (games) => `${Math.round((100 * games.filter(({ isWon }) => isWon).length) / games.length)}%`;
const median = (games) => games.map(({ plies }) => plies).sort((a, b) => a - b)[games.length >> 1];

const MEASURES = {
  async mercy() {
    for (const [name, player] of Object.entries(CHILDREN)) {
      const cells = [];
      for (const strength of [0, -1, -2, -3]) {
        const games = await series(400, player, fixed(strength));
        cells.push(`${percent(games)} in ${median(games)}`);
      }
      console.log(`${name}, at mercy 0 to 3, in a median of plies: ${cells.join(', ')}`);
    }
  },

  async handicaps() {
    const handicaps = ['', 'chick', 'giraffe', 'giraffe elephant', 'giraffe elephant chick'];
    for (const strength of [WEAKEST, 0, 2, 3, 5]) {
      for (const [name, player] of Object.entries(CHILDREN)) {
        const cells = [];
        for (const animals of handicaps) {
          const [setUp, leftOut] = animals ? [`handicap second ${animals}`, animals.split(' ').length] : [undefined, 0];
          cells.push(percent(await series(200, player, fixed(strength, leftOut), { setUp })));
        }
        console.log(`strength ${strength}, ${name}, with nothing, C, G, GE and GEC left out: ${cells.join(', ')}`);
      }
    }
  },

  async growth() {
    const players = { ...CHILDREN, 'level 3': fixed(3), 'level 6': fixed(6), 'level 10': fixed(10) };
    for (const [name, player] of Object.entries(players)) {
      const late = [];
      for (let career = 0; career < 10; career++) {
        let growth = { strength: WEAKEST, streak: 0 };
        for (let number = 1; number <= 45; number++) {
          const game = await play(player, computer({ kind: 'growing', strength: growth.strength }));
          growth = afterGame(growth, game.isWon);
          if (number > 15) late.push(game);
        }
      }
      console.log(`${name}: ${percent(late)} of games 16 to 45`);
    }
  },

  async challenge() {
    for (const [name, opener] of Object.entries({
      'level 20': fixed(20),
      challenge: computer({ kind: 'challenge', strength: 20 }),
    })) {
      const count = async (most) =>
        new Set((await series(100, opener, fixed(20), { most })).map(({ sfen }) => sfen)).size;
      console.log(`${name}: ${await count(1)} first moves, and ${await count(12)} positions at ply 12, in 100 games`);
    }
  },
};

for (const variant of VARIANTS) {
  console.log(variant);
  await ask(
    `position startpos\nsetoption name Variant value ${variant}\nsetoption name Seed value 1\nvalues`,
    'values',
  );
  for (const name of process.argv.length > 3 ? process.argv.slice(3) : Object.keys(MEASURES)) await MEASURES[name]();
}
engine.stdin.end();
