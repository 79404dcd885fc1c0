// A cluster that others may use, and where the operator may be deployed. Of the operator's objects it gets only the CRDs.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { WireObject } from '@perkind/core';
import { asText, dig, isList } from '@perkind/core/json';
import { connectWith } from '../../connection.ts';
import { print, printWarnings } from '../../terminal.ts';
import { findElection, watchForCopies } from './election.ts';
import { planCrds } from './shared-crds.ts';
import type { DevFlags, Run, Stage } from './stage.ts';

/** The operator's process has no KUBECONFIG of its own. */
function kubeconfigFiles({ kubeconfig }: DevFlags): string[] {
  if (kubeconfig) return [resolve(kubeconfig)];
  const paths = process.env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  return (paths.length ? paths : [join(homedir(), '.kube/config')]).filter(existsSync).map((path) => resolve(path));
}

function warnOfAdmission(objects: WireObject[]): void {
  const names = objects.flatMap(({ kind, webhooks }) => {
    const phase = kind === 'MutatingWebhookConfiguration' ? 'mutating' : 'validating';
    return isList(webhooks) ? webhooks.map((webhook) => `\n  ${phase} ${asText(dig(webhook, 'name'))}`) : [];
  });
  if (!names.length) return;
  printWarnings([
    'the cluster is given no way to reach these admission webhooks, so they are not in effect. ' +
      `Those of a deployed copy go on as they are.${names.join('')}`,
  ]);
}

export async function openNamedCluster(flags: DevFlags & { context: string }): Promise<Stage> {
  const { context } = flags;
  const cluster = await connectWith({ context, kubeconfig: flags.kubeconfig, fieldManager: 'perkind-dev' });
  const kubeconfig = kubeconfigFiles(flags);
  print(`Using the context ${context}, at ${cluster.server}. The operator has your rights there, and not its own.\n`);

  async function run({ child, outline, signal, restart }: Run): Promise<void> {
    const { name, hasControllers, objects } = outline;
    const search = { name, namespace: flags.namespace, signal };
    const crds = await planCrds(cluster, objects, signal);
    const election = hasControllers ? await findElection(cluster, search) : undefined;
    await crds.write();
    warnOfAdmission(objects);
    printWarnings(crds.warnings);

    const namespace = election?.namespace ?? flags.namespace;
    if (election) print(`Its controllers run only while it holds the Lease ${namespace}/${name}.\n`);
    else print('It has no controllers, so nothing of it runs on this cluster.\n');
    signal.throwIfAborted();
    child.start({ connection: { kubeconfig, context, namespace }, isShared: true });
    if (!election?.seesAllNamespaces) return void (await child.ended);

    const ended = new AbortController();
    void child.ended.then(() => ended.abort());
    const other = await watchForCopies(cluster, name, election, ended.signal);
    if (other) restart(`Another copy has taken the Lease ${other}/${name}`);
  }
  return { run, close: () => cluster.close() };
}
