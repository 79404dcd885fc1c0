import { existsSync } from 'node:fs';
import { connect, readManifests } from '@perkind/core';
import { Arena, PERKIND, type ConfigMapFile } from '../arena.ts';
import { compare } from '../measure.ts';

type Command = (namespace: string, file: string) => string[];

const program =
  (name: string): Command =>
  (namespace, file) => [process.execPath, `bench/programs/${name}.mjs`, 'apply', namespace, file];
const perkindApply: Command = (namespace, file) => [...PERKIND, 'apply', '-n', namespace, '-f', file];
const kubectlApply =
  ({ plane }: Arena): Command =>
  (namespace, file) => [plane.kubectl, 'apply', '--server-side', '-n', namespace, '-f', file];

const peers = (arena: Arena) => ({
  kubectl: kubectlApply(arena),
  'client-node': program('client-node'),
  'kubernetes-fluent-client': program('fluent-client'),
  'node:https': program('https'),
});

/** One run, in a new namespace unless one is given. What it stored is checked. */
function applying(arena: Arena, command: Command, file: ConfigMapFile, namespace = arena.newNamespace()) {
  const sample = arena.measure(command(namespace, file.path));
  arena.assertStored(namespace, file);
  return sample;
}

const each = <To>(commands: Record<string, Command>, map: (command: Command) => To) =>
  Object.fromEntries(Object.entries(commands).map(([name, command]) => [name, map(command)]));

export const one = () =>
  Arena.run((arena) => {
    const file = arena.configMaps(1);
    const commands = { perkind: program('perkind'), ...peers(arena) };
    compare(
      'Start, connect and ensure one object',
      15,
      each(commands, (command) => () => applying(arena, command, file)),
    );
  });

export const create = () =>
  Arena.run((arena) => {
    const file = arena.configMaps(1000);
    const commands = { 'perkind apply': perkindApply, ...peers(arena) };
    compare(
      '1,000 new ConfigMaps',
      5,
      each(commands, (command) => () => applying(arena, command, file)),
    );
  });

export const unchanged = () =>
  Arena.run((arena) => {
    const file = arena.configMaps(1000);
    const again = (command: Command) => {
      const namespace = arena.newNamespace();
      applying(arena, command, file, namespace);
      return () => applying(arena, command, file, namespace);
    };
    const listed = arena.newNamespace();
    applying(arena, program('https'), file, listed);
    compare('1,000 unchanged ConfigMaps', 5, {
      ...each({ 'perkind apply': perkindApply, ...peers(arena) }, again),
      'node:https, only listing them': () =>
        arena.measure([process.execPath, 'bench/programs/https.mjs', 'list', listed]),
    });
  });

export const scale = () =>
  Arena.run((arena) => {
    const [few, many] = [arena.configMaps(1000), arena.configMaps(10_000)];
    compare('perkind apply, ten times as many new ConfigMaps', 3, {
      '1,000': () => applying(arena, perkindApply, few),
      '10,000': () => applying(arena, perkindApply, many),
    });
  });

export const MANIFESTS = '../shared/corpus/manifests';

/** The public manifests as one set: each object once, and none that the server refuses. A webhook would block the rest. */
export async function applicableManifests(arena: Arena) {
  const all = await readManifests(MANIFESTS, { recursive: true });
  const distinct = new Map(all.map((object) => [`${object.kind} ${object.metadata?.name}`, object]));
  const objects = [...distinct.values()].filter(({ kind }) => !kind?.includes('Webhook'));
  for (const { metadata } of objects) delete metadata?.namespace;
  const cluster = await connect({ kubeconfig: arena.kubeconfig });
  arena.kubectl('create', 'serviceaccount', 'default');
  const { results } = await cluster.ensureAll(objects, { continueOnError: true });
  return objects.filter((_, index) => !results[index]?.error);
}

export async function manifests() {
  if (!existsSync(MANIFESTS)) return console.log(`\nSkipped the public manifests: there is no ${MANIFESTS}`);
  await Arena.run(async (arena) => {
    const items = await applicableManifests(arena);
    const file = arena.save('manifests.json', { apiVersion: 'v1', kind: 'List', items });
    compare(`${items.length} unchanged objects from public manifests`, 7, {
      'perkind apply'() {
        const sample = arena.measure(perkindApply('default', file));
        if (sample.output.match(/ unchanged$/gm)?.length !== items.length) throw new Error(sample.output);
        return sample;
      },
      kubectl: () => arena.measure([...kubectlApply(arena)('default', file), '--field-manager=perkind']),
    });
  });
}
