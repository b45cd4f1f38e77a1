// A minimal WebDriver client for Firefox and WebKit. Playwright can drive only its own builds of those browsers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from '@playwright/test';

const DRIVERS = {
  Firefox: {
    program: 'geckodriver',
    capabilities: (prefs) => ({ 'moz:firefoxOptions': { args: ['-headless'], prefs } }),
  },
  WebKit: { program: 'WebKitWebDriver', needsDisplay: true },
};

export const BROWSERS = Object.keys(DRIVERS);

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a virtual X display. Xvfb prints the display's number when it is ready. */
async function startDisplay() {
  const child = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [[number]] = await Promise.all([once(child.stdout, 'data'), once(child, 'spawn')]);
  return { child, env: { DISPLAY: `:${String(number).trim()}` } };
}

/** Starts a browser. `prefs` are Firefox's settings, by their names in `about:config`. */
export async function openBrowser(name, prefs = {}) {
  const { program, capabilities, needsDisplay } = DRIVERS[name];
  const display = needsDisplay ? await startDisplay() : undefined;
  const port = await freePort();
  const driver = spawn(program, [`--port=${port}`], { stdio: 'ignore', env: { ...process.env, ...display?.env } });
  const stop = () => [driver, display?.child].forEach((child) => child?.kill());
  const send = async (route, body, method = body ? 'POST' : 'GET') => {
    const response = await fetch(`http://127.0.0.1:${port}${route}`, {
      method,
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${JSON.stringify(value)}`);
    return value;
  };
  let session;
  try {
    await once(driver, 'spawn');
    await expect(() => send('/status')).toPass({ timeout: 30_000 });
    const alwaysMatch = { ...capabilities?.(prefs), timeouts: { script: 120_000, implicit: 120_000 } };
    session = `/session/${(await send('/session', { capabilities: { alwaysMatch } })).sessionId}`;
  } catch (error) {
    stop();
    throw new Error(`${name} needs ${program} on the PATH: see docs/development.md`, { cause: error });
  }
  /** Waits for an element that matches a CSS selector, and returns the element's WebDriver route. */
  const find = async (value) =>
    `${session}/element/${Object.values(await send(`${session}/element`, { using: 'css selector', value }))[0]}`;
  return {
    find,
    visit: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
    click: async (selector) => send(`${await find(selector)}/click`, {}),
    run: (code, ...args) =>
      send(`${session}/execute/async`, {
        script: `Promise.resolve((${code})(...arguments)).then([...arguments].at(-1))`,
        args,
      }),
    screenshot: async () => Buffer.from(await send(`${session}/screenshot`), 'base64'),
    /** Returns the page as a PDF. `page` has the paper's `width` and `height` in centimetres. */
    print: async (page) => Buffer.from(await send(`${session}/print`, { page }), 'base64'),
    close: () => send(session, undefined, 'DELETE').finally(stop),
  };
}
