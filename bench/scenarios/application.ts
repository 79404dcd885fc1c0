import { ok } from 'node:assert';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readManifests, toYaml, type KubernetesObject } from '@perkind/core';
import { install } from '../../test/support/conda-forge.ts';
import { Arena, PERKIND } from '../arena.ts';
import { compare, printMedians, type Sample } from '../measure.ts';
import { applicableManifests, MANIFESTS } from './apply.ts';

const CRDS = ['cert-manager', 'argo-cd/application-crd.yaml'].map((path) => `${MANIFESTS}/../crds/${path}`);

/** A chart whose one template is a file as it is, so that Helm spends no time on templating. */
function writeChart(folder: string, objects: KubernetesObject[]): string {
  mkdirSync(join(folder, 'templates'));
  writeFileSync(join(folder, 'Chart.yaml'), toYaml({ apiVersion: 'v2', name: 'shop', version: '1.0.0' }));
  writeFileSync(join(folder, 'templates/all.yaml'), '{{ .Files.Get "objects.yaml" }}');
  writeFileSync(join(folder, 'objects.yaml'), toYaml(objects));
  return join(folder, 'objects.yaml');
}

export async function application() {
  if (!existsSync(MANIFESTS)) return console.log(`\nSkipped the application: there is no ${MANIFESTS}`);
  const helm = await install('kubernetes-helm', '4.2', 'helm');
  let objects = await readManifests(CRDS);
  await Arena.run(async (arena) => void (objects = [...objects, ...(await applicableManifests(arena))]));
  const chart = mkdtempSync(join(tmpdir(), 'perkind-bench-'));
  const file = writeChart(chart, objects);
  const commands = {
    'perkind apply --app': () => [...PERKIND, 'apply', '--app', 'shop', '-f', file],
    'helm upgrade --install': () => [helm, 'upgrade', '--install', 'shop', chart],
    'kubectl apply --server-side': ({ plane }: Arena) => [plane.kubectl, 'apply', '--server-side', '-f', file],
  };
  const rows = Object.entries(commands).map(([name, command]) => ({
    name,
    command,
    first: [] as Sample[],
    again: [] as Sample[],
  }));
  try {
    // Cluster-wide objects cannot be shared, so each install has a server of its own.
    for (const { command, first, again } of [...rows, ...rows.toReversed(), ...rows]) {
      await Arena.run(async (arena) => {
        arena.kubectl('create', 'serviceaccount', 'default');
        await arena.settle();
        first.push(arena.measure(command(arena)));
        ok(arena.kubectl('get', '-f', file, '-o', 'name').trim().split('\n').length === objects.length);
        await arena.settle();
        for (let round = 0; round < 3; round++) again.push(arena.measure(command(arena)));
      });
    }
  } finally {
    rmSync(chart, { recursive: true });
  }
  const size = `${objects.length} objects and ${(toYaml(objects).length / 1e6).toFixed(1)} MB`;
  printMedians(
    `An application of ${size}, installed`,
    rows.map(({ name, first }) => ({ name, samples: first })),
  );
  printMedians(
    'The same application, unchanged',
    rows.map(({ name, again }) => ({ name, samples: again })),
  );
}

export const applicationScale = () =>
  Arena.run((arena) => {
    const files = { '500': arena.configMaps(500), '5,000': arena.configMaps(5000) };
    const namespaces = new Map<string, string>();
    const contenders = (isNew: boolean) =>
      Object.fromEntries(
        Object.entries(files).map(([name, file]) => [
          name,
          () => {
            const namespace = (!isNew && namespaces.get(name)) || arena.newNamespace();
            namespaces.set(name, namespace);
            const sample = arena.measure([...PERKIND, 'apply', '--app', 'shop', '-n', namespace, '-f', file.path]);
            arena.assertStored(namespace, file);
            return sample;
          },
        ]),
      );
    compare('An application of ten times as many ConfigMaps, installed', 3, contenders(true));
    compare('The same, unchanged', 3, contenders(false));
  });
