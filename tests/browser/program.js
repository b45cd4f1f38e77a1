// Builds and starts the program, and finds Chromium, for the tests and the benchmarks.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

/** Builds the program with cargo, and returns its path. */
export function build() {
  const options = {
    cwd: import.meta.dirname,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
    stdio: ['ignore', 'pipe', 'inherit'],
  };
  const messages = execFileSync('cargo', ['build', '--locked', '--message-format=json-render-diagnostics'], options);
  return messages
    .trim()
    .split('\n')
    .map(JSON.parse)
    .findLast((message) => message.executable).executable;
}

/** Returns Playwright's options for starting the installed Chromium. */
export function launchOptions() {
  const folders = process.env.PATH.split(path.delimiter);
  // `chromium-headless-shell` is preferred: it opens no window for each test, which saves a third of the time.
  const found = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((at) => path.join(at, name)),
  );
  const executablePath = process.env.CHROMIUM ?? found.find(existsSync);
  if (!executablePath) throw new Error('install Chromium, or name a browser like it in the variable CHROMIUM');
  return { executablePath, args: ['--disable-gpu', '--disable-quic'] };
}

/** Starts `zlapmy-lwa board` with its tables in the folder `cache`, and waits until it has printed its address. */
export async function startBoard(program, cache, args = ['--port', '0']) {
  const env = { ...process.env, ZLAPMY_LWA_CACHE: cache };
  const child = spawn(program, ['board', '--no-open', ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const kill = () => child.kill();
  process.once('exit', kill);
  const closed = once(child, 'close').finally(() => process.off('exit', kill));
  const failed = closed.then(([status]) => Promise.reject(new Error(`status ${status}: ${errors}`)));
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
  return { url, port: new URL(url).port, pid: child.pid, stop: () => (kill(), closed) };
}
