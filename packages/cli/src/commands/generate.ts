import type { Config } from '@perkind/generator';
import type { Command } from 'commander';
import { connectWith, withConnectionFlags, type ConnectionFlags } from '../connection.ts';
import { findConfig } from '../find-config.ts';
import { collect } from '../flags.ts';
import { print, printError, printWarnings, withProgress } from '../terminal.ts';

export interface GenerateFlags extends Config, ConnectionFlags {
  chart?: string[];
  config?: string;
  check?: boolean;
}

const MAX_FILES_SHOWN = 10;

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** The flags under the names that a config has for them. */
export const toOptions = ({ chart, ...flags }: GenerateFlags): GenerateFlags => ({
  ...flags,
  ...(chart && { charts: chart }),
});

/** Gives the files that were, or with `check` would be, changed. */
export async function generateAndReport(options: GenerateFlags): Promise<string[]> {
  const { generate, renderChanges, renderChartChanges } = await import('@perkind/generator');
  const cluster = options.cluster ? await connectWith(options) : undefined;
  const { packages, charts, changedFiles, changes, chartChanges, warnings } = await withProgress(
    'Generating',
    (onProgress) => generate({ ...options, cluster, onProgress }),
  ).finally(() => cluster?.close());

  printWarnings(warnings);
  if (changes?.length) print(`${renderChanges(changes, 'text')}\n`);
  if (chartChanges.length) print(`${renderChartChanges(chartChanges)}\n`);
  const where = [options.out, options.collection, options.ansible].filter(Boolean).join(' and ');
  const what = `${count(packages, 'kind')}${charts ? ` and ${count(charts, 'chart')}` : ''} in ${where}`;
  if (!changedFiles.length) print(`Up to date: ${what}.\n`);
  else if (!options.check) print(`Generated ${what}.\n`);
  return changedFiles;
}

function reportStale(changedFiles: string[]): void {
  const more = changedFiles.length > MAX_FILES_SHOWN ? [`and ${changedFiles.length - MAX_FILES_SHOWN} more`] : [];
  printError(
    [
      'The output is stale; run this again without --check. These files differ:',
      ...changedFiles.slice(0, MAX_FILES_SHOWN),
      ...more,
    ].join('\n  '),
  );
  process.exitCode = 1;
}

async function run(flags: GenerateFlags): Promise<void> {
  const { readConfig, relinkOutput } = await import('@perkind/generator');
  const file = findConfig(flags);
  const options = { ...(file ? await readConfig(file) : {}), ...toOptions(flags) };
  const changedFiles = await generateAndReport(options);
  if (options.check && changedFiles.length) reportStale(changedFiles);
  if (options.check || !options.out || options.layout === 'workspace') return;
  const { command, warnings } = await relinkOutput(options.out, changedFiles);
  printWarnings(warnings);
  if (command) print(`To install the changes, run ${command}.\n`);
}

/** The flags that `generate` and `init` share. */
export function withGenerateFlags(command: Command): Command {
  command
    .option('--collection <dir>', 'where to write the Ansible collection, as ansible_collections/perkind/core')
    .option('--ansible <dir>', "where to write a playbook's library of modules")
    .option('--cluster', 'read the spec of the live cluster, CRDs and aggregated APIs included')
    .option(
      '--spec <version|path>',
      'a version of Kubernetes such as 1.36, a snapshot, or an OpenAPI file (repeatable)',
      collect,
    )
    .option('--crd <path>', 'a CRD file, a folder, a module of kinds, or - for standard input (repeatable)', collect)
    .option(
      '--chart <source>',
      'a Helm chart: a folder, a .tgz file or URL, https://REPOSITORY/NAME@VERSION, or oci://HOST/PATH/NAME:VERSION; @sha256:DIGEST at the end pins it (repeatable)',
      collect,
    )
    .option('--include <pattern>', 'only these kinds, groups or packages; * is a wildcard (repeatable)', collect)
    .option('--scope <@name>', 'the npm scope of the packages (default: @perkind)')
    .option('--strict-types', 'require the fields that the server requires, and type what it always fills in')
    .option('--config <file>', 'read options from a file; flags win (default: perkind.config.json or .yaml, if there)');
  return withConnectionFlags(command);
}

export function addGenerate(program: Command): void {
  const command = program
    .command('generate')
    .description('write a typed package per kind; with no source, from the newest bundled snapshot')
    .option('--out <dir>', 'where to write the packages; perkind init installs them')
    .option('--check', 'write nothing, and fail if the output is stale');
  withGenerateFlags(command).action(run);
}
