import { Pod } from '@perkind/pod';
import { expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { startKubelet } from '../support/kubelet.ts';
import { podSpec } from '../support/objects.ts';

const t = useOwnCluster({ controllers: false });
const folderWith = useFolders();

test('a log comes line by line, as it is written', async () => {
  const bytes = Buffer.from('first\nsecond é\nlast');
  let asked, finish;
  using kubelet = await startKubelet(t, folderWith(), 'logged', (request, response) => {
    asked = request.url;
    response.write(bytes.subarray(0, 14));
    finish = () => response.end(bytes.subarray(14));
  });
  const lines = [];
  for await (const line of t.api(Pod).log({ name: 'logged' }, { follow: true, tailLines: 5 }))
    if (lines.push(line) === 1) finish();
  expect(lines).toEqual(['first', 'second é', 'last']);
  expect(asked).toBe(`/containerLogs/${t.namespace}/logged/main?follow=true&tailLines=5`);
});

test('a pod that is on no node yet has an empty log', async () => {
  await t.api(Pod).create({ metadata: { name: 'unscheduled' }, spec: podSpec() });
  expect(await Array.fromAsync(t.api(Pod).log({ name: 'unscheduled' }))).toEqual([]);
});
