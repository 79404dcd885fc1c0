// An operator made of `control` and `lead` as processes, under only the rights that it derives.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { projectOf } from '../../formats/released-project.ts';
import { useOwnCluster } from '../../support/cluster.ts';
import { kubeconfigOf } from '../../support/control-plane.ts';
import { ROOT, useFolders } from '../../support/files.ts';
import { perkind, run, succeeding } from '../../support/processes.ts';
import { answerWith, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { lagWatches } from './controllers.ts';

const folderWith = useFolders();
const EXAMPLE = join(projectOf(join(ROOT, 'test/formats/release-2'), folderWith()), 'examples/operator');
const apiServerFlags = ['--enable-admission-plugins=OwnerReferencesPermissionEnforcement'];
const t = useOwnCluster({ crds: join(EXAMPLE, 'crd.yaml'), apiServerFlags });
const proxy = useProxy(t);
const directory = folderWith();

function startOperator() {
  const token = t.kubectl(['create', 'token', 'web-app-operator']).trim();
  // The proxy speaks plain HTTP.
  const config = kubeconfigOf({ server: proxy.url }, { token }, { namespace: t.namespace });
  const args = [join(EXAMPLE, 'main.ts'), '--directory', directory, '--listen=127.0.0.1:0', '--lease-seconds=4'];
  const running = run(process.execPath, args, { env: { KUBECONFIG: join(folderWith({ config }), 'config') } });
  onTestFinished(async ({ task }) => {
    running.child.kill('SIGKILL');
    if (task.result.state === 'fail') console.error(await running);
  });
  return running;
}

function put(names, spec) {
  const items = names.map((name) => ({
    apiVersion: 'example.com/v1',
    kind: 'WebApp',
    metadata: { name },
    spec: { replicas: 0, ...spec },
  }));
  t.kubectl(['apply', '-f', '-'], { apiVersion: 'v1', kind: 'List', items });
}

const passwords = new Map();

/** Until each of these, and nothing else, has its children and its entry. No password may ever change. */
async function converged(names, image) {
  function state() {
    const all = Object.groupBy(t.stored('webapps,deployments,secrets').items, ({ kind }) => kind);
    const each = (kind, pick) => (all[kind] ?? []).map((one) => `${one.metadata.name} ${pick(one)}`);
    for (const { metadata, data } of all.Secret ?? []) {
      const owner = metadata.ownerReferences[0].uid;
      passwords.set(owner, new Set(passwords.get(owner)).add(data.password));
    }
    const entries = new Set(readdirSync(directory));
    return [
      each(
        'WebApp',
        ({ metadata, status }) => status?.observedGeneration === metadata.generation && entries.delete(metadata.uid),
      ),
      each('Deployment', ({ spec }) => spec.template.spec.containers[0].image === image),
      each('Secret', () => true),
      [...entries],
    ];
  }
  const all = names.map((name) => `${name} true`);
  await expect.poll(state, { timeout: 90_000, interval: 300 }).toEqual([all, all, all, []]);
  expect([...passwords.values()].filter(({ size }) => size > 1)).toEqual([]);
}

test(
  'it converges through a restart, an expired watch, a SIGKILL, and deletions while it was down',
  { timeout: 240_000 },
  async () => {
    await succeeding(
      perkind(['apply', '-f', join(EXAMPLE, 'install.ts'), '-n', t.namespace, '--kubeconfig', t.access.kubeconfig]),
    );
    const lag = lagWatches(proxy);
    const first = startOperator();
    put([...'abcdef'], { image: 'one', port: 80 });
    await converged([...'abcdef'], 'one');

    lag.pause();
    t.kubectl(['delete', 'deployment', 'a']);
    t.kubectl(['delete', 'webapp', 'f', '--wait=false']);
    proxy.reset();
    proxy.on(/watch=true/, answerWith(410, { ...statusOf(410, 'too old resource version'), reason: 'Expired' }), 4);
    proxy.cut();
    await converged([...'abcde'], 'one');

    put([...'abcdegh'], { image: 'two' });
    await t.access.restartApiServer();
    await converged([...'abcdegh'], 'two');
    expect(t.kubectl(['get', 'services', '-o', 'name'])).toBe('');

    put([...'abcdeghij'], { image: 'three' });
    first.child.kill('SIGKILL');
    t.kubectl(['delete', 'webapp', 'a', 'b', '--wait=false']);
    t.kubectl(['delete', 'deployment', 'c']);
    const second = startOperator();
    await converged([...'cdeghij'], 'three');

    second.child.kill('SIGTERM');
    const { code, stdout } = await second;
    expect([code, stdout.includes('forbidden'), t.stored('lease', 'web-app').spec.holderIdentity]).toEqual([
      0,
      false,
      '',
    ]);
    expect(t.kubectl(['events', '--for=webapp/c'])).toContain('Rolling out three');
  },
);
