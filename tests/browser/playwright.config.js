import { defineConfig } from '@playwright/test';
import { build, launchOptions } from './program.js';
import { buildSites } from './site.js';

// The workers inherit these, so only the first process builds.
process.env.ZLAPMY_LWA ??= build();
if (!process.env.ZLAPMY_LWA_HAS_SITES) buildSites();
process.env.ZLAPMY_LWA_HAS_SITES = 'yes';

export default defineConfig({
  globalSetup: './tables.js',
  projects: [
    { name: 'board', testIgnore: ['site.spec.js', 'worker.spec.js', 'others.spec.js'] },
    // The tags mark the tests that need the program, and those that would find nothing new in the site.
    { name: 'site', testIgnore: ['state.spec.js', 'others.spec.js'], grepInvert: /@server|@once/ },
    { name: 'others', testMatch: 'others.spec.js' },
  ],
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
  // Nothing here is timed: these only end a test that hangs.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: launchOptions(), locale: 'en-GB', viewport: { width: 360, height: 640 }, hasTouch: true },
});
