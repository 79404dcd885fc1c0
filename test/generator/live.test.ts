import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UnknownFieldError } from '@perkind/core';
import { describe, expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { contentsOf, ROOT, useFolders } from '../support/files.ts';
import { importKind } from '../support/kinds.ts';
import { configMap, crdOf, objectOf } from '../support/objects.ts';
import { generate, perkind, succeeding } from '../support/processes.ts';
import { linkPackages, typeErrorsIn } from '../support/project.ts';
import { answerWith, statusOf } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const folderWith = useFolders();

describe.each([
  ['1.21', 'v1beta1'],
  ['1.31', 'v1'],
  ['1.34', 'v1'],
])('a live %s', (version, rbac) => {
  const t = useOwnCluster({ version, controllers: false });
  const connection = () => ['--kubeconfig', t.access.kubeconfig];

  if (version !== '1.21')
    test('gives the snapshot that is bundled', async () => {
      const cwd = folderWith();
      await succeeding(perkind(['spec', 'pull', ...connection()], { cwd }));
      const about = (root) => readFileSync(join(root, `specs/v${version}/snapshot.json`), 'utf8');
      expect(about(cwd)).toBe(about(ROOT));
    });

  test('gives packages, its CRDs included, that work on it', async () => {
    t.install(crdOf('Mouse', 'live.example', objectOf({ tailLength: { type: 'integer' } }), { plural: 'mice' }));
    await expect.poll(() => t.kubectl(['get', '--raw', '/openapi/v2'])).toContain('tailLength');
    const out = folderWith();
    await generate(['--cluster', ...connection(), '--out', out]);

    const bindings = t.api(await importKind(out, 'cluster-role-binding', rbac, 'snake'));
    const binding = { metadata: { name: 'runner' }, role_ref: { kind: 'ClusterRole', name: 'view' } };
    expect([(await bindings.ensure(binding)).action, (await bindings.ensure(binding)).action]).toEqual([
      'created',
      'unchanged',
    ]);
    expect(t.stored('clusterrolebinding', 'runner').roleRef.name).toBe('view');

    await t
      .api(await importKind(out, 'live-example-mouse', 'v1', 'snake'))
      .ensure({ metadata: { name: 'one' }, spec: { tail_length: 1 } });
    expect(t.stored('mice', 'one').spec).toEqual({ tailLength: 1 });

    const services = t.api(await importKind(out, 'service'));
    const service = { metadata: { name: 'web' }, spec: { ports: [{ port: 80 }] } };
    expect([(await services.ensure(service)).action, (await services.ensure(service)).action]).toEqual([
      'created',
      'unchanged',
    ]);

    const configMaps = t.api(await importKind(out, 'config-map'));
    for (const strategy of ['apply', 'patch'])
      await expect(configMaps.ensure({ ...configMap('typo'), dat: { a: 'b' } }, { strategy })).rejects.toThrow(
        UnknownFieldError,
      );
  });

  if (version === '1.34')
    describe('with a group that cannot be read', () => {
      const proxy = useProxy(t);

      test('keeps its packages whole, and says so', async () => {
        const project = folderWith();
        const out = join(project, 'kinds');
        const args = [
          '--cluster',
          '--server',
          proxy.url,
          '--token',
          t.access.token,
          '--out',
          out,
          '--include',
          'batch',
          '--include',
          'Lease',
        ];
        await generate(args);
        const before = contentsOf(out);
        proxy.on(/openapi\/v3\/apis\/batch/, answerWith(503, statusOf(503, 'service unavailable')), Infinity);
        expect((await generate(args)).stderr).toMatch(/Could not read the group batch.*service unavailable/);
        expect(contentsOf(out)).toEqual(before);
        linkPackages(project);
        expect(await typeErrorsIn(project, { compiler: 'typescript-7', include: ['kinds/job/v1/*.d.ts'] })).toBe('');
      });

      test('an aggregated API that is down is reported, and the rest is pulled, compared and generated', async () => {
        const service = { name: 'none', namespace: 'default' };
        const spec = {
          group: 'down.example',
          version: 'v1',
          service,
          insecureSkipTLSVerify: true,
          groupPriorityMinimum: 1,
          versionPriority: 1,
        };
        t.kubectl(['create', '-f', '-'], {
          apiVersion: 'apiregistration.k8s.io/v1',
          kind: 'APIService',
          metadata: { name: 'v1.down.example' },
          spec,
        });
        await expect.poll(() => t.kubectl(['get', '--raw', '/apis'])).toContain('down.example');
        const cwd = folderWith();
        expect(
          (await succeeding(perkind(['spec', 'pull', '--out', 'pulled', ...connection()], { cwd }))).stderr,
        ).toContain('down.example');
        const { stdout } = await succeeding(
          perkind(['spec', 'diff', '1.34', 'cluster', '-o', 'json', ...connection()]),
        );
        expect(JSON.parse(stdout).changes).toMatchObject([{ kind: 'Mouse.live.example', change: 'added' }]);
        await generate(['--spec', 'pulled', '--include', 'Mouse', '--out', 'kinds'], { cwd });
        expect(existsSync(join(cwd, 'kinds/live-example-mouse'))).toBe(true);

        const document = join(cwd, 'pulled/openapi.json');
        writeFileSync(document, readFileSync(document, 'utf8').replace('tailLength', 'tailSize'));
        expect((await perkind(['generate', '--spec', 'pulled', '--out', 'kinds'], { cwd })).stderr).toContain(
          'does not match its checksum',
        );
      });
    });
});
