// Runs the fuzz tests with a fresh seed for some seconds each. A failure prints its seed and its smallest input.
import { spawnSync } from 'node:child_process';

const env = { ...process.env, FUZZ_SECONDS: process.argv[2] ?? '30' };
process.exitCode =
  spawnSync('pnpm', ['exec', 'vitest', 'run', 'fuzz', 'differential', 'app/model'], { env, stdio: 'inherit' }).status ??
  1;
