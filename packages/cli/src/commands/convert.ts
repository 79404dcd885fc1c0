import { ManifestError, readManifests, toSnake, toWire, type Kind, type KubernetesObject } from '@perkind/core';
import { locationOf, stringifyJson, targetOf, toYaml } from '@perkind/core/internal';
import { Option, type Command } from 'commander';
import { connectWith, withConnectionFlags, type ConnectionFlags } from '../connection.ts';
import { outputOption, withFileFlags, type FileFlags } from '../flags.ts';
import { offlineKinds, withSchemaFlags, type SchemaFlags } from '../offline-kinds.ts';
import { print } from '../terminal.ts';

interface ConvertFlags extends FileFlags, SchemaFlags, ConnectionFlags {
  to: 'snake' | 'wire';
  output: string;
  cluster?: boolean;
}

async function convert(flags: ConvertFlags): Promise<void> {
  const objects = await readManifests(flags.filename, { recursive: flags.recursive });
  const findOffline = await offlineKinds(flags, objects);
  // Naming a kubeconfig or a context is asking for its cluster.
  const cluster =
    (flags.cluster ?? flags.kubeconfig ?? flags.context ?? flags.server) ? await connectWith(flags) : undefined;

  async function kindOf(object: KubernetesObject): Promise<Kind> {
    const found = findOffline(object);
    const { apiVersion, kind } = targetOf(object);
    if (found && !('problem' in found)) return found;
    if (cluster) return cluster.discover({ apiVersion, kind });
    const cause =
      found?.problem ??
      `only its schema tells the fields of ${kind} from the keys of its maps; give --crd or --cluster`;
    throw new ManifestError(locationOf(object) ?? kind, undefined, cause);
  }

  const converted = [];
  for (const object of objects) converted.push((flags.to === 'snake' ? toSnake : toWire)(await kindOf(object), object));
  const whole = converted.length === 1 ? converted[0] : { apiVersion: 'v1', kind: 'List', items: converted };
  print(flags.output === 'json' ? `${stringifyJson(whole, 2)}\n` : converted.map(toYaml).join('---\n'));
}

export function addConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('print manifests with their field names in snake_case, or in wire names')
    .addOption(new Option('--to <casing>', 'the casing to print').choices(['snake', 'wire']).makeOptionMandatory());
  withConnectionFlags(
    withSchemaFlags(withFileFlags(command))
      .option('--cluster', 'ask the cluster for the schemas of other kinds')
      .addOption(outputOption(['yaml', 'json'])),
  ).action(convert);
}
