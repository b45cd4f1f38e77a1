// The tables that the tests share, with each other and with `cargo test`.
import { execFileSync } from 'node:child_process';
import path from 'node:path';

export const CACHE = path.join(import.meta.dirname, '../../target/tmp/tables');

/** Runs before all tests, so that none waits for a build that has to share its cores with two browsers. */
export default function solveAll() {
  const env = { ...process.env, ZLAPMY_LWA_CACHE: CACHE };
  for (const variant of ['zlapmylwa', 'dobutsu']) {
    execFileSync(process.env.ZLAPMY_LWA, ['solve', '--all', '--variant', variant], { env });
  }
}
