// The folder of tables that the browser tests share with each other and with `cargo test`.
import { execFileSync } from 'node:child_process';
import path from 'node:path';

export const CACHE = path.join(import.meta.dirname, '../../target/tmp/tables');

/**
 * Solves the missing tables before any test starts. During the tests, a solve would compete with the browsers for CPU.
 */
export default function solveAll() {
  const env = { ...process.env, ZLAPMY_LWA_CACHE: CACHE };
  for (const variant of ['zlapmylwa', 'dobutsu']) {
    execFileSync(process.env.ZLAPMY_LWA, ['solve', '--all', '--variant', variant], { env });
  }
}
