// Publishes core, models, every kind and then perkind itself. Arguments, such as --dry-run, go to pnpm.
import { execFileSync } from 'node:child_process';

const run = (...args: string[]) => execFileSync('pnpm', args, { stdio: 'inherit' });

const generate = ['dist/cli/perkind.js', 'generate', '--config', 'packages/perkind.config.json', '--check'];
execFileSync(process.execPath, generate, { stdio: 'inherit' });
run(
  'publish',
  '--recursive',
  '--include-workspace-root',
  '--access=public',
  '--ignore-scripts',
  ...process.argv.slice(2),
);
