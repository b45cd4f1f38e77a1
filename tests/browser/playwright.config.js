import { defineConfig } from '@playwright/test';
import { build, launchOptions } from './program.js';

// The workers inherit it, so only the first process builds.
process.env.ZLAPMY_LWA ??= build();

export default defineConfig({
  globalSetup: './tables.js',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
  // Nothing here is timed: these only end a test that hangs.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: launchOptions(), locale: 'en-GB', viewport: { width: 360, height: 640 }, hasTouch: true },
});
