import type { Config } from '@perkind/generator';
import type { Command } from 'commander';
import { connectWith, withConnectionFlags, type ConnectionFlags } from '../connection.ts';
import { collect } from '../flags.ts';
import { print, printError, printWarnings, withProgress } from '../terminal.ts';

interface GenerateFlags extends Config, ConnectionFlags {
  config?: string;
  check?: boolean;
}

const DEFAULT_CONFIGS = ['json', 'yaml', 'yml'].map((extension) => `perkind.config.${extension}`);
const MOST_FILES_SHOWN = 10;

async function run(flags: GenerateFlags): Promise<void> {
  const { generate, readConfig, renderChanges } = await import('@perkind/generator');
  const file = flags.config ?? DEFAULT_CONFIGS.find((name) => process.getBuiltinModule('node:fs').existsSync(name));
  const options = { ...(file ? await readConfig(file) : {}), ...flags };
  const cluster = options.cluster ? await connectWith(options) : undefined;
  const { packages, changedFiles, changes, warnings } = await withProgress('Generating', (onProgress) =>
    generate({ ...options, cluster, onProgress }),
  ).finally(() => cluster?.close());

  printWarnings(warnings);
  if (changes?.length) print(`${renderChanges(changes, 'text')}\n`);
  const where = [options.out, options.ansible].filter(Boolean).join(' and ');
  const what = `${packages} ${packages === 1 ? 'kind' : 'kinds'} in ${where}`;
  if (!changedFiles.length) return print(`Up to date: ${what}.\n`);
  if (!options.check) return print(`Generated ${what}.\n`);
  const more = changedFiles.length > MOST_FILES_SHOWN ? [`and ${changedFiles.length - MOST_FILES_SHOWN} more`] : [];
  printError(
    [
      'The output is stale; run this again without --check. These files differ:',
      ...changedFiles.slice(0, MOST_FILES_SHOWN),
      ...more,
    ].join('\n  '),
  );
  process.exitCode = 1;
}

export function addGenerate(program: Command): void {
  const command = program
    .command('generate')
    .description('write a typed package per kind; with no source, from the newest bundled snapshot')
    .option('--out <dir>', 'where to write the packages; then run `npm install ./<dir>/*`')
    .option('--ansible <dir>', "where to write a playbook's library of modules")
    .option('--cluster', 'read the spec of the live cluster, CRDs and aggregated APIs included')
    .option(
      '--spec <version|path>',
      'a bundled version such as 1.31, a snapshot, or an OpenAPI file (repeatable)',
      collect,
    )
    .option('--crd <path>', 'a CRD file, a folder, or - for standard input (repeatable)', collect)
    .option('--include <pattern>', 'only these kinds, groups or packages; * is a wildcard (repeatable)', collect)
    .option('--scope <@name>', 'the npm scope of the packages (default: @perkind)')
    .option('--strict-types', 'require the fields that the server requires, and type what it always fills in')
    .option('--check', 'write nothing, and fail if the output is stale')
    .option('--config <file>', 'read options from a file; flags win (default: perkind.config.json or .yaml, if there)');
  withConnectionFlags(command).action(run);
}
