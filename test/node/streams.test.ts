import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { logs, portForward } from '@perkind/core/ops';
import { Pod } from '@perkind/pod';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { useProxy } from '../support/use-proxy.ts';
import { container, onNode, pod, podsOf, put, running, workload } from './pods.ts';

onNode('streams', () => {
  const t = useSharedCluster();
  const proxy = useProxy(t);

  describe('portForward', () => {
    const script =
      'mkdir /www; hostname > /www/index.html; head -c 5000000 /dev/zero > /www/large; nc -ll -p 7 -e cat & httpd -f -p 8080 -h /www';
    const server = container(script, {
      ports: [{ name: 'http', containerPort: 8080 }],
      readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    });
    const ports = [{ name: 'web', port: 80, targetPort: 'http' }];
    const service = {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: 'web' },
      spec: { selector: { app: 'web' }, ports },
    };
    const web = { kind: 'Deployment', name: 'web' };
    const get = async ({ port }, path = '') => (await fetch(`http://127.0.0.1:${port}/${path}`)).text();
    beforeAll(() => put(t, workload('Deployment', 'web', running(server)), service));

    test.each([
      ['Deployment', 8080],
      ['Deployment', 'http'],
      ['Service', 80],
      ['Service', 'web'],
    ])('reaches a %s at %s, on loopback', async (kind, port) => {
      await using tunnel = await portForward(t.cluster, { kind, name: 'web' }, port);
      expect([tunnel.address, await get(tunnel)]).toEqual(['127.0.0.1', `${podsOf(t, 'web')[0].metadata.name}\n`]);
    });

    test("reaches a sidecar's named port", async () => {
      const initContainers = [{ ...server, name: 'sidecar', restartPolicy: 'Always' }];
      await put(t, pod('meshed', running(container(), { initContainers })));
      await using tunnel = await portForward(t.cluster, { name: 'meshed' }, 'http');
      expect(await get(tunnel)).toBe('meshed\n');
    });

    test('carries many connections at once, and an answer after the end of the request', async () => {
      await using tunnel = await portForward(t.cluster, web, 8080);
      const sizes = await Promise.all(Array.from({ length: 20 }, async () => (await get(tunnel, 'large')).length));
      expect(new Set(sizes)).toEqual(new Set([5_000_000]));
      await using echo = await portForward(t.cluster, web, 7);
      const bytes = randomBytes(2_000_000);
      expect(Buffer.compare(await buffer(connect(echo.port, '127.0.0.1').end(bytes)), bytes)).toBe(0);
    });

    test('names a port that is not there, and closes everything', async () => {
      await expect(portForward(t.cluster, { kind: 'Service', name: 'web' }, 8080)).rejects.toThrow(
        /no port 8080; it has 80, web/,
      );
      const errors = [];
      await using refused = await portForward(t.cluster, web, 9, { onError: ({ message }) => errors.push(message) });
      await rejectionOf(get(refused));
      expect(errors).toEqual([expect.stringMatching(/port 9: .*refused/)]);

      const [abort, cluster] = [new AbortController(), await proxy.connect()];
      const echo = await portForward(cluster, web, 7, { signal: abort.signal });
      const client = connect(echo.port, '127.0.0.1').on('data', () => abort.abort());
      client.write('x');
      await expect.poll(() => [client.destroyed, proxy.sockets.size]).toEqual([true, 0]);
      await rejectionOf(get(echo));
    });

    test('moves to the next pod', async () => {
      await using tunnel = await portForward(t.cluster, web, 'http');
      const first = (await get(tunnel)).trim();
      t.kubectl(['delete', 'pod', first]);
      expect(await get(tunnel)).toBe(`${podsOf(t, 'web')[0].metadata.name}\n`);
    });
  });

  describe('logs', () => {
    const counting = (name) => container('i=0; while :; do i=$((i+1)); echo $i; usleep 20000; done', { name });
    const upTo = (count, first = 1) => Array.from({ length: count }, (_, index) => String(index + first));
    function follow(target, options = {}, cluster = t.cluster) {
      const [abort, seen] = [new AbortController(), {}];
      const ended = (async () => {
        for await (const { pod, container, line } of logs(cluster, target, {
          follow: true,
          signal: abort.signal,
          ...options,
        }))
          (seen[`${pod}/${container}`] ??= []).push(line);
      })();
      onTestFinished(() => (abort.abort(), ended.catch(() => {})));
      return { seen, ended };
    }

    test('has every line of every container, as kubectl does, and a followed pod ends', async () => {
      const main = container(
        'echo one; echo; echo "two é" >&2; sleep 1; head -c 40000 /dev/zero | tr "\\0" x; echo; printf last',
      );
      await t.cluster.ensureAll([
        pod(
          'once',
          running(main, { restartPolicy: 'Never', initContainers: [container('echo before', { name: 'init' })] }),
        ),
      ]);
      const { seen, ended } = follow({ name: 'once' });
      await ended;
      const lines = await Array.fromAsync(logs(t.cluster, { name: 'once' }));
      const theirs = ['init', 'main'].map((name) => t.kubectl(['logs', 'once', '-c', name])).join('');
      expect(lines.map(({ line }) => line)).toEqual(theirs.split('\n'));
      expect(Object.values(seen).flat()).toEqual(lines.map(({ line }) => line));
      expect(await Array.fromAsync(t.api(Pod).log({ name: 'once' }, { container: 'init', follow: true }))).toEqual([
        'before',
      ]);
      await expect(Array.fromAsync(logs(t.cluster, { name: 'once', container: 'mian' }))).rejects.toThrow(
        /it has init, main/,
      );
    });

    test('takes in new pods, and neither loses nor repeats a line on a reconnect', async () => {
      await put(t, workload('StatefulSet', 'count', running([counting('a'), counting('b')])));
      const target = { kind: 'StatefulSet', name: 'count' };
      const cluster = await proxy.connect();
      const [all, tail] = [
        follow(target, {}, cluster),
        follow({ ...target, container: 'a' }, { tailLines: 0 }, cluster),
      ];
      t.kubectl(['scale', 'statefulset', 'count', '--replicas=2']);
      await expect.poll(() => Object.keys(all.seen)).toHaveLength(4);
      for (const count of [60, 120, 180]) {
        proxy.cut();
        await expect.poll(() => all.seen['count-1/b'].length).toBeGreaterThan(count);
      }
      for (const lines of Object.values(all.seen)) expect(lines).toEqual(upTo(lines.length));
      const [old, fresh] = [tail.seen['count-0/a'], tail.seen['count-1/a']];
      expect([old[0] !== '1', old, fresh]).toEqual([true, upTo(old.length, Number(old[0])), upTo(fresh.length)]);
      t.kubectl(['delete', 'statefulset', 'count']);
    });

    test('follows restarts, and a break leaves no request open', async () => {
      const script =
        'echo >> /runs/count; run=$(wc -l < /runs/count); echo $run begins; sleep 0.5; echo $run ends; exit 1';
      const main = container(script, { volumeMounts: [{ name: 'runs', mountPath: '/runs' }] });
      await t.cluster.ensureAll([pod('again', running(main, { volumes: [{ name: 'runs', emptyDir: {} }] }))]);
      const lines = [];
      for await (const { line } of logs(await proxy.connect(), { name: 'again' }, { follow: true }))
        if (lines.push(line) === 6) break;
      expect(lines).toEqual(upTo(3).flatMap((run) => [`${run} begins`, `${run} ends`]));
      const count = proxy.requests.length;
      t.kubectl(['delete', 'pod', 'again']);
      expect(proxy.requests).toHaveLength(count);
    });
  });
});
