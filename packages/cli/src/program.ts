import { PerkindError } from '@perkind/core';
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addApply, addDiff } from './commands/apply.ts';
import { addConvert } from './commands/convert.ts';
import { addDelete } from './commands/delete.ts';
import { addGenerate } from './commands/generate.ts';
import { addSpec } from './commands/spec.ts';
import { addValidate } from './commands/validate.ts';
import { printError } from './terminal.ts';

const program = new Command('perkind')
  .description(
    "Typed packages from a cluster's OpenAPI spec, and manifests applied with a truthful account of what changed",
  )
  .version(manifest.version)
  .showHelpAfterError('(add --help to see the options)')
  .exitOverride();

for (const add of [addGenerate, addSpec, addApply, addDiff, addDelete, addValidate, addConvert]) add(program);

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// To a diff command, 1 means "there are differences".
let failure = 1;
program.hook('preSubcommand', (_, command) => {
  if (['diff', 'spec'].includes(command.name())) failure = 2;
});

try {
  await program.parseAsync();
} catch (error) {
  const isUsers = error instanceof PerkindError || (error instanceof Error && 'syscall' in error);
  if (isUsers) printError(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : failure;
}
