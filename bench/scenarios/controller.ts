import { strictEqual } from 'node:assert';
import { Arena, PERKIND } from '../arena.ts';
import { median, printMedians, type Sample } from '../measure.ts';

const run = (arena: Arena, program: string, ...args: string[]) =>
  arena.measure([process.execPath, '--expose-gc', `bench/programs/${program}.mjs`, ...args]);

function filledWith(arena: Arena, count: number, make: (name: string) => object): string {
  const items = Array.from({ length: count }, (_, index) => ({
    ...make(`item-${index}`),
    metadata: { name: `item-${index}` },
  }));
  const namespace = arena.newNamespace();
  arena.measure([
    ...PERKIND,
    'apply',
    '-n',
    namespace,
    '-f',
    arena.save('items.json', { apiVersion: 'v1', kind: 'List', items }),
  ]);
  return namespace;
}

const webApp = () => ({ apiVersion: 'example.com/v1', kind: 'WebApp', spec: { image: 'example.com/web:1' } });

export const controller = () =>
  Arena.run((arena) => {
    arena.kubectl('apply', '-f', 'test/formats/release-2/examples/operator/crd.yaml');
    const rows: { name: string; samples: Sample[] }[] = [];
    for (const count of [100, 1000]) {
      const namespaces = [1, 2, 3].map(() => filledWith(arena, count, webApp));
      for (const state of ['new', 'after a restart']) {
        const samples = namespaces.map((namespace) => run(arena, 'controller', 'converge', namespace, String(count)));
        rows.push({ name: `${count.toLocaleString('en')}, ${state}`, samples });
      }
      for (const namespace of namespaces) {
        const statuses = arena.kubectl(
          'get',
          'webapps',
          '-n',
          namespace,
          '-o',
          'jsonpath={.items[*].status.observedGeneration}',
        );
        strictEqual(statuses.split(' ').length, count);
      }
    }
    printMedians('A controller: objects with a finalizer, three children and a status each', rows);
  });

export const churn = () =>
  Arena.run((arena) => {
    const namespace = filledWith(arena, 100, () => ({ apiVersion: 'v1', kind: 'ConfigMap' }));
    const heaps = run(arena, 'controller', 'churn', namespace, '100000').output.trim().split('\n');
    console.log(`\n### A controller's heap over 100,000 events\n\nAfter each 20,000: ${heaps.join(', ')} MB.`);
  });

function deployment(name: string) {
  const labels = { app: name, team: 'bench' };
  const env = ['ONE', 'TWO', 'THREE'].map((key) => ({ name: key, value: name }));
  const resources = { requests: { cpu: '100m', memory: '64Mi' } };
  const containers = [{ name: 'web', image: 'example.com/web:1', env, resources, ports: [{ containerPort: 80 }] }];
  const template = { metadata: { labels }, spec: { containers } };
  return { apiVersion: 'apps/v1', kind: 'Deployment', spec: { selector: { matchLabels: labels }, template } };
}

export const cache = () =>
  Arena.run((arena) => {
    const namespace = filledWith(arena, 20_000, deployment);
    const rows = Object.entries({ perkind: [] as number[][], 'client-node': [] as number[][] });
    for (let round = 0; round < 5; round++)
      for (const [library, samples] of rows)
        samples.push(run(arena, 'cache', library, namespace).output.split(' ').map(Number));
    console.log('\n### Cache 20,000 Deployments (median of 5)\n\n| | CPU seconds | Heap MB |\n|---|--:|--:|');
    for (const [library, samples] of rows) {
      const [count, seconds = NaN, megabytes = NaN] = [0, 1, 2].map((column) =>
        median(samples.map((sample) => sample[column] ?? NaN)),
      );
      strictEqual(count, 20_000);
      console.log(`| ${library} | ${seconds.toFixed(2)} | ${megabytes.toFixed(0)} |`);
    }
  });
