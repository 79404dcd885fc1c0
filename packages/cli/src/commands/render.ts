import { ConfigError, type KubernetesObject } from '@perkind/core';
import { appendHashes } from '@perkind/core/manifest';
import { Option, type Command } from 'commander';
import { offlineNamespace, optionalTarget } from '../connection.ts';
import { kindFinder, kindOfReferrer, withSchemaFlags } from '../find-kind.ts';
import { namesObjects, outputOption } from '../flags.ts';
import type { HandoverFlags } from '../handover/prepare.ts';
import { describeRendered, outputObjects, printObjects } from '../print-objects.ts';
import { projectOption } from '../projects/load.ts';
import { readObjects } from '../read-objects.ts';
import { print, printWarnings } from '../terminal.ts';

interface RenderFlags extends HandoverFlags {
  env?: string;
  out?: string;
}

/** Schemas take a while to load, and only a reference to a hashed name needs one. */
function lazyKindFinder(flags: RenderFlags, objects: KubernetesObject[]) {
  let loading: ReturnType<typeof kindFinder> | undefined;
  return async (object: KubernetesObject) => {
    const findKind = await (loading ??= kindFinder(flags, objects));
    return kindOfReferrer(object, await findKind(object));
  };
}

async function renderFiles(flags: RenderFlags): Promise<void> {
  const namespace = () => offlineNamespace(flags);
  const given = await readObjects(flags, optionalTarget(flags));
  const findKind = lazyKindFinder(flags, given);
  const objects = await appendHashes(given, { appendHash: flags.appendHash, namespace, findKind });
  outputObjects(objects, flags);
}

async function renderProject(environment: string, flags: RenderFlags): Promise<void> {
  const [{ prepareHandover }, { writeAppFolders }] = await Promise.all([
    import('../handover/prepare.ts'),
    import('../handover/app-folders.ts'),
  ]);
  const { apps, warnings } = await prepareHandover(environment, flags);
  if (flags.out) {
    const written = writeAppFolders(flags.out, environment, apps);
    for (const { folder, objects, stale } of written.folders)
      print([describeRendered(objects, folder), ...stale.map((name) => `  deleted ${name}\n`)]);
    warnings.push(...written.warnings);
  } else {
    const objects = apps.flatMap((app) => app.objects);
    printObjects(objects, flags);
  }
  printWarnings(warnings);
}

async function render(flags: RenderFlags, command: Command): Promise<void> {
  if (flags.out === '') throw new ConfigError('--out is empty; name a folder, or leave it out to print');
  if (flags.env === '') throw new ConfigError("--env is empty; name one of the project's environments");
  if (flags.env) return renderProject(flags.env, flags);
  const needless = (['project', 'secrets'] as const).find((name) => flags[name] !== undefined);
  if (needless) command.error(`error: option '--${needless}' needs '--env <name>'`);
  if (!namesObjects(flags))
    command.error(
      "error: required option '-f, --filename <path>', '-k, --kustomize <folder>' or '--env <name>' not specified",
    );
  return renderFiles(flags);
}

export function addRender(program: Command): void {
  const environment = new Option('--env <name>', 'an environment of the project, as for Argo CD or Flux');
  const secrets = new Option(
    '--secrets <what>',
    'with --env, what to do with Secrets that have values (default: refuse)',
  );
  const out = new Option(
    '--out <folder>',
    'write a YAML file for each object there; with --env, in a folder for each application',
  );
  const command = program
    .command('render')
    .description('print the objects of a .ts or .js file, of manifests or of an environment, as YAML; needs no cluster')
    .option('-n, --namespace <name>', "for the function that a .ts or .js file exports (default: the context's)")
    .addOption(environment.conflicts(['filename', 'kustomize', 'recursive', 'namespace', 'value']))
    .addOption(projectOption())
    .addOption(secrets.choices(['write', 'omit']))
    .addOption(out.conflicts('output'))
    .option('--append-hash', 'add a hash of the content to the names of ConfigMaps and Secrets')
    .addOption(outputOption(['yaml', 'json']));
  withSchemaFlags(command, { isRequired: false }).action(render);
}
