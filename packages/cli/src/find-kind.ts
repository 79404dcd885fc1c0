import { KindNotServedError, ManifestError, type Cluster, type Kind, type KubernetesObject } from '@perkind/core';
import { describeTarget, readTarget, sourceLocation } from '@perkind/core/manifest';
import type { Found } from '@perkind/generator';
import type { Command } from 'commander';
import { connectWith, namesCluster, withConnectionFlags, type ConnectionFlags } from './connection.ts';
import { collect, withFileFlags, type FileFlags } from './flags.ts';
import { offlineKinds, type SchemaSources } from './offline-kinds.ts';

export interface SchemaFlags extends FileFlags, SchemaSources, ConnectionFlags {
  cluster?: boolean;
  output: string;
}

/** Adds the flags of every command that needs manifests and their schemas, after the command's own. */
export const withSchemaFlags = (command: Command, files?: { isRequired: boolean }): Command =>
  withConnectionFlags(
    withFileFlags(command, files)
      .option('--kube-version <version>', 'a version of Kubernetes, such as 1.36 (default: the newest bundled)')
      .option('--spec <path>', 'a snapshot or OpenAPI file with more kinds (repeatable)', collect)
      .option('--crd <path>', 'CRD files, folders or modules; CRDs among the manifests count too (repeatable)', collect)
      .option('--config <file>', 'a config whose CRDs count too (default: perkind.config.json or .yaml, if there)')
      .option(
        '--cluster',
        'ask the cluster for the schemas of other kinds, and let modules read it; so does naming one below',
      ),
  );

/** Finds kinds offline, and the rest in the cluster if the flags ask for that. `connected` is that cluster, if it is open. */
export async function kindFinder(flags: SchemaFlags, objects: KubernetesObject[], connected?: Cluster) {
  const findOffline = await offlineKinds(flags, objects);
  const mayAsk = namesCluster(flags);
  const asked = new Map<string, Promise<Found>>();
  let cluster = connected;

  return async (object: KubernetesObject): Promise<Found> => {
    const { apiVersion, kind } = readTarget(object);
    const found = await findOffline(object);
    if (!mayAsk || (found && !('problem' in found))) return found;
    const key = `${apiVersion} ${kind}`;
    cluster ??= await connectWith(flags);
    if (!asked.has(key))
      asked.set(
        key,
        cluster.discover({ apiVersion, kind }).catch((error: unknown) => {
          if (error instanceof KindNotServedError) return { problem: error.message };
          throw error;
        }),
      );
    return asked.get(key);
  };
}

/** The kind of an object that holds the plain name of a ConfigMap or Secret which gets a hash. */
export function kindOfReferrer(object: KubernetesObject, found: Found = { problem: 'give --crd or --cluster' }): Kind {
  if (!('problem' in found)) return found;
  throw new ManifestError(
    sourceLocation(object) ?? '',
    undefined,
    `${describeTarget(readTarget(object))} may refer to a ConfigMap or Secret that gets a hash, and only its schema can tell: ${found.problem}`,
  );
}
