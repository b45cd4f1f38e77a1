import { startEngine } from 'zlapmy-lwa';

const engine = await startEngine();
await engine.send('position startpos moves 2c2b');
const lines = await engine.send('go');
console.log(lines.at(-1)); // bestmove 1a2b ponder 3d2c
engine.close();
