import { inspect } from 'node:util';
import { PerkindError } from '@perkind/core';
import { CommanderError, type Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addApp } from './commands/app.ts';
import { addApply, addDiff } from './commands/apply.ts';
import { addConvert } from './commands/convert.ts';
import { addDelete } from './commands/delete.ts';
import { addDeploy } from './commands/deploy.ts';
import { addGenerate } from './commands/generate.ts';
import { addImport } from './commands/import.ts';
import { addInit } from './commands/init.ts';
import { addOperator } from './commands/operator.ts';
import { addPlan } from './commands/plan.ts';
import { addRender } from './commands/render.ts';
import { addSpec } from './commands/spec.ts';
import { addValidate } from './commands/validate.ts';
import { KubectlCommand } from './kubectl-command.ts';
import { ignoreClosedPipes, print, printError, printToStderr } from './terminal.ts';

const program = new KubectlCommand('perkind')
  .description(
    "Typed packages from a cluster's OpenAPI spec, and manifests applied with a truthful account of what changed",
  )
  .version(manifest.version)
  .showHelpAfterError('(add --help to see the options)')
  .configureOutput({ writeOut: print, writeErr: printToStderr })
  .exitOverride();

const COMMANDS = {
  init: addInit,
  generate: addGenerate,
  spec: addSpec,
  apply: addApply,
  diff: addDiff,
  delete: addDelete,
  app: addApp,
  plan: addPlan,
  deploy: addDeploy,
  operator: addOperator,
  validate: addValidate,
  render: addRender,
  import: addImport,
  convert: addConvert,
};

/** To define the flags of all commands takes a while, and only the help or a slip needs them. */
function commandsFor(first = '') {
  if (first === '--version' || first === '-V') return [];
  const named = Object.entries(COMMANDS).find(([name]) => name === first);
  return named ? [named[1]] : Object.values(COMMANDS);
}

for (const add of commandsFor(process.argv[2])) add(program);

ignoreClosedPipes();

// To a diff command, 1 means "there are differences".
let failure = 1;
function chooseFailureCode(_parent: Command, command: Command): void {
  if (['diff', 'plan', 'spec'].includes(command.name())) failure = 2;
  command.on('option:exit-code', () => (failure = 2)).hook('preSubcommand', chooseFailureCode);
}
program.hook('preSubcommand', chooseFailureCode);

function fail(error: unknown): void {
  const isUsers = error instanceof PerkindError || (error instanceof Error && 'syscall' in error);
  if (isUsers) printError(error.message);
  else if (!(error instanceof CommanderError)) printError(inspect(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : failure;
}

// Node would print the error as it is, and exit with 1.
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

await program.parseAsync().catch(fail);
