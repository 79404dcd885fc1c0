import { WaitError } from '@perkind/core';
import { explain } from '@perkind/core/ops';
import { runTask } from '@perkind/core/task';
import { Deployment } from '@perkind/deployment/snake';
import { expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { CLI, perkind, run } from '../support/processes.ts';
import { useProxy } from '../support/use-proxy.ts';
import { container, onNode, pod, put, running, workload } from './pods.ts';

onNode('a wait that fails', () => {
  const t = useSharedCluster();
  const proxy = useProxy(t);
  const deployment = (name, main, more = {}, replicas = 1) =>
    workload('Deployment', name, running(main, more), { replicas });

  /** Applies an object, and gives the error of a wait once its message matches. */
  async function failing(object, pattern, { cluster = t.cluster, ...wait } = {}) {
    let error;
    const attempt = async () =>
      (error = (await rejectionOf(cluster.ensureAll([object], { wait: { timeout: 500, ...wait } }))).cause).message;
    await expect.poll(attempt, { timeout: 60_000 }).toMatch(pattern);
    expect(error).toBeInstanceOf(WaitError);
    return error;
  }

  const absentSecret = { env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'absent', key: 'a' } } }] };
  test.concurrent.each([
    [
      'a missing image',
      deployment('image', container('', { image: '127.0.0.1:1/absent:1', imagePullPolicy: 'Always' })),
      /cannot get the image 127.0.0.1:1\/absent:1; .*connection refused/,
    ],
    [
      'a missing Secret',
      deployment('env', container('', absentSecret)),
      /container main: CreateContainerConfigError: secret "absent" not found/,
    ],
    [
      'a missing volume',
      deployment('volume', container('', { volumeMounts: [{ name: 'v', mountPath: '/v' }] }), {
        volumes: [{ name: 'v', configMap: { name: 'absent' } }],
      }),
      /MountVolume.*configmap "absent" not found/,
    ],
    [
      'no room',
      workload('StatefulSet', 'large', running(container('', { resources: { requests: { cpu: '999' } } }))),
      /pod large-0: Unschedulable: .*Insufficient cpu/,
    ],
    [
      'a failing probe',
      workload(
        'DaemonSet',
        'probe',
        running(container('', { readinessProbe: { exec: { command: ['cat', '/no/flag'] }, periodSeconds: 1 } })),
      ),
      /is running, but not ready; Readiness probe failed: .*\/no\/flag/,
    ],
    [
      'an init container',
      pod('init', running(container(), { initContainers: [container('echo no schema; exit 9', { name: 'prepare' })] })),
      /container prepare: \w+: exited with code 9.*\n +\| no schema$/,
    ],
    [
      'a refusal by admission',
      deployment('account', container(), { serviceAccountName: 'absent' }),
      /\n {2}FailedCreate: .*serviceaccount "absent" not found/,
    ],
  ])('names %s', (_, object, pattern) => failing(object, pattern).then(() => {}));

  test('names a refusal by quota', async () => {
    t.kubectl(['create', 'namespace', 'full']);
    t.kubectl(['create', 'quota', 'none', '--hard=pods=0', '-n', 'full']);
    const object = { ...workload('StatefulSet', 'quota'), metadata: { name: 'quota', namespace: 'full' } };
    await failing(object, /FailedCreate: .*exceeded quota: none/);
  });

  test("gives a failed Job's exit code and log", async () => {
    const spec = {
      backoffLimit: 0,
      template: { spec: running(container('seq 1 50; exit 7'), { restartPolicy: 'Never' }) },
    };
    const { causes, reason } = await failing(
      { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'job' }, spec },
      /failed: /,
    );
    expect([reason, causes]).toMatchObject([
      'failed',
      [{ exitCode: 7, container: 'main', log: Array.from({ length: 10 }, (_, n) => `${n + 41}`) }],
    ]);
  });

  test('groups a crash loop, of the current revision alone, in few requests', async () => {
    const version = (script) => {
      const object = deployment('crash', container(script), {}, 3);
      object.spec.strategy = { rollingUpdate: { maxSurge: 3 } };
      return object;
    };
    await failing(version('echo old trouble; exit 1'), /old trouble/);
    const { message, causes } = await failing(
      version('echo new trouble; exit 3'),
      /and 2 more, container main: CrashLoopBackOff: exited with code 3.*\n +\| new trouble/,
    );
    expect([message.includes('old trouble'), causes.length]).toEqual([false, 1]);

    const found = await explain(await proxy.connect(), { kind: 'deploy', name: 'crash' });
    expect([found, proxy.requests.length <= 6]).toMatchObject([
      { ready: false, causes: [{ exitCode: 3, pods: { length: 3 } }] },
      true,
    ]);
    const inSnakeCase = await rejectionOf(t.api(Deployment).waitFor({ name: 'crash' }, { timeout: 100, logs: false }));
    expect(inSnakeCase.causes).toMatchObject([{ exitCode: 3, log: [] }]);

    const cluster = await t.userWho(['get'], ['deployments']);
    const unseen = await rejectionOf(cluster.api(Deployment).waitFor({ name: 'crash' }, { timeout: 100 }));
    expect([unseen.message, unseen.causes]).toEqual([expect.stringMatching(/timed out after 0.1 s: [^\n]*$/), []]);
    t.kubectl(['delete', 'deployment', 'crash']);
  });

  test('hides Secrets, in code, on the command line and in a task, and can leave logs out', async () => {
    const secret = (name, value) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData: { value } });
    t.kubectl(['create', '-f', '-'], secret('used', 'first-line\nsecond-line'));
    await put(t, secret('applied', 'only-applied'));
    const env = [{ name: 'A', valueFrom: { secretKeyRef: { name: 'used', key: 'value' } } }];
    const script = 'echo "key $A"; echo -n "$A" | base64; echo only-applied; echo the end; exit 1';
    const leaking = pod('leak', running(container(script, { env }), { restartPolicy: 'Never' }));
    expect((await failing(leaking, /the end/)).causes[0].log).toEqual([
      'key (hidden)',
      '(hidden)',
      '(hidden)',
      '(hidden)',
      'the end',
    ]);

    const args = ['apply', '--wait', '-f', '-', '-n', t.namespace, '--kubeconfig', t.access.kubeconfig];
    const task = (more) =>
      runTask({ definition: leaking, wait: true, ...more }, { cluster: t.cluster }).then(
        ({ msg }) => msg,
        ({ message }) => message,
      );
    for (const text of [(await perkind(args, { input: leaking })).stderr, await task()])
      expect([text, /first-line|second-line/.test(text)]).toEqual([expect.stringContaining('| the end'), false]);
    for (const text of [
      (await perkind([...args, '--no-logs'], { input: leaking })).stderr,
      await task({ wait_logs: false }),
    ])
      expect([text, text.includes('| ')]).toEqual([expect.stringContaining('exited with code 1'), false]);
  });

  test('a terminal shows the cause while it is still waiting', async () => {
    const asTerminal =
      'data:text/javascript,process.stderr.isTTY=true;for(const m of["cursorTo","moveCursor","clearLine"])process.stderr[m]=()=>{}';
    const args = [
      '--import',
      asTerminal,
      CLI,
      'apply',
      '--wait',
      '-f',
      '-',
      '-n',
      t.namespace,
      '--kubeconfig',
      t.access.kubeconfig,
    ];
    const input = deployment('shown', container('', absentSecret));
    const applying = run(process.execPath, args, { input, env: { CI: undefined, NO_COLOR: undefined, TERM: 'xterm' } });
    let shown = '';
    applying.child.stderr.on('data', (text) => (shown += text));
    await expect
      .poll(() => shown)
      .toContain('deployment.apps/shown waiting: CreateContainerConfigError: secret "absent" not found');
    applying.child.kill('SIGINT');
    expect((await applying).code).toBe(130);
    t.kubectl(['delete', 'namespace', t.namespace, '--wait=false']);
  });
});
