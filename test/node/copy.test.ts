import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { copyFrom, copyTo, exec } from '@perkind/core/ops';
import { beforeAll, expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { configMap } from '../support/objects.ts';
import { useProxy } from '../support/use-proxy.ts';
import { container, onNode, pod, put, running } from './pods.ts';
import { IMAGE_WITHOUT_TAR } from './start-node.ts';

/** Each path below a folder, with its mode and its content or target. */
function treeOf(folder) {
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const [path, stats] = [join(folder, name), lstatSync(join(folder, name))];
      if (stats.isSymbolicLink()) return `${name} -> ${readlinkSync(path)}`;
      const own = `${name} ${(stats.mode & 0o7777).toString(8)}`;
      return stats.isDirectory()
        ? [own, ...treeOf(path).map((line) => `${name}/${line}`)]
        : `${own} ${readFileSync(path, 'base64')}`;
    });
}

onNode('copy', () => {
  const t = useSharedCluster();
  const proxy = useProxy(t);
  const folderWith = useFolders();
  const box = { name: 'box' };
  const sh = async (script) => (await exec(t.cluster, box, ['sh', '-c', script])).stdout;
  const main = container('', { volumeMounts: [{ name: 'settings', mountPath: '/settings' }] });
  const others = [
    container('', { name: 'bare', command: ['sleep', '86400'], image: IMAGE_WITHOUT_TAR }),
    container('', { name: 'user', securityContext: { runAsUser: 1000 } }),
  ];
  beforeAll(() =>
    put(
      t,
      configMap('settings'),
      pod('box', running([main, ...others], { volumes: [{ name: 'settings', configMap: { name: 'settings' } }] })),
    ),
  );

  const connectBy = (protocol) => (protocol === 'v4' ? proxy.connectWithoutV5() : proxy.connect());

  test.each([
    ['main', 'v5'],
    ['user', 'v5'],
    ['main', 'v4'],
  ])('a folder goes there and back as %s over %s, with its modes, its links and any name', async (name, protocol) => {
    const cluster = await connectBy(protocol);
    await exec(cluster, { ...box, container: name }, ['rm', '-rf', '/tmp/new']);
    const names = [
      '-rf',
      'a b',
      '$(echo expanded)',
      "it's",
      'line\nbreak',
      '.hidden',
      '..two',
      '*',
      '@at',
      'é😀',
      'back\\slash',
      `${'long'.repeat(50)}/${'x'.repeat(200)}`,
    ];
    const source = folderWith({
      ...Object.fromEntries(names.map((one) => [one, one])),
      'bin/run': randomBytes(700_000),
      empty: '',
    });
    mkdirSync(join(source, 'nothing'), { mode: 0o750 });
    chmodSync(join(source, 'bin/run'), 0o775);
    chmodSync(join(source, 'empty'), 0o400);
    symlinkSync('../a b', join(source, 'bin/link'));
    linkSync(join(source, 'a b'), join(source, 'hard'));
    const [target, remote, back] = [
      { ...box, container: name },
      "/tmp/new/-a 'b'; $c",
      join(folderWith(), 'new/-back'),
    ];
    // The second time, the destination is there.
    for (let round = 0; round < 2; round++) {
      expect([await copyTo(cluster, target, source, remote), await copyFrom(cluster, target, remote, back)]).toEqual([
        { warnings: [] },
        { warnings: [] },
      ]);
      expect(treeOf(back)).toEqual(treeOf(source));
    }
    expect(
      t.kubectl(['exec', 'box', '-c', name, '--', 'sh', '-c', 'ls -A /tmp/new; stat -c %a /tmp/new/*/bin/run']),
    ).toBe("-a 'b'; $c\n775\n");
  });

  test('a file becomes the destination, as with kubectl, and never replaces a folder', async () => {
    const folder = folderWith({ one: 'first', 'kept/file': 'kept' });
    await sh('mkdir /tmp/folder; echo old > /tmp/two');
    await copyTo(t.cluster, box, join(folder, 'one'), '/tmp/two');
    t.kubectl(['cp', 'box:/tmp/two', join(folder, 'theirs')]);
    await copyFrom(t.cluster, box, 'tmp/two', join(folder, 'ours'));
    await copyFrom(t.cluster, box, '/settings/key', join(folder, 'linked'));
    expect(['theirs', 'ours', 'linked'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual([
      'first',
      'first',
      'value',
    ]);

    const before = treeOf(folder);
    await expect(copyTo(t.cluster, box, join(folder, 'one'), '/tmp/folder')).rejects.toThrow(/is a folder/);
    await expect(copyTo(t.cluster, box, join(folder, 'absent'), '/tmp/x')).rejects.toThrow(/cannot read/);
    await expect(copyFrom(t.cluster, box, '/tmp/two', join(folder, 'kept'))).rejects.toThrow(/is a folder/);
    await expect(copyFrom(t.cluster, box, '/tmp/absent', join(folder, 'one'))).rejects.toThrow(/absent: No such file/);
    expect(treeOf(folder)).toEqual(before);
  });

  test('links that lead out are left out, and none that is there is written through', async () => {
    const [outside, to] = [folderWith({ file: 'untouched' }), folderWith()];
    symlinkSync(join(outside, 'file'), join(to, 'file'));
    await sh(
      'mkdir /tmp/links && cd /tmp/links && echo new > file && ln -s /etc absolute && ln -s ../x up && ln -s . self && ln -s self/.. sly && mkfifo pipe',
    );
    const { warnings } = await copyFrom(t.cluster, box, '/tmp/links', to);
    expect([warnings.length, readdirSync(to).sort(), readFileSync(join(outside, 'file'), 'utf8')]).toEqual([
      4,
      ['file', 'self'],
      'untouched',
    ]);
  });

  test('a name that begins with @ is a name, and modes can be left to the umask', async () => {
    const folder = folderWith({ '@file': 'text' });
    chmodSync(join(folder, '@file'), 0o777);
    await copyTo(t.cluster, box, join(folder, '@file'), '/tmp/kept');
    await copyTo(t.cluster, box, join(folder, '@file'), '/tmp/masked', { preserve: false });
    expect(await sh('stat -c %a /tmp/kept /tmp/masked; cat /tmp/kept')).toBe('777\n755\ntext');
  });

  test('a missing tar is named', async () => {
    const [bare, file] = [{ ...box, container: 'bare' }, join(folderWith(), 'file')];
    await expect(copyFrom(t.cluster, bare, '/etc', file)).rejects.toThrow(
      /needs tar in the container, which lacks tar/,
    );
    await expect(copyTo(t.cluster, bare, folderWith({ one: '1' }), '/tmp/x')).rejects.toThrow(
      /needs sh and tar in the container, which lacks sh/,
    );
  });

  test.each(['v5', 'v4'])('a large copy over %s that is refused, at once or halfway, says why', async (protocol) => {
    const [cluster, rounds] = protocol === 'v4' ? [await proxy.connectWithoutV5(), 2] : [t.cluster, 8];
    const large = join(folderWith({ large: randomBytes(80_000_000) }), 'large');
    // Left to the runtime, about every second one would hang.
    for (let round = 0; round < rounds; round++) {
      await expect(copyTo(cluster, box, large, '/tmp')).rejects.toThrow(/is a folder/);
      await expect(copyTo(cluster, box, large, '/dev/shm/large')).rejects.toThrow(/No space left/);
    }
    expect(await sh('ls -A /dev/shm')).toBe('');
  });

  test('a copy that is cut off is an error, and leaves what was there', async () => {
    const folder = folderWith({ large: randomBytes(80_000_000), 'to/large': 'old' });
    await sh('mkdir /tmp/cut && echo old > /tmp/cut/large && head -c 80000000 /dev/zero > /tmp/large');
    async function cutOff(copying, measure) {
      let hasEnded = false;
      const failing = rejectionOf(copying).finally(() => (hasEnded = true));
      while (!hasEnded && ![...proxy.sockets].some((socket) => socket[measure] > 2_000_000))
        await new Promise(setImmediate);
      proxy.cut();
      expect((await failing).message).toMatch(/connection was lost/);
    }
    proxy.cut();
    for (const protocol of ['v5', 'v4']) {
      await cutOff(copyTo(await connectBy(protocol), box, join(folder, 'large'), '/tmp/cut/large'), 'bytesRead');
      await expect.poll(() => sh('ls -A /tmp/cut; cat /tmp/cut/large')).toBe('large\nold\n');
    }
    await cutOff(copyFrom(await proxy.connect(), box, '/tmp/large', join(folder, 'to/large')), 'bytesWritten');
    expect([readdirSync(join(folder, 'to')), readFileSync(join(folder, 'to/large'), 'utf8')]).toEqual([
      ['large'],
      'old',
    ]);
  });
});
