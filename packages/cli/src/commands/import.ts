import { ManifestError, readManifests } from '@perkind/core';
import { isModule } from '@perkind/generator/modules/is-module';
import type { Command } from 'commander';
import { findConfig } from '../find-config.ts';
import { collect, toggle } from '../flags.ts';
import { print, printWarnings } from '../terminal.ts';

interface ImportFlags {
  filename: string[];
  recursive?: boolean;
  snake?: boolean;
  scope?: string;
}

async function importAsModule(flags: ImportFlags): Promise<void> {
  const module = flags.filename.find(isModule);
  if (module) throw new ManifestError(module, undefined, 'import takes YAML or JSON; "perkind render" runs a module');
  const objects = await readManifests(flags.filename, { recursive: flags.recursive });
  const { importManifests, readConfig } = await import('@perkind/generator');
  const config = findConfig({});
  const scope = flags.scope ?? (config ? (await readConfig(config)).scope : undefined) ?? '@perkind';

  const warnings: string[] = [];
  const casing = flags.snake ? 'snake' : 'wire';
  print(await importManifests(objects, { scope, casing, warn: (text) => warnings.push(text) }));
  if (objects.some(({ kind, data, stringData }) => kind === 'Secret' && (data ?? stringData)))
    warnings.push('The module holds the values of Secrets; take them out before you commit it');
  printWarnings(warnings);
}

export function addImport(program: Command): void {
  program
    .command('import')
    .description('print manifests as a typed TypeScript module, for -f to run')
    .requiredOption(
      '-f, --filename <path>',
      'a YAML or JSON file, a folder, or - for standard input (repeatable)',
      collect,
    )
    .addOption(toggle('-R, --recursive', 'also read the folders within a folder'))
    .option('--snake', 'write the fields in snake_case')
    .option('--scope <@name>', "the npm scope of the kinds (default: the config file's, or @perkind)")
    .action(importAsModule);
}
