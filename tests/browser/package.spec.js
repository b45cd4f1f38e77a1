// Tests the npm package as its users get it: packed, and installed into an empty folder.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import * as vite from 'vite';
import { expect, test } from './fixtures.js';
import { SITE } from './site.js';
import { CACHE } from './tables.js';

const DOCS = path.join(import.meta.dirname, '../../docs');
const EXAMPLE = fs.readFileSync(path.join(DOCS, 'examples/best-move.js'), 'utf8');
/** A handicap game, and the file of its table. With fewer pieces, the table is solved much faster. */
const SMALL = { position: 'position sfen 1l1/1c1/1C1/ELG w - 1', file: 'zlapmylwa-g1e1c2-v2.tb' };
/** The first player loses in 76 plies, which only the table can show. */
const START_VALUE = /score mate -76 .*\nbestmove /;

/** The folder of a project in which the package is installed. */
let project;
let startEngine;

// The tests share one installation, so they run one after another.
test.describe.configure({ mode: 'default' });

test.beforeAll(async () => {
  project = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'zlapmy-lwa ż ')));
  const npm = (...args) => execFileSync('npm', [...args, '--silent'], { cwd: project, encoding: 'utf8' }).trim();
  write('package.json', '{ "type": "module" }');
  npm('install', '--offline', '--no-audit', `./${npm('pack', path.join(SITE, 'package'))}`);
  write('entry.js', "export * from 'zlapmy-lwa';");
  ({ startEngine } = await import(pathToFileURL(path.join(project, 'entry.js'))));
});
test.afterAll(() => fs.rmSync(project, { recursive: true }));

const write = (name, text) => fs.writeFileSync(path.join(project, name), text);
const emptyFolder = () => fs.mkdtempSync(path.join(project, 'tables-'));
const isIntact = (folder) =>
  fs.readFileSync(path.join(folder, SMALL.file)).equals(fs.readFileSync(path.join(CACHE, SMALL.file)));

/** Returns a script that sends `position` and `go`, and prints the answer. `onLine` is the source of that option. */
const goScript = (position, onLine) => `
  import { startEngine } from 'zlapmy-lwa';
  startEngine({ onLine: ${onLine} }).then(async (engine) => {
    console.log((await engine.send('${position}\\ngo')).join('\\n'));
    engine.close();
  }).catch((error) => console.log(error.message));`;

const nodeArguments = (script, env) => [
  process.execPath,
  ['--input-type=module', '--eval', script],
  { cwd: project, env: { ...process.env, ...env } },
];
/** Runs `script` in a new Node.js process whose tables are in `cache`, and returns its `stdout` and `stderr`. */
const runNode = (script, cache) => promisify(execFile)(...nodeArguments(script, { ZLAPMY_LWA_CACHE: cache }));
const runProgram = (input, env) =>
  execFileSync(process.env.ZLAPMY_LWA, { input, encoding: 'utf8', env: { ...process.env, ...env } });

test("the documented example runs in Node from the program's table, and tsc accepts it", async () => {
  for (const page of [path.join(DOCS, 'npm.md'), path.join(project, 'node_modules/zlapmy-lwa/README.md')]) {
    expect(fs.readFileSync(page, 'utf8')).toContain(EXAMPLE);
  }
  expect(await runNode(EXAMPLE, CACHE)).toEqual({ stdout: `${/\/\/ (.*)/.exec(EXAMPLE)[1]}\n`, stderr: '' });
  const { stdout } = await runNode(goScript('position startpos'), CACHE);
  expect(stdout).toMatch(START_VALUE);
  expect(stdout).not.toContain('building');

  write('example.ts', `${EXAMPLE}// @ts-expect-error A command must be a string.\nengine.send(1);`);
  const tsc = path.join(import.meta.dirname, 'node_modules/.bin/tsc');
  const flags = '--noEmit --strict --skipDefaultLibCheck --target es2022 --module nodenext'.split(' ');
  await promisify(execFile)(tsc, [...flags, 'example.ts'], { cwd: project });
});

test('a Vite app gets the exact start value, in development and in production', async ({ page }) => {
  write('index.html', '<link rel="icon" href="data:," /><script type="module" src="/main.js"></script>');
  write('main.js', goScript('position startpos'));
  const config = { root: project, logLevel: 'error' };
  const outputOf = async (url) => {
    const logged = page.waitForEvent('console', { predicate: (entry) => entry.type() === 'log', timeout: 0 });
    await page.goto(url);
    return (await logged).text();
  };
  const development = await (await vite.createServer({ ...config, server: { host: '127.0.0.1', port: 0 } })).listen();
  const { port } = development.httpServer.address();
  const solved = await outputOf(`http://127.0.0.1:${port}/`).finally(() => development.close());
  expect(solved).toMatch(START_VALUE);
  expect(solved).toContain('building');

  // The same port gives the same origin, so the production build finds the table that the browser has just stored.
  await vite.build({ ...config, base: '/app/' });
  const production = await vite.preview({ ...config, base: '/app/', preview: { host: '127.0.0.1', port } });
  try {
    const url = production.resolvedUrls.local[0];
    const stored = await outputOf(url);
    expect(stored).toMatch(START_VALUE);
    expect(stored).not.toContain('building');

    await page.route(/packed-engine/, (route) => route.fulfill({ status: 404 }));
    expect(await outputOf(url)).toMatch(/^cannot load packed-engine\.js .* Publish that file/);
  } finally {
    await production.close();
  }
});

test('each command gets its own answer, in any order of sending', async () => {
  const engine = await startEngine({ tableFolder: CACHE });
  const commands = ['usi', 'position startpos', 'go', 'isready', 'go perft 1', '', 'move 2c2b', 'values', 'state'];
  const answers = await Promise.all(commands.map(engine.send));
  expect(answers.map((lines) => lines.at(-1)?.split(' ')[0] ?? '').join()).toBe(
    'usiok,,bestmove,readyok,Nodes,,,values,state',
  );
  expect(answers.slice(-2).map((lines) => lines.length)).toEqual([1, 1]);

  await engine.send('setoption name Tablebase value false');
  for (const [go, end] of [
    ['go infinite', 'stop'],
    ['go ponder byoyomi 50', 'ponderhit'],
    ['go movetime 1000000', 'stop'],
    ['go mate infinite', 'gameover'],
  ]) {
    const search = engine.send(go);
    expect(await engine.send('isready')).toEqual(['readyok']);
    const [state, ended] = [engine.send('state'), engine.send(end)];
    expect([(await state).length, await ended]).toEqual([1, []]);
    expect((await search).at(-1)).toMatch(/^(bestmove \w{4}|checkmate)/);
  }
  const [search, quit] = [engine.send('go infinite'), engine.send('quit')];
  expect([(await search).at(-1).split(' ')[0], await quit]).toEqual(['bestmove', []]);
  await expect(engine.send('usi')).rejects.toThrow('the engine has quit');
});

test('more commands than the engine can queue are all answered', async () => {
  const engine = await startEngine({ tableFolder: CACHE });
  await engine.send('setoption name Tablebase value false');
  // The queue holds 101,000 lines, and the package sends two lines for each command.
  const lines = await engine.send(`go movetime 2000\n${'undo 0\n'.repeat(51_000)}state`).finally(engine.close);
  expect(lines.at(-1)).toMatch(/^state /);
});

test('a refusal rejects and leaves the engine usable, and close rejects what is unanswered', async () => {
  const engine = await startEngine({ tableFolder: CACHE });
  for (const [command, message] of [
    ['move 2c2a', /^illegal move '2c2a'/],
    ['nonsense', /^unknown command 'nonsense'/],
    ['setoption name TablebasePath value x', /tableFolder/],
    ['setoption name Threads value 2', /^in Node\.js, Threads is capped/],
    ['xboard', /not XBoard/],
  ]) {
    await expect(engine.send(command)).rejects.toMatchObject({
      name: 'CommandError',
      message: expect.stringMatching(message),
    });
  }
  await expect(engine.send(7)).rejects.toThrow('must be a string');
  expect((await engine.send('go depth x').catch((error) => error)).lines.at(-1)).toMatch(/^bestmove /);
  expect((await engine.send('uci\nposition startpos moves b2b3\ngo')).at(-1)).toMatch(/^bestmove c4b3/);
  const search = engine.send('go infinite');
  engine.close();
  await expect(search).rejects.toThrow('the engine is closed');
});

test('the program finds the table that Node has built in the default folder', async () => {
  const env = { ZLAPMY_LWA_CACHE: '', XDG_CACHE_HOME: 'not/absolute', HOME: emptyFolder() };
  const { stdout } = await promisify(execFile)(...nodeArguments(goScript(SMALL.position), env));
  expect(stdout).toMatch(/^info string building .*\ninfo string .* is ready\n/s);
  expect(runProgram(`${SMALL.position}\ngo`, env)).toMatch(/^info depth .* tbhits [1-9]/);
});

test('two processes that start together get one answer and one table, and leave nothing else', async () => {
  const folder = emptyFolder();
  const abandoned = path.join(folder, SMALL.file.replace(/tb$/, '0123456789abcdef.part'));
  fs.writeFileSync(abandoned, '');
  fs.utimesSync(abandoned, 0, 0);
  const written = new Set();
  const watcher = fs.watch(folder, (_, name) => name.endsWith('.part') && written.add(name));
  const runs = await Promise.all([1, 2].map(() => runNode(goScript(SMALL.position), folder)));
  watcher.close();
  const best = runProgram(`${SMALL.position}\ngo`, { ZLAPMY_LWA_CACHE: CACHE }).match(/score \w+ \S+/)[0];
  for (const { stdout, stderr } of runs) expect([stdout, stderr]).toEqual([expect.stringContaining(best), '']);
  written.delete(path.basename(abandoned));
  expect([written.size, fs.readdirSync(folder), isIntact(folder)]).toEqual([1, [SMALL.file], true]);
});

test('Node waits while the program builds a table, and takes over from a builder that has died', async () => {
  const folder = emptyFolder();
  const [table, programLock, nodeLock] = ['tb', 'lock', 'node-lock'].map((extension) =>
    path.join(folder, SMALL.file.replace(/tb$/, extension)),
  );
  // The program shows its progress by updating its lock file.
  const progress = setInterval(() => fs.writeFileSync(programLock, ''), 20);
  const waiting = spawn(...nodeArguments(goScript(SMALL.position, 'console.error'), { ZLAPMY_LWA_CACHE: folder }));
  const exit = once(waiting, 'exit');
  await once(createInterface(waiting.stderr), 'line');
  fs.copyFileSync(path.join(CACHE, SMALL.file), `${table}.copy`);
  const { ino } = fs.statSync(`${table}.copy`);
  fs.renameSync(`${table}.copy`, table);
  expect(await exit.finally(() => clearInterval(progress))).toEqual([0, null]);
  expect(fs.statSync(table).ino).toBe(ino);

  fs.rmSync(table);
  fs.writeFileSync(nodeLock, '');
  await runNode(goScript(SMALL.position), folder);
  expect([isIntact(folder), fs.existsSync(nodeLock)]).toEqual([true, false]);
});

test('a damaged table is reported once and rebuilt, and an unwritable folder is reported', async () => {
  const folder = emptyFolder();
  const table = path.join(folder, SMALL.file);
  const bytes = fs.readFileSync(path.join(CACHE, SMALL.file));
  bytes[bytes.length >> 1] ^= 1;
  fs.writeFileSync(table, bytes);
  const { stderr } = await runNode(goScript(SMALL.position), folder);
  expect(stderr.split(/ is damaged .*\n/)).toEqual([`zlapmy-lwa: the table file ${table}`, '']);
  expect(isIntact(folder)).toBe(true);

  // Even the superuser cannot create a folder inside a file.
  const unwritable = await runNode(goScript(SMALL.position), path.join(table, 'tables'));
  expect(unwritable.stderr).toMatch(/^zlapmy-lwa: cannot write the table to .*; playing from a table in memory\n$/);
  expect(unwritable.stdout).toMatch(/tbhits [1-9].*\nbestmove /);
});

test('without its module, Node names the file and the cure', async () => {
  const file = path.join(project, 'node_modules/zlapmy-lwa/engine.wasm');
  fs.renameSync(file, `${file}.away`);
  const message = await startEngine().catch((error) => error.message);
  fs.renameSync(`${file}.away`, file);
  expect(message).toContain(`cannot load ${file}`);
  expect(message).toContain('Install the package again');
});
