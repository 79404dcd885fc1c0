import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, onTestFailed, test } from 'vitest';
import { WebApp } from '../../examples/operator/web-app.ts';
import { runCommand, runPage } from '../docs/run-page.ts';
import { useSharedCluster } from '../support/cluster.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { succeeding } from '../support/processes.ts';
import { linkLibraries, linkWorkspace, typeErrorsIn } from '../support/project.ts';
import { ctr } from './images.ts';
import { onNode } from './pods.ts';
import { IMAGE } from './start-node.ts';

onNode('an operator', () => {
  const t = useSharedCluster();
  const folderWith = useFolders();

  function newProject() {
    const cwd = folderWith({ 'package.json': { type: 'module' } });
    linkWorkspace(cwd);
    linkLibraries(cwd, 'zod');
    const programs = folderWith();
    const docker = `#!/bin/sh\nexec "${process.execPath}" "${join(import.meta.dirname, 'docker.ts')}" "$@"`;
    writeFileSync(join(programs, 'docker'), docker, { mode: 0o755 });
    const PATH = [programs, dirname(t.access.kubectl), process.env.PATH].join(':');
    return { cwd, env: { PATH, HOME: programs, KUBECONFIG: t.access.kubeconfig } };
  }

  test('the examples of docs/guides/operators.md work, in order', async (context) => {
    const { cwd, env } = newProject();
    await runPage(readFileSync(join(ROOT, 'docs/guides/operators.md'), 'utf8'), {
      cwd,
      env,
      access: t.access,
      context,
    });
    const options = { compiler: 'typescript-7', allowImportingTsExtensions: true, skipLibCheck: true };
    expect(await typeErrorsIn(cwd, options)).toBe('');
  });

  describe('the example, built and deployed', () => {
    const HOME = ['-n', 'web-apps-system'];
    let project;
    const shell = (line) => succeeding(runCommand(line, project));
    const pods = () => t.stored('pods', ...HOME)?.items ?? [];
    const holder = () => t.stored('lease', 'web-apps', ...HOME)?.spec.holderIdentity ?? '';
    const leader = () => pods().find(({ metadata }) => holder().startsWith(metadata.name));
    const logOf = (pod) => t.tryKubectl(['logs', pod.metadata.name, ...HOME]).stdout;
    const showLogs = () => onTestFailed(() => pods().forEach((pod) => console.log(pod.status, logOf(pod))));

    async function build(tag) {
      await shell('npx perkind operator build operator.ts --out dist');
      await shell(`docker build --tag example.test/web-apps:${tag} dist`);
    }
    const deploy = (tag) =>
      shell(
        `npx perkind apply -f deploy.ts --value image=example.test/web-apps:${tag} --app web-apps --wait --timeout 90s`,
      );

    /** Each write is of a new object, so that no later one makes up for a reconcile that was lost. */
    async function createWebAppsDuring(prefix, work) {
      const [created, refusals] = [[], []];
      let hasEnded = false;
      const working = work().finally(() => (hasEnded = true));
      working.catch(() => {});
      for (let count = 0; !hasEnded; count++) {
        const name = `${prefix}-${count}`;
        // Through v1, so that each needs conversion as well as admission.
        const path = `/apis/example.com/v1/namespaces/${t.namespace}/webapps`;
        const body = {
          apiVersion: 'example.com/v1',
          kind: 'WebApp',
          metadata: { name },
          spec: { image: IMAGE, replicas: 0 },
        };
        await t.cluster.request(path, { method: 'POST', body, retries: 0 }).then(
          () => created.push(name),
          (error) => refusals.push(error.message),
        );
        await setTimeout(250);
      }
      await working;
      return { created, refusals };
    }

    function unreconciled(names) {
      const isReady = ({ status }) =>
        status?.conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
      const ready = t
        .stored('webapps')
        .items.filter(isReady)
        .map(({ metadata }) => metadata.name);
      const deployed = t.stored('deployments').items.map(({ metadata }) => metadata.name);
      return names.filter((name) => !ready.includes(name) || !deployed.includes(name));
    }

    beforeAll(() => {
      project = newProject();
      cpSync(join(ROOT, 'examples/operator'), project.cwd, { recursive: true });
    });

    test('runs as two pods under its own ServiceAccount, and makes a WebApp run', async () => {
      showLogs();
      await build(1);
      await deploy(1);
      expect(pods()).toMatchObject(
        Array(2).fill({ spec: { serviceAccountName: 'web-apps' }, status: { phase: 'Running' } }),
      );

      await t
        .api(WebApp)
        .ensure({ metadata: { name: 'shop' }, spec: { image: IMAGE } }, { wait: { condition: 'Ready' } });
      expect(t.stored('deployment', 'shop').status.availableReplicas).toBe(1);
      expect(t.stored('webapp', 'shop').spec.resources.requests.cpu).toBe('50m');
      const entries = pods().flatMap((pod) => logOf(pod).trim().split('\n').map(JSON.parse));
      expect(entries.filter(({ message }) => message === 'Leading')).toHaveLength(1);
      expect(entries.filter(({ level }) => level === 'error')).toEqual([]);
    });

    test('loses no reconcile when its leader is killed', async () => {
      showLogs();
      const killed = holder();
      const [{ containerID }] = leader().status.containerStatuses;
      const { created } = await createWebAppsDuring('killed', async () => {
        await setTimeout(1000);
        ctr('tasks', 'kill', '--signal=SIGKILL', containerID.replace('containerd://', ''));
        await expect.poll(holder, { interval: 1000, timeout: 60_000 }).not.toBe(killed);
      });
      expect(created.length).toBeGreaterThan(10);
      await expect.poll(() => unreconciled(created), { interval: 500 }).toEqual([]);
    });

    test('loses no reconcile and no request in a rolling upgrade', async () => {
      showLogs();
      const source = readFileSync(join(project.cwd, 'operator.ts'), 'utf8');
      writeFiles(project.cwd, { 'operator.ts': source.replace("'64Mi'", "'96Mi'") });
      await build(2);
      const { created, refusals } = await createWebAppsDuring('upgraded', async () => {
        await deploy(2);
        await expect.poll(pods, { interval: 1000 }).toHaveLength(2);
      });
      expect(refusals).toEqual([]);
      await expect.poll(() => unreconciled(created), { interval: 500 }).toEqual([]);
      expect(leader().spec.containers[0].image).toBe('example.test/web-apps:2');
      const memoryOf = (name) => t.stored('webapp', name).spec.resources.requests.memory;
      expect([created[0], created.at(-1)].map(memoryOf)).toEqual(['64Mi', '96Mi']);
    });

    test('takes its WebApps along when it is removed only if that is allowed', async () => {
      const removal = 'npx perkind delete --app web-apps --wait --timeout 90s';
      await shell(removal);
      expect(t.stored('webapp', 'shop')).toBeDefined();
      await shell(`${removal} --allow-data-loss`);
      expect(t.stored('crd', 'webapps.example.com')).toBeUndefined();
    });
  });
});
