import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { readManifests } from '@perkind/core';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { configMap, crdOf, objectOf } from '../support/objects.ts';
import { CLI, perkind } from '../support/processes.ts';

const t = useSharedCluster();
const folderWith = useFolders();
const onCluster = () => ['--kubeconfig', t.access.kubeconfig, '-n', t.namespace];

const HOSTILE = 'a\u001B[2J\u009B2J\r\u202Eb';
const CONTROLS = /[^\P{Cc}\n]|\p{Bidi_Control}/u;
const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata: { name: HOSTILE } };
const widget = (field) => crdOf('Widget', 'x.example', objectOf({ [field]: { type: 'string' } }));
const cwd = folderWith({ 'role.json': role, 'odd.json': { ...role, [HOSTILE]: 1 } });

test.each([
  () => ['diff', '-f', 'role.json', ...onCluster()],
  () => ['apply', '--dry-run', '-f', 'role.json', ...onCluster()],
  () => ['apply', '--dry-run', '-o', 'json', '-f', 'role.json', ...onCluster()],
  () => ['validate', '-f', 'odd.json'],
  () => ['spec', 'diff', '--crds', ...['a', HOSTILE].map((field) => folderWith({ 'crd.json': widget(field) }))],
  () => ['apply', '-f', 'role.json', '--timeout', HOSTILE],
])('no text drives the terminal (%#)', async (args) => {
  const { stdout, stderr } = await perkind(args(), { cwd });
  expect(stdout + stderr).toMatch(/\\u202e/i);
  expect(stdout + stderr).not.toMatch(CONTROLS);
});

test.each(['yaml', 'json'])('escapes in %s keep the value', async (format) => {
  const input = configMap('x', { mixed: HOSTILE, lines: 'a\u202E\nb\u2066\n', '\u200F': '\u007F' });
  const { stdout } = await perkind(['convert', '--to', 'wire', '-o', format, '-f', '-'], { input });
  expect(stdout).not.toMatch(CONTROLS);
  expect(await readManifests(Readable.from([stdout]))).toEqual([input]);
});

test.each([
  ['a warning', ['validate'], { apiVersion: 'x.example/v1', kind: 'Unknown', metadata: { name: 'x' } }, 0],
  ['a failed diff', ['diff'], 'kind: [', 2],
])('closed pipes leave the exit code of %s as it is', async (_, args, content, code) => {
  const child = spawn(process.execPath, [CLI, ...args, '-f', join(folderWith({ 'a.yaml': content }), 'a.yaml')]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await once(child, 'exit'))[0]).toBe(code);
});
