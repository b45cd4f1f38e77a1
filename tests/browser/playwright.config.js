import { defineConfig } from '@playwright/test';
import { build, launchOptions } from './program.js';
import { buildSites } from './site.js';

// Playwright loads this file again in each worker process. The workers inherit these two variables, so only the main
// process builds. `.ci/run` sets both variables, because it has already built the program and the sites.
process.env.ZLAPMY_LWA ??= build();
if (!process.env.ZLAPMY_LWA_HAS_SITES) buildSites();
process.env.ZLAPMY_LWA_HAS_SITES = 'yes';

const SITE_ONLY = ['article.spec.js', 'site.spec.js', 'worker.spec.js', 'package.spec.js'];

export default defineConfig({
  globalSetup: './tables.js',
  // The projects with the longest tests come first, so that no core is idle at the end of the run.
  projects: [
    { name: 'others', testMatch: 'others.spec.js' },
    // The site runs the same page as the program, so it repeats only the board's tests that have the tag `@site`. They
    // cover what differs on the site: the bundled scripts and pictures of each view, the Content-Security-Policy, and
    // each kind of engine command in WebAssembly. Tag a new test if it adds to those.
    { name: 'site', grep: [/@site/, ...SITE_ONLY.map((name) => new RegExp(name))] },
    { name: 'board', testIgnore: [...SITE_ONLY, 'others.spec.js'] },
  ],
  fullyParallel: true,
  forbidOnly: true,
  // One more than CI's two cores, because a test often waits for the page's animations and pauses.
  workers: 3,
  reporter: 'list',
  // No test asserts on time. These timeouts only stop a test that hangs.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: launchOptions(), locale: 'en-GB', viewport: { width: 360, height: 640 }, hasTouch: true },
});
