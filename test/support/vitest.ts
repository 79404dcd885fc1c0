import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './files.ts';
import { run } from './processes.ts';

/** Runs vitest in a project outside the checkout. */
export function runVitest(cwd, args, env = {}) {
  const vitest = join(cwd, 'node_modules/vitest');
  mkdirSync(join(cwd, 'node_modules'), { recursive: true });
  if (!existsSync(vitest)) symlinkSync(join(ROOT, 'node_modules/vitest'), vitest);
  return run(process.execPath, [join(vitest, 'vitest.mjs'), 'run', ...args], { cwd, env: { NO_COLOR: '1', ...env } });
}
