import { ConfigError, SetError } from '@perkind/core';
import type { Cluster, KubernetesObject, SetEntry, SetOptions } from '@perkind/core';
import { describeFailure, describeTarget, readTarget, sourceLocation } from '@perkind/core/manifest';
import { Option, type Command } from 'commander';
import { connectWith, withConnectionFlags, type ConnectionFlags } from './connection.ts';
import { outputOption, wholeNumber, withFileFlags, type FileFlags } from './flags.ts';
import { readObjects } from './read-objects.ts';
import { savePrevious } from './save-previous.ts';
import { withProgress } from './terminal.ts';

export interface SetFlags extends FileFlags, ConnectionFlags {
  cluster?: string;
  output: string;
  snake?: boolean;
  concurrency?: number;
  continueOnError?: boolean;
}

/** Adds the flags of every command that works on a set of manifests, after the command's own. */
export const withSetFlags = (command: Command): Command =>
  withConnectionFlags(
    withFileFlags(command)
      .option('-n, --namespace <name>', "for objects that name none (default: the context's)")
      .option('--snake', 'the manifests are in snake_case')
      .option('--concurrency <count>', 'how many objects to work on at once (default: 16)', wholeNumber)
      .option('--continue-on-error', 'try every object, even after a failure')
      .addOption(outputOption(['text', 'json'])),
  ).option('--cluster <name>', 'a cluster of the kubeconfig');

export const dryRunOption = (): Option =>
  new Option('--dry-run [mode]', 'write nothing; it is always the server that predicts the result').choices([
    'server',
    'client',
    'none',
  ]);

export const isDryRun = ({ dryRun }: { dryRun?: string | boolean }): boolean => Boolean(dryRun) && dryRun !== 'none';

/** As with kubectl, `-n` never quietly loses to a namespace in a manifest. */
async function refuseOtherNamespaces(
  cluster: Cluster,
  objects: KubernetesObject[],
  wanted: string | undefined,
  signal: AbortSignal,
) {
  for (const object of wanted ? objects : []) {
    const { apiVersion, kind, namespace = wanted } = readTarget(object);
    if (namespace === wanted) continue;
    const found = await cluster.discover({ apiVersion, kind, signal }).catch(() => undefined);
    // The set then reports every object as not tried.
    if (signal.aborted) return;
    if (found?.namespaced === false) continue;
    throw new ConfigError(
      `${sourceLocation(object)}: ${describeTarget(readTarget(object))} is not in the namespace ${wanted} that -n names; leave out -n, or the object's namespace`,
    );
  }
}

export interface SetRun {
  results: SetEntry[];
  /** 0, 1 after a failure, or 130 after Ctrl-C. */
  exitCode: number;
  errors: string[];
}

type Work = (
  cluster: Cluster,
  objects: KubernetesObject[],
  options: SetOptions & { signal: AbortSignal },
) => Promise<{ results: SetEntry[] }>;

/** Reads the manifests, connects and works. Ctrl-C lets the writes under way finish; a second one ends the process. */
export async function runSet(flags: SetFlags, doing: string, work: Work): Promise<SetRun> {
  let connecting: Promise<Cluster> | undefined;
  const connectOnce = () => (connecting ??= connectWith(flags, flags.cluster));
  const objects = await readObjects(flags, async () => (await connectOnce()).namespace);
  const cluster = await connectOnce();
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupt.abort());
  try {
    await refuseOtherNamespaces(cluster, objects, flags.namespace, interrupt.signal);
    let done = 0;
    const { results } = await withProgress(`${doing} ${objects.length} objects`, (update) =>
      work(cluster, objects, {
        casing: flags.snake ? 'snake' : 'wire',
        concurrency: flags.concurrency,
        continueOnError: flags.continueOnError,
        signal: interrupt.signal,
        onProgress: () => update(++done < objects.length ? `${doing} ${done} of ${objects.length}` : 'Waiting'),
      }),
    );
    const errors = results.flatMap((target, index) =>
      target.error ? describeFailure(objects[index] ?? {}, target, target.error) : [],
    );
    errors.push(...savePrevious(results, flags.snake));
    return { results, errors, exitCode: errors.length ? 1 : 0 };
  } catch (error) {
    if (!(error instanceof SetError)) throw error;
    const errors = [error.message, ...savePrevious(error.results, flags.snake)];
    return { results: error.results, errors, exitCode: interrupt.signal.aborted ? 130 : 1 };
  } finally {
    await cluster.close();
  }
}
