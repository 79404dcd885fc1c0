import { strictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { kubeconfigOf } from '../../test/support/control-plane.ts';
import { Arena, PERKIND } from '../arena.ts';
import { median, timed } from '../measure.ts';

const EXAMPLE = 'examples/operator/operator.ts';
const HOME = 'web-apps-system';
const STARTS = 9;
const OBJECTS = 1000;
const IDLE_SECONDS = 30;

/** What it takes to run the example as its image would, but outside a pod. */
interface Installed {
  /** The arguments of Node, from the Dockerfile. */
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Has the API server write down each request of the operator. */
function auditFlags(folder: string): string[] {
  const rules = [{ level: 'Metadata', users: [`system:serviceaccount:${HOME}:web-apps`] }];
  const omitStages = ['ResponseStarted', 'ResponseComplete'];
  writeFileSync(
    join(folder, 'policy'),
    JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', omitStages, rules }),
  );
  return [`--audit-policy-file=${folder}/policy`, `--audit-log-path=${folder}/audit`];
}

function install(arena: Arena, cwd: string): Installed {
  const { output } = timed([...PERKIND, 'operator', 'render', EXAMPLE, '--image=unused:1', '--replicas=0', '-o=json']);
  // Only root may listen on the Service's usual port.
  const objects = JSON.parse(output, (key, value: unknown) =>
    key === 'port' && value === 443 ? 9443 : value,
  ) as object;
  arena.kubectl('apply', '--server-side', '-f', arena.save('operator.json', objects));
  const address = arena.kubectl('get', 'service', 'web-apps', '-n', HOME, '-o', 'jsonpath={.spec.clusterIP}');
  const token = arena.kubectl('create', 'token', 'web-apps', '-n', HOME).trim();
  const { server, certificateAuthority } = arena.plane;
  const kubeconfig = kubeconfigOf(
    { server, 'certificate-authority': certificateAuthority },
    { token },
    { namespace: HOME },
  );
  const [, entrypoint = ''] = /^ENTRYPOINT (.+)/m.exec(readFileSync(join(cwd, 'Dockerfile'), 'utf8')) ?? [];
  const env = {
    KUBECONFIG: arena.save('operator-kubeconfig', kubeconfig),
    PERKIND_MONITOR_ADDRESS: '127.0.0.1:0',
    PERKIND_WEBHOOK_ADDRESS: `${address}:9443`,
  };
  return { args: (JSON.parse(entrypoint.replace('/app/', '')) as string[]).slice(1), cwd, env };
}

/** Resolves when it leads, and its caches are complete. */
async function start({ args, cwd, env }: Installed) {
  const began = performance.now();
  const child = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const started = Promise.withResolvers<void>();
  let port = '';
  createInterface(child.stdout).on('line', (line) => {
    const { level, message } = JSON.parse(line) as Record<'level' | 'message', string>;
    if (level === 'error') console.error(line);
    port ||= /^Serving probes.* (\d+)$/.exec(message)?.[1] ?? '';
    if (message.startsWith('Started')) started.resolve();
  });
  child.on('exit', () => started.reject(new Error('The operator has ended')));
  await started.promise;
  const seconds = (performance.now() - began) / 1000;
  const get = (path: string) => fetch(`http://127.0.0.1:${port}${path}`);
  strictEqual((await get('/readyz')).status, 200);
  return {
    seconds,
    megabytes: () => Number(/^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / 1024,
    reconciles: async () =>
      Number(
        /^controller_runtime_reconcile_total\{.*"success"\} (\d+)/m.exec(await (await get('/metrics')).text())?.[1],
      ),
    stop: () => (child.kill(), once(child, 'exit')),
  };
}

async function measureStarts(arena: Arena, installed: Installed): Promise<void> {
  const rows: Record<string, { seconds: number; megabytes: number }[]> = {
    'that makes its certificate': [],
    'that finds one': [],
  };
  for (let round = 0; round < STARTS; round++) {
    arena.kubectl('patch', 'secret', 'web-apps-certificates', '-n', HOME, '--type=merge', '-p', '{"data":null}');
    for (const samples of Object.values(rows)) {
      await arena.settle();
      const running = await start(installed);
      samples.push({ seconds: running.seconds, megabytes: running.megabytes() });
      await running.stop();
    }
  }
  const size = statSync(join(installed.cwd, installed.args.at(-1) ?? '')).size / 1e6;
  console.log(`\n### The built example (${size.toFixed(2)} MB), until it is ready and leads (median of ${STARTS})\n`);
  console.log('| A replica | Seconds | Peak MB |\n|---|--:|--:|');
  for (const [name, samples] of Object.entries(rows)) {
    const of = (field: 'seconds' | 'megabytes') => median(samples.map((sample) => sample[field]));
    console.log(`| ${name} | ${of('seconds').toFixed(2)} | ${of('megabytes').toFixed(0)} |`);
  }
}

async function measureRequests(arena: Arena, installed: Installed, auditLog: string): Promise<void> {
  const lines = () => readFileSync(auditLog, 'utf8').trim().split('\n');
  async function printRequests(name: string, work: () => Promise<unknown>): Promise<void> {
    const before = lines().length;
    await work();
    const sorts = lines()
      .slice(before)
      .map((line) => {
        const { verb, objectRef } = JSON.parse(line) as { verb: string; objectRef?: { resource: string } };
        if (objectRef?.resource === 'leases') return 'lease';
        if (verb === 'list' || verb === 'watch') return 'cache';
        return /^(webapps|deployments|services|events)$/.test(objectRef?.resource ?? '') ? 'object' : 'other';
      });
    const counts = ['object', 'cache', 'lease', 'other'].map((sort) => sorts.filter((one) => one === sort).length);
    console.log(`| ${[name, ...counts, running.megabytes().toFixed(0)].join(' | ')} |`);
  }

  const spec = { image: 'example.com/web:1', ports: [{ name: 'http', port: 80 }] };
  const items = Array.from({ length: OBJECTS }, (_, index) => ({
    apiVersion: 'example.com/v2',
    kind: 'WebApp',
    metadata: { name: `item-${index}` },
    spec,
  }));
  const ready = () => arena.kubectl('get', 'webapps', '--no-headers').match(/ True\b/g)?.length;
  let running = await start(installed);
  arena.measure([...PERKIND, 'apply', '-f', arena.save('items.json', { apiVersion: 'v1', kind: 'List', items })]);
  while (ready() !== OBJECTS) await setTimeout(3000);
  await arena.settle();

  console.log(`\n### Its requests with ${OBJECTS.toLocaleString('en')} ready WebApps (one run)\n`);
  console.log(
    '| | About an object | Lists and watches | For the Lease | For the certificate | Peak MB |\n|---|--:|--:|--:|--:|--:|',
  );
  await printRequests(`idle for ${IDLE_SECONDS} s`, () => setTimeout(IDLE_SECONDS * 1000));
  await running.stop();
  await printRequests('after a restart, until each is reconciled', async () => {
    running = await start(installed);
    while ((await running.reconciles()) < OBJECTS) await setTimeout(200);
  });
  await running.stop();
}

export async function operator(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'perkind-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  timed([...PERKIND, 'operator', 'build', EXAMPLE, '--out', join(folder, 'dist')]);
  await Arena.run(
    async (arena) => {
      const installed = install(arena, join(folder, 'dist'));
      await measureStarts(arena, installed);
      await measureRequests(arena, installed, join(folder, 'audit'));
    },
    { controllers: true, pods: 'simulated', apiServerFlags: auditFlags(folder) },
  );
}
