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
    { name: 'board', testIgnore: ['site.spec.js', 'worker.spec.js'] },
    // The tag marks the tests that start the program themselves, or step into its socket.
    { name: 'site', grepInvert: /@server/ },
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
