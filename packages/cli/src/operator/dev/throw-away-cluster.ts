import { pathToFileURL } from 'node:url';
import type { Cluster } from '@perkind/core';
import type { LocalInstaller, Operator } from '@perkind/core/operator';
import { installedPath } from '@perkind/generator';
import { print } from '../../terminal.ts';
import type { DevFlags, Run, Stage } from './stage.ts';

/** Core's own files, as its simulated node does not work from a bundle. */
const importTesting = () =>
  import(pathToFileURL(installedPath('packages/core/dist/testing.js')).href) as Promise<
    typeof import('@perkind/core/testing')
  >;

const quoted = (path: string) => (/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`);

/** As much of an operator as `lab.run` calls. The cluster is prepared from here, and the rest is up to the process. */
function inItsProcess({ child, outline: { name } }: Run, kubeconfig: string): Operator {
  async function start(account: Cluster, { local }: { local: LocalInstaller }) {
    const { namespace } = account;
    const impersonate = { user: `system:serviceaccount:${namespace}:${name}` };
    child.start({ connection: { kubeconfig, namespace, impersonate, proxyUrl: '' }, isShared: false });
    await local.install(await child.next('install'));
    child.channel.send('installed', undefined);
    await child.next('confirm');
    await local.confirm();
    child.channel.send('confirmed', undefined);
    return { done: child.ended, stop: () => child.stop() };
  }
  return { name, kinds: [], start } as unknown as Operator;
}

export async function openThrowAwayCluster(flags: DevFlags): Promise<Stage> {
  print('Starting a throw-away cluster, with simulated pods.\n');
  const { startCluster } = await importTesting();
  const lab = await startCluster({ pods: 'simulated' });
  print([
    'To reach it from another terminal:\n\n',
    { text: `  export KUBECONFIG=${quoted(lab.kubeconfig)}\n`, colour: 'bold' },
    { text: `  ${quoted(lab.kubectl)} get namespaces\n\n`, colour: 'bold' },
    'It goes, with all its objects, when you press Ctrl-C.\n\n',
  ]);
  return {
    async run(run) {
      const namespace = flags.namespace ?? `${run.outline.name}-system`;
      const running = await lab.run(inItsProcess(run, lab.kubeconfig), { namespace });
      await running.done;
    },
    close: lab.stop,
  };
}
