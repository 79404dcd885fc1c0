import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { kubeconfigOf } from '../../support/control-plane.ts';
import { useFolders, writeFiles } from '../../support/files.ts';
import { linkWorkspace } from '../../support/project.ts';

const t = useSharedCluster();
const folderWith = useFolders();

/** Two controllers, which each log the objects that have the operator's name as a label. */
const sourceOf = (name, more) => `
import { ConfigMap } from '@perkind/config-map';
import { admission, controller, operator } from '@perkind/core/operator';
import { Secret } from '@perkind/secret';

setInterval(() => {}, 1000);
async function reconcile({ kind, data }, { log }) {
  log.info('began ' + kind, { size: 1n });
  if (data?.does === 'stall') await new Promise(() => {});
  if (data?.does === 'linger') await new Promise((resolve) => process.once('SIGTERM', () => setTimeout(resolve, 200)));
  if (data?.does === 'leak') void Promise.reject(new Error('nobody waits for this'));
  if (data?.does === 'throw') throw Object.assign(new Error('one\\ntwo', { cause: new Error('three') }), { headers: { authorization: 'hunter2' } });
  log.info('ended ' + kind);
}
export default operator({
  name: '${name}',
  namespace: '${t.namespace}',
  controllers: [ConfigMap, Secret].map((kind) => controller(kind, { labelSelector: '${name}', reconcile })),
  lease: { retryPeriod: 100 },
  ${more}
});`;

/** Installs an operator, and gives a way to start its replicas, each under its ServiceAccount. */
async function install({ more = '', keep = () => true } = {}) {
  const name = unique('hooks');
  const home = `${name}-system`;
  const { server, token, certificateAuthority } = t.access;
  const user = `system:serviceaccount:${home}:${name}`;
  const cwd = folderWith({
    'operator.mjs': sourceOf(name, more),
    'main.mjs': `import hooks from './operator.mjs';\nawait hooks.run();`,
    'objects.mjs': `import hooks from './operator.mjs';\nconsole.log(JSON.stringify(hooks.objects()));\nprocess.exit();`,
  });
  const cluster = { server, 'certificate-authority': certificateAuthority };
  writeFiles(cwd, { kubeconfig: kubeconfigOf(cluster, { token, as: user }, { namespace: home }) });
  linkWorkspace(cwd);
  const [text] = await once(createInterface(spawn(process.execPath, ['objects.mjs'], { cwd }).stdout), 'line');
  const objects = JSON.parse(text).filter(keep);
  await t.cluster.ensureAll(objects);
  onTestFinished(() => t.cluster.removeAll(objects.filter(({ webhooks }) => webhooks)));
  const mayLead = ['auth', 'can-i', 'create', 'leases', '-n', home, `--as=${user}`];
  await expect.poll(() => t.tryKubectl(mayLead).status).toBe(0);

  function start(variables = {}) {
    const addresses = { PERKIND_MONITOR_ADDRESS: '127.0.0.1:0', PERKIND_WEBHOOK_ADDRESS: '127.0.0.1:0' };
    const env = { KUBECONFIG: join(cwd, 'kubeconfig'), ...addresses, ...variables };
    const child = spawn(process.execPath, ['main.mjs'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void child.kill('SIGKILL'));
    const entries = [];
    createInterface(child.stdout).on('line', (line) => entries.push(JSON.parse(line)));
    const find = (text) => entries.find(({ message }) => message.includes(text));
    const logged = (text) =>
      expect
        .poll(() => find(text), { interval: 20 })
        .toBeDefined()
        .then(() => find(text));
    async function get(path) {
      const port = /\d+/.exec((await logged('Serving probes')).message);
      const response = await fetch(`http://127.0.0.1:${port}${path}`);
      return { status: response.status, text: await response.text() };
    }
    return { child, entries, find, logged, get, exitCode: once(child, 'close').then(([code]) => code) };
  }
  const create = (kind, data = {}) =>
    t.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind, metadata: { name, labels: { [name]: '' } }, data });
  return { name, start, create, holder: () => t.stored('lease', name, '-n', home).spec.holderIdentity };
}

test('one replica runs all the controllers, and on SIGTERM finishes its reconcile before the other takes over', async () => {
  const { name, start, create } = await install();
  create('Secret');
  create('ConfigMap', { does: 'linger' });
  const leader = start();
  await leader.logged('began ConfigMap');
  await leader.logged('ended Secret');
  const standby = start();
  await expect.poll(() => standby.get('/readyz')).toEqual({ status: 200, text: 'ok\n' });
  expect((await standby.get('/healthz')).status).toBe(200);
  expect((await leader.get('/metrics')).text).toContain(`leader_election_master_status{name="${name}"} 1`);
  expect((await standby.get('/metrics')).text).toContain(`leader_election_master_status{name="${name}"} 0`);
  expect(standby.find('began')).toBeUndefined();

  leader.child.kill('SIGTERM');
  expect(await leader.exitCode).toBe(0);
  expect(leader.find('ended ConfigMap')).toBeDefined();
  const { time } = await standby.logged('Leading');
  expect(time >= leader.entries.findLast(({ message }) => message === 'Stopped').time).toBe(true);
  await standby.logged('ended Secret');
});

test('every replica serves the webhooks, and is not ready while it still serves them after SIGTERM', async () => {
  const { start } = await install({
    more: 'webhooks: [admission(Secret, { objectSelector: { matchLabels: { no: "one" } }, validate() {} })]',
  });
  const [leader, standby] = [start(), start({ KUBERNETES_SERVICE_HOST: '127.0.0.1' })];
  for (const replica of [leader, standby]) {
    await replica.logged('Serving webhooks');
    expect((await replica.get('/readyz')).status).toBe(200);
  }
  standby.child.kill('SIGTERM');
  await standby.logged('Stopping, on SIGTERM');
  expect((await standby.get('/readyz')).status).toBe(503);
  expect((await standby.get('/healthz')).status).toBe(200);
  const socket = connect(Number(/\d+/.exec(standby.find('Serving webhooks').message)), '127.0.0.1');
  await once(socket, 'connect');
  socket.destroy();
});

test('an entry of the log is one line of JSON, with a stack, and without what else the error holds', async () => {
  const { name, start, create } = await install();
  create('ConfigMap', { does: 'throw' });
  const replica = start();
  expect(await replica.logged('the reconcile failed')).toMatchObject({
    time: expect.stringMatching(/^\d{4}-.+Z$/),
    level: 'error',
    name: 'configmap',
    object: { kind: 'ConfigMap', namespace: t.namespace, name },
    error: 'one\ntwo',
    cause: 'three',
    stack: expect.stringContaining('operator.mjs:'),
  });
  expect(replica.find('began').fields).toEqual({ size: '1' });
  expect(JSON.stringify(replica.entries)).not.toContain('hunter2');
});

test('a controller that may not list stops the process, which frees its Lease', async () => {
  const { start, holder } = await install({ keep: ({ metadata }) => metadata.namespace !== t.namespace });
  const replica = start();
  expect(await replica.exitCode).toBe(1);
  expect(replica.find('has failed')).toMatchObject({ level: 'error', error: expect.stringContaining('cannot list') });
  expect(holder()).toBe('');
});

test('a rejection that nothing handles stops it in order', async () => {
  const { start, create, holder } = await install();
  create('ConfigMap', { does: 'leak' });
  const replica = start();
  expect(await replica.exitCode).toBe(1);
  expect(replica.find('nothing has caught').error).toBe('nobody waits for this');
  expect(holder()).toBe('');
});

test('a second signal ends it at once', async () => {
  const { start, create } = await install();
  create('ConfigMap', { does: 'stall' });
  const replica = start();
  await replica.logged('began ConfigMap');
  replica.child.kill('SIGINT');
  await replica.logged('Stopping, on SIGINT');
  replica.child.kill('SIGINT');
  expect(await replica.exitCode).toBe(1);
});

test('it says why it cannot start', async () => {
  const { start } = await install();
  const taken = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void taken.close());
  await once(taken, 'listening');
  const causes = [
    ['PERKIND_MONITOR_ADDRESS must be like', { PERKIND_MONITOR_ADDRESS: '8080' }],
    ['Set PERKIND_MONITOR_ADDRESS to another', { PERKIND_MONITOR_ADDRESS: `127.0.0.1:${taken.address().port}` }],
    ['no-such-kubeconfig', { KUBECONFIG: join(folderWith(), 'no-such-kubeconfig') }],
  ];
  for (const [cause, variables] of causes) {
    const replica = start(variables);
    expect(await replica.exitCode).toBe(1);
    expect(replica.find('cannot start').error).toContain(cause);
  }
});
