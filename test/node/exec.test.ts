import { createHash, randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { PassThrough, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConnectionError, ForbiddenError } from '@perkind/core';
import { exec } from '@perkind/core/ops';
import { beforeAll, expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { useProxy } from '../support/use-proxy.ts';
import { container, onNode, pod, podsOf, put, running, workload } from './pods.ts';

onNode('exec', () => {
  const t = useSharedCluster();
  const proxy = useProxy(t);
  const named = (name) => container('', { name, env: [{ name: 'NAME', value: name }] });
  const box = { name: 'box' };
  const sh = (script, options = {}, cluster = t.cluster) => exec(cluster, box, ['sh', '-c', script], options);
  beforeAll(() =>
    put(
      t,
      pod('box', running([named('first'), named('second')]), {
        annotations: { 'kubectl.kubernetes.io/default-container': 'second' },
      }),
    ),
  );

  test.each([
    [['echo', '$NAME; x', '*', '', 'a&b=c#d%20+', 'é\n😀']],
    [['sh', '-c', 'echo $NAME; echo trouble >&2; exit 42']],
    [['true']],
  ])('%j gives what kubectl gives', async (command) => {
    const { status, stdout, stderr } = t.tryKubectl(['exec', '--quiet', 'box', '--', ...command]);
    expect(await exec(t.cluster, box, command)).toEqual({
      exitCode: status,
      stdout,
      stderr: stderr.replace(/command terminated.*\n/, ''),
    });
  });

  test('a sidecar can be the default container, as with kubectl', async () => {
    const initContainers = [{ ...named('sidecar'), restartPolicy: 'Always' }];
    const annotations = { 'kubectl.kubernetes.io/default-container': 'sidecar' };
    await put(t, pod('meshed', running(named('main'), { initContainers }), { annotations }));
    const command = ['sh', '-c', 'echo $NAME'];
    const { stdout } = await exec(t.cluster, { name: 'meshed' }, command);
    expect([stdout, t.kubectl(['exec', 'meshed', '--', ...command])]).toEqual(['sidecar\n', 'sidecar\n']);
  });

  test('without the v5 protocol, a command with input is not started, and the error says why', async () => {
    const cluster = await proxy.connectWithoutV5();
    const error = await rejectionOf(sh('cat > /tmp/input', { stdin: 'text' }, cluster));
    expect(error.message).toMatch(/v5.channel.k8s.io.*TranslateStreamCloseWebsocketRequests/);
    expect((await sh('test -e /tmp/input', {}, cluster)).exitCode).toBe(1);
  });

  test('input has an end, and bytes stay bytes', async () => {
    const bytes = randomBytes(3_000_000);
    expect(
      Buffer.compare((await exec(t.cluster, box, ['cat'], { stdin: bytes, encoding: 'buffer' })).stdout, bytes),
    ).toBe(0);
    expect((await sh('wc -c', { stdin: '' })).stdout.trim()).toBe('0');
    async function* endless() {
      // Slowly, as containerd can hang on a command that leaves much input unread.
      for (;;) yield await sleep(20, 'line\n');
    }
    expect(await sh('head -n 1', { stdin: endless() })).toMatchObject({ exitCode: 0, stdout: 'line\n' });
  });

  test('a slow reader holds the command back, and loses nothing', async () => {
    const [hash, seen] = [createHash('md5'), { most: 0, chunks: 0, bytes: 0 }];
    // The container runtime drops what is still unread soon after a command has ended, so this one waits for its reader.
    const stdin = new PassThrough();
    const stdout = new Writable({
      write(chunk, _, done) {
        hash.update(chunk);
        seen.most = Math.max(seen.most, this.writableLength);
        seen.bytes += chunk.length;
        if (seen.bytes === 30_000_000) stdin.end('all\n');
        setTimeout(done, seen.chunks++ ? 1 : 1500);
      },
    });
    const script = 'head -c 30000000 /dev/urandom > /tmp/noise; md5sum < /tmp/noise >&2; cat /tmp/noise; read word';
    const { stderr } = await sh(script, { stdin, stdout });
    expect([stderr.slice(0, 32), seen.most < 2_000_000]).toEqual([hash.digest('hex'), true]);
    await expect(sh('cat /tmp/noise', { maxBuffer: 1000 })).rejects.toThrow(/output is over 1000 bytes/);
  });

  test('a terminal has a size, which can change', async () => {
    const [tty, stdin, stdout] = [
      Object.assign(new EventEmitter(), { columns: 100, rows: 30 }),
      new PassThrough(),
      new PassThrough(),
    ];
    let shown = '';
    stdout.on('data', (text) => (shown += text));
    const session = sh('while read word && [ $word != bye ]; do stty size; done; exit 5', { tty, stdin, stdout });
    await expect.poll(() => stdin.write('size\n') && shown).toContain('30 100');
    Object.assign(tty, { columns: 50, rows: 20 }).emit('resize');
    await expect.poll(() => stdin.write('size\n') && shown).toContain('20 50');
    stdin.write('bye\n');
    expect((await session).exitCode).toBe(5);
  });

  test.each([
    ['a lost connection', () => proxy.cut(), expect.any(ConnectionError)],
    ['a signal', (abort) => abort.abort('enough'), 'enough'],
    ['closing the connection', (_, cluster) => cluster.close(), expect.any(ConnectionError)],
  ])('%s is an error, and leaves no socket open', async (_, end, expected) => {
    const [cluster, abort] = [await proxy.connect(), new AbortController()];
    const stdout = new PassThrough().once('data', () => end(abort, cluster));
    expect(await rejectionOf(sh('echo up; sleep 60', { stdout, signal: abort.signal }, cluster))).toEqual(expected);
    await expect.poll(() => proxy.sockets.size).toBe(0);
  });

  test('what cannot run is an error that says why', async () => {
    await expect(exec(t.cluster, box, ['absent'])).rejects.toThrow(/"absent": executable file not found/);
    await expect(exec(t.cluster, { ...box, container: 'third' }, ['true'])).rejects.toThrow(
      /container third is not valid/,
    );
    await expect(exec(t.cluster, box, 'ls -l')).rejects.toThrow(/list of strings/);
    await expect(exec(t.cluster, { kind: 'Secret', name: 'x' }, ['true'])).rejects.toThrow(/has no pods/);
    expect(await rejectionOf(sh('true', {}, await t.userWho(['get'], ['pods'])))).toBeInstanceOf(ForbiddenError);
    expect((await sh('true', {}, await t.userWho(['get', 'create'], ['pods', 'pods/exec']))).exitCode).toBe(0);
  });

  test('a workload or Service stands for a pod that is ready', async () => {
    const probed = container('', {
      readinessProbe: { exec: { command: ['test', '-e', '/tmp/ready'] }, periodSeconds: 1 },
    });
    const service = {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'web' },
      spec: { selector: { app: 'web' }, ports: [{ port: 80 }] },
    };
    await t.cluster.ensureAll([workload('Deployment', 'web', running(probed), { replicas: 2 }), service]);
    await expect.poll(() => podsOf(t, 'web').map(({ status }) => status.phase)).toEqual(['Running', 'Running']);
    await expect(exec(t.cluster, { kind: 'Deployment', name: 'web' }, ['true'])).rejects.toThrow(
      /none of its 2 pods is ready/,
    );
    const { name } = podsOf(t, 'web')[1].metadata;
    await exec(t.cluster, { name }, ['touch', '/tmp/ready']);
    t.kubectl(['wait', '--for=condition=Ready', `pod/${name}`]);
    for (const kind of ['Deployment', 'svc'])
      expect((await exec(t.cluster, { kind, name: 'web' }, ['hostname'])).stdout).toBe(`${name}\n`);
    t.kubectl(['delete', 'deployment', 'web']);
  });
});
