import type { ReportFormat } from '@perkind/generator';
import { isModule } from '@perkind/generator/modules/is-module';
import type { Command } from 'commander';
import { connectWith, withConnectionFlags, type ConnectionFlags } from '../connection.ts';
import { collect, outputOption } from '../flags.ts';
import { print, printWarnings, withProgress } from '../terminal.ts';
import { addSpecCheck } from './spec-check.ts';

async function pull(wanted: string | undefined, flags: ConnectionFlags & { out?: string }): Promise<void> {
  const { pullSnapshot } = await import('@perkind/generator');
  const source = wanted ?? (await connectWith(flags));
  const { folder, version, warnings } = await withProgress('Reading the spec', () => pullSnapshot(source, flags.out));
  printWarnings(warnings);
  print(`Saved the spec of Kubernetes ${version} in ${folder}.\n`);
}

interface DiffFlags extends ConnectionFlags {
  output: ReportFormat;
  include?: string[];
  crds?: boolean;
  failOnBreaking?: boolean;
}

async function diff(older: string, newer: string, flags: DiffFlags): Promise<void> {
  const { diffSpecs, renderChanges } = await import('@perkind/generator');
  const areCrds = flags.crds || [older, newer].some(isModule);
  const toSource = async (spec: string) =>
    spec === 'cluster' ? { cluster: await connectWith(flags) } : { [areCrds ? 'crd' : 'spec']: [spec] };
  const changes = await diffSpecs(await toSource(older), await toSource(newer), flags.include, (warning) =>
    printWarnings([warning]),
  );
  print(renderChanges(changes, flags.output));
  if (flags.failOnBreaking && changes.some(({ breaking }) => breaking)) process.exitCode = 1;
}

export function addSpec(program: Command): void {
  const spec = program.command('spec').description('check an upgrade, compare two specs, or save one');
  addSpecCheck(spec);
  withConnectionFlags(
    spec
      .command('pull')
      .description("save the live cluster's spec, or that of a version, as a snapshot")
      .argument('[version]', 'a version of Kubernetes, such as 1.36 (default: ask the cluster)')
      .option('--out <dir>', 'where to save it (default: specs/v<minor version>)'),
  ).action(pull);
  withConnectionFlags(
    spec
      .command('diff')
      .description('list what changes for your code between two specs')
      .argument(
        '<old>',
        'a version such as 1.36, a snapshot, an OpenAPI file, a module of kinds, or the word "cluster"',
      )
      .argument('<new>', 'the same')
      .option('--include <pattern>', 'only these kinds, groups or packages (repeatable)', collect)
      .option('--crds', 'the two paths are CRD files or folders; a module on either side implies it')
      .option('--fail-on-breaking', 'exit with 1 if a change can break your code')
      .addOption(outputOption(['text', 'markdown', 'json'])),
  ).action(diff);
}
