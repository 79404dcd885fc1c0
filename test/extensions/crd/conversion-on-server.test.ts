import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { conversionGuards } from '../../../packages/core/src/extensions/operator/webhooks/conversion-guard.ts';
import { rejectionOf, unique } from '../../support/cluster.ts';
import { defineStore, down, RICH, RICH_AT_V1, up, V1, V2 } from './conversion-kind.ts';
import { useWebhooks } from './conversion-server.ts';

const { lab, kubectl, install, read, logged } = useWebhooks();
const group = `${unique('conversion')}.example.com`;
const Store = defineStore(group);
const [AT_V1, AT_V2] = ['v1', 'v2'].map((version) => `stores.${version}.${group}`);
const STATUS = { replicas: 2, primary: 'pod-0' };

const manifest = (version, name, spec, metadata = {}) => ({
  apiVersion: `${group}/${version}`,
  kind: 'Store',
  metadata: { name, ...metadata },
  spec,
});
const api = (version) => lab.api(Store.at(version));
const applyAs = (manager, object, ...flags) =>
  kubectl(['apply', '--server-side', `--field-manager=${manager}`, ...flags, '-f', '-'], object);
const patchV1 = (name, type, patch, ...flags) =>
  kubectl(['patch', AT_V1, name, `--type=${type}`, '-p', JSON.stringify(patch), ...flags]);

async function createRich(spec = RICH) {
  const name = unique('store');
  await api('v2').create(manifest('v2', name, spec));
  await api('v2').status.patch({ name }, { status: STATUS });
  return name;
}

/** The object at v1, with one kept value replaced by hand. */
async function forged(name, from, to) {
  const object = await api('v1').get({ name });
  const { annotations } = object.metadata;
  const key = Object.keys(annotations).find((one) => annotations[one].includes(from));
  annotations[key] = annotations[key].replace(from, to);
  return object;
}

beforeAll(async () => {
  await install(Store, conversionGuards(Store));
  // The server takes a moment to learn of a webhook.
  const name = await createRich();
  const tryReplace = () => api('v1').replace(manifest('v1', name, RICH_AT_V1, { resourceVersion }), { check: true });
  const { resourceVersion } = (await api('v1').get({ name })).metadata;
  await vi.waitUntil(async () => (await tryReplace()).metadata.annotations, 30_000);
});

describe('fields that v1 lacks survive', () => {
  const changed = (name, metadata?) => manifest('v1', name, { ...RICH_AT_V1, replicas: 3 }, metadata);
  test.each(
    Object.entries({
      async 'a read and a PUT'(name) {
        const object = await read(AT_V1, name);
        expect(object.spec).toEqual(RICH_AT_V1);
        await kubectl(['replace', '-f', '-'], { ...object, spec: { ...object.spec, replicas: 3 } });
      },
      'a merge patch': (name) => patchV1(name, 'merge', { spec: { replicas: 3 } }),
      'a JSON patch that replaces all annotations': (name) =>
        patchV1(name, 'json', [
          { op: 'replace', path: '/spec/replicas', value: 3 },
          { op: 'add', path: '/metadata/annotations', value: { team: 'a' } },
        ]),
      'a client-side apply': (name) => kubectl(['apply', '-f', '-'], changed(name)),
      async 'a server-side apply, also one that takes its last annotation away'(name) {
        const spec = { gigabytes: 5, replicas: 3 };
        await applyAs('old', manifest('v1', name, spec, { annotations: { team: 'a' } }), '--force-conflicts');
        await applyAs('old', manifest('v1', name, spec));
      },
      'kubectl edit'(name) {
        const editor = join(lab.access.folder, `${name}.sh`);
        writeFileSync(editor, `sed -i '0,/^  replicas: 2/s//  replicas: 3/' "$1"`);
        return kubectl(['edit', AT_V1, name], undefined, { KUBE_EDITOR: `sh ${editor}` });
      },
      'kubectl replace with a fresh manifest': (name) => kubectl(['replace', '-f', '-'], changed(name)),
      'kubectl scale': (name) => kubectl(['scale', `${AT_V1}/${name}`, '--replicas=3']),
    }),
  )('%s', async (_, write) => {
    const name = await createRich();
    await write(name);
    const { spec, status, metadata } = await read(AT_V2, name);
    expect({ spec, status }).toEqual({ spec: { ...RICH, replicas: 3 }, status: STATUS });
    expect(metadata.generation).toBe(2);
    expect(Object.keys(metadata.annotations ?? {}).join()).not.toContain('perkind');
    expect(JSON.stringify(metadata.managedFields)).not.toContain('perkind.dev');
  });

  test('a write of the status, whose own fields survive storage', async () => {
    const name = await createRich();
    await patchV1(name, 'merge', { status: { replicas: 1, phase: 'Up' } }, '--subresource=status');
    await api('v2').status.ensure({ name }, { error: 'none' });
    const stored = await read(AT_V2, name);
    expect(stored).toMatchObject({ spec: RICH, metadata: { generation: 1 } });
    expect(stored.status).toEqual({ replicas: 1, primary: 'pod-0', error: 'none' });
    expect((await api('v1').get({ name })).status).toEqual({ replicas: 1, phase: 'Up' });
  });
});

test('changes win, removals stay, and the writer hears of what goes with them', async () => {
  const name = await createRich();
  const spec = { class: 'small', schedule: null, users: [{ name: 'cy' }, { name: 'bob', email: 'b@x' }] };
  const { stderr } = await patchV1(name, 'merge', { spec: { ...spec, rules: [{ host: 'b' }, { host: 'c' }] } });
  const { backup, ...rest } = RICH;
  expect((await read(AT_V2, name)).spec).toEqual({
    ...rest,
    class: 'small',
    users: [{ name: 'cy' }, { name: 'bob', email: 'b@x', role: 'reader' }],
    rules: [{ host: 'b', port: 2 }, { host: 'c' }],
  });
  for (const place of ['spec.backup.days', 'spec.users[*].role', 'spec.rules[*].port']) expect(stderr).toContain(place);
});

test('a server-side apply at v2 removes its fields while a manager at v1 exists', async () => {
  const name = unique('store');
  await applyAs('new', manifest('v2', name, { ...RICH, notes: { a: '1', b: '2' } }));
  await applyAs('old', manifest('v1', name, { gigabytes: 5, legacy: 'kept' }));
  const { tier, replicas, ...rest } = RICH;
  const fewer = { ...rest, notes: { b: '2' }, users: [{ name: 'ann' }, RICH.users[1]] };
  await applyAs('new', manifest('v2', name, fewer));
  expect((await read(AT_V2, name)).spec).toEqual({ ...fewer, tier: 'free', replicas: 1 });
  expect((await api('v1').get({ name })).spec.legacy).toBe('kept');

  await api('v2').status.ensure({ name }, { primary: 'pod-0', error: 'full' });
  await applyAs(
    'operator',
    { ...manifest('v2', name), status: { primary: 'pod-0', replicas: 1 } },
    '--subresource=status',
  );
  await api('v2').status.ensure({ name }, { primary: 'pod-0' });
  expect((await read(AT_V2, name)).status).toEqual({ primary: 'pod-0', replicas: 1 });

  await applyAs('old', manifest('v1', name, { gigabytes: 5 }));
  expect((await api('v1').get({ name })).spec.legacy).toBeUndefined();
  expect((await api('v2').get({ name })).spec).toEqual({ ...fewer, tier: 'free', replicas: 1 });
});

test('a server-side apply works though the fields that the functions need are of another version', async () => {
  const name = unique('store');
  await applyAs('old', manifest('v1', name, { gigabytes: 5 }));
  await applyAs('new', manifest('v2', name, { notes: { a: '1' }, quorum: 3 }, { labels: { team: 'a' } }));
  await applyAs('new', manifest('v2', name, { quorum: 5 }));
  const { spec, metadata } = await read(AT_V2, name);
  expect(spec).toEqual({ storage: { gigabytes: 5 }, quorum: 5, replicas: 1, tier: 'free' });
  expect(metadata.labels).toBeUndefined();
});

test('ensure settles through each version, and a write that changes nothing stores nothing', async () => {
  const name = unique('store');
  const objects = { v2: manifest('v2', name, RICH), v1: manifest('v1', name, { gigabytes: 5, legacy: 'x' }) };
  const ensure = async (version) => (await api(version).ensure(objects[version], { fieldManager: version })).changed;
  expect([await ensure('v2'), await ensure('v1')]).toEqual([true, true]);
  const before = await read(AT_V2, name);
  for (const version of ['v1', 'v1', 'v2', 'v2']) {
    expect(await ensure(version)).toBe(false);
    await api(version).replace(await api(version).get({ name }));
  }
  expect(await read(AT_V2, name)).toEqual(before);
  await patchV1(name, 'merge', { metadata: { labels: { team: 'a' } } });
  expect((await api('v2').get({ name })).metadata.generation).toBe(before.metadata.generation);
});

describe('annotations from the writer', () => {
  test('do not take the object back to when they were copied', async () => {
    const name = await createRich();
    const { annotations } = (await api('v1').get({ name })).metadata;
    await api('v2').patch({ name }, { spec: { tier: 'free', backup: { days: 9 } } });
    await kubectl(['apply', '-f', '-'], manifest('v1', name, RICH_AT_V1, { annotations }));
    expect((await read(AT_V2, name)).spec).toEqual({ ...RICH, tier: 'free', backup: { schedule: 'daily', days: 9 } });
  });

  test.each([
    ['an immutable field', '"value":true', '"value":false'],
    ['an enum', '"gold"', '"platinum"'],
    ['nothing, when damaged', '"value":7', '"value":'],
  ])('cannot change %s', async (_, from, to) => {
    const name = await createRich();
    await api('v1').replace(await forged(name, from, to));
    expect((await read(AT_V2, name)).spec).toEqual(RICH);
  });

  test('give a new object their spec, if that is known to be valid', async () => {
    const copy = ({ spec, metadata: { annotations } }) => manifest('v1', unique('copy'), spec, { annotations });
    const name = await createRich();
    const made = await api('v1').create(copy(await api('v1').get({ name })));
    const stored = await read(AT_V2, made.metadata.name);
    expect([stored.spec, stored.status]).toEqual([RICH, undefined]);

    const invalid = await rejectionOf(api('v1').create(copy(await forged(name, '"gold"', '"platinum"'))));
    expect(invalid.message).toContain('spec.tier: must be one of');
    const ruled = await forged(await createRich({ ...RICH, quorum: 3 }), '"value":3', '"value":4');
    expect((await rejectionOf(api('v1').create(copy(ruled)))).message).toContain('create the object in v2');
  });
});

test('fields survive that are larger than all annotations may be', async () => {
  const notes = Object.fromEntries(Array.from({ length: 3000 }, (_, index) => [`note-${index}`, 'text '.repeat(20)]));
  const name = await createRich({ ...RICH, notes });
  await patchV1(name, 'merge', { spec: { replicas: 3 } });
  expect((await read(AT_V2, name)).spec).toEqual({ ...RICH, notes, replicas: 3 });
  await api('v2').remove({ name });
});

test('a manager that moves to v2 drops what it no longer declares', async () => {
  const name = unique('store');
  await applyAs('git', manifest('v1', name, { gigabytes: 5, schedule: 'daily', class: 'big' }));
  await applyAs('git', manifest('v2', name, { storage: { gigabytes: 5 }, class: 'medium' }));
  const spec = { storage: { gigabytes: 5 }, class: 'medium', replicas: 1, tier: 'free' };
  expect((await read(AT_V2, name)).spec).toEqual(spec);
});

test('the fields of v2 survive while v1 is still the storage version, and after that changes', async () => {
  const other = `${unique('staged')}.example.com`;
  const Staged = defineStore(other, { v1: { ...V1, storage: true }, v2: { ...V2, toStorage: down, fromStorage: up } });
  await install(Staged, conversionGuards(Staged));
  const metadata = { name: 'staged' };
  const { resourceVersion } = (await lab.api(Staged.at('v2')).create({ metadata, spec: RICH })).metadata;
  const fresh = { metadata: { ...metadata, resourceVersion }, spec: { ...RICH_AT_V1, replicas: 3 } };
  await vi.waitUntil(async () => (await lab.api(Staged).replace(fresh, { check: true })).metadata.annotations, 30_000);
  const stored = await lab.api(Staged).replace(fresh);
  expect((await read(`stores.v2.${other}`, 'staged')).spec).toEqual({ ...RICH, replicas: 3 });
  expect(defineStore(other).convert(stored, 'v2').spec).toEqual({ ...RICH, replicas: 3 });
});

test('a function that throws refuses the write, and no value is in the refusal or the log', async () => {
  const other = `${unique('throwing')}.example.com`;
  const toStorage = (object) => (object.spec.legacy ? JSON.parse(object.spec.legacy) : up(object));
  const Throwing = defineStore(other, { v1: { ...V1, toStorage, fromStorage: down }, v2: { ...V2, storage: true } });
  await install(Throwing);
  const object = { ...manifest('v1', 'bad', { gigabytes: 1, legacy: 'hunter2' }), apiVersion: `${other}/v1` };
  const { message } = await rejectionOf(kubectl(['create', '-f', '-'], object));
  const reason = `Store ${lab.namespace}/bad cannot be converted from v1 to v2: toStorage of v1 threw SyntaxError`;
  expect(message).toContain(reason);
  expect(logged.at(-1).message).toContain(`${reason}, at toStorage (`);
  expect(`${message}${JSON.stringify(logged)}`).not.toContain('hunter2');
  await kubectl(['create', '-f', '-'], { ...object, spec: { gigabytes: 1 } });
});
