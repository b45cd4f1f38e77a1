// What the two random visitors share: `wander.spec.js`, which uses a browser, and `wander-views.js`, which does not.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** The texts that a visitor pastes into Study: a game with variations, a file of games, and two faulty records. */
export const TEXTS = [
  '[White "Ala"]\n[Termination "time forfeit"]\n1. Cxb3 {chciwie} (1. Gc2 Ga3) Exb3 (1... Lxb3) 0-1',
  '1d1c 3a3b\n\n[Event "x"]\n1. Cxb3 Lxa1 *\n\n[Event "y"]\n1. Gc2 *',
  '2c2b 1a2b 2d3c',
  'no game',
];

/** Starts a separate engine, which computes the expected positions without using any of the page's code. */
export function startJudge(program) {
  const child = spawn(program, [], { stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const stateOf = async ({ variant, start, moves }) => {
    const position = `position ${start === 'startpos' ? start : `sfen ${start}`} moves ${moves.join(' ')}`;
    child.stdin.write(`position startpos\nsetoption name USI_Variant value ${variant}\n${position}\nstate\n`);
    return JSON.parse((await lines.next()).value.slice('state '.length));
  };
  const stages = async () => {
    child.stdin.write('lessons\n');
    return JSON.parse((await lines.next()).value.slice('lessons '.length)).stages;
  };
  return { stateOf, stages, stop: () => child.kill() };
}
