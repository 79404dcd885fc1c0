import { ConfigError } from '@perkind/core';
import type { ReportFormat } from '@perkind/generator';
import { isModule } from '@perkind/generator/modules/is-module';
import type { Command } from 'commander';
import { connectWith, optionalTarget, withConnectionFlags, type ConnectionFlags } from '../connection.ts';
import { findConfig } from '../find-config.ts';
import { namesObjects, outputOption, withFileFlags, type FileFlags } from '../flags.ts';
import { readObjects } from '../read-objects.ts';
import { print, printWarnings, withProgress } from '../terminal.ts';
import { upgradeMarkdown, upgradeText } from '../upgrade-report.ts';

interface CheckFlags extends FileFlags, ConnectionFlags {
  cluster?: boolean;
  config?: string;
  snake?: boolean;
  output: ReportFormat;
}

async function readManifests(target: string, flags: CheckFlags) {
  if (!namesObjects(flags)) return undefined;
  const { filename = [] } = flags;
  if (target === '-' && filename.includes('-'))
    throw new ConfigError('Standard input can be the target or -f, but not both');
  const objects = await readObjects(flags, optionalTarget(flags));
  return { objects, casing: flags.snake ? ('snake' as const) : ('wire' as const), modules: filename.filter(isModule) };
}

async function check(target: string, flags: CheckFlags): Promise<void> {
  const { checkUpgrade } = await import('@perkind/generator');
  const manifests = await readManifests(target, flags);
  const cluster = flags.cluster ? await connectWith(flags) : undefined;
  if (!cluster && (flags.context ?? flags.server)) printWarnings(['The cluster is not checked without --cluster']);
  const warn = (warning: string) => printWarnings([warning]);
  const result = await withProgress('Reading the spec', (onProgress) =>
    checkUpgrade(target, { configFile: findConfig(flags), manifests, cluster, warn, onProgress }),
  ).finally(() => cluster?.close());

  if (flags.output === 'json') print(`${JSON.stringify(result, null, 2)}\n`);
  else print(flags.output === 'markdown' ? upgradeMarkdown(result) : upgradeText(result));
  process.exitCode = result.breaking ? 1 : result.complete ? 0 : 2;
}

export function addSpecCheck(spec: Command): void {
  const command = spec
    .command('check')
    .description(
      "say what an upgrade breaks in the project's code, in manifests and in the cluster; it changes nothing",
    )
    .argument('<target>', 'a version such as 1.36, a snapshot, or newer CRDs in a folder or a module')
    .option(
      '--cluster',
      'also check applications, Helm releases, stored objects and the calls that the server has seen',
    )
    .option('--config <file>', "the project's config (default: perkind.config.json or .yaml, if there)")
    .option('-n, --namespace <name>', 'what a module is told')
    .option('--snake', 'the manifests are in snake_case')
    .addOption(outputOption(['text', 'markdown', 'json']));
  withConnectionFlags(withFileFlags(command, { isRequired: false })).action(check);
}
