import { join } from 'node:path';
import { readManifests, toYaml } from '@perkind/core';
import { app } from '@perkind/core/app';
import { describe, expect, test } from 'vitest';
import { APPLICATIONS, MANIFESTS, REFUSED } from '../../support/applications.ts';
import { unique, useOwnCluster } from '../../support/cluster.ts';
import { hasShared, useFolders } from '../../support/files.ts';
import { importIntoProject } from '../../support/import.ts';
import { perkind, succeeding } from '../../support/processes.ts';
import { typeErrorsIn } from '../../support/project.ts';
import { useProxy } from '../../support/use-proxy.ts';

describe.runIf(hasShared)('public applications', () => {
  const t = useOwnCluster();
  const proxy = useProxy(t);
  const project = useFolders()();

  test.each(APPLICATIONS.filter((path) => !REFUSED.includes(path)).map((path, index) => [path, index]))(
    '%s is imported, deployed, pruned, rolled back and removed',
    async (path, index) => {
      const objects = await readManifests(join(MANIFESTS, path));
      const module = await importIntoProject(project, join(MANIFESTS, path), {
        file: `app${index}.ts`,
        snake: index % 2 === 1,
      });
      const shop = app(await proxy.connect(), { name: unique('app') });
      const env = { KUBECONFIG: t.access.kubeconfig };
      await succeeding(perkind(['apply', '-f', module.path, '--app', shop.name, '-n', t.namespace], { env }));
      /** Whether kubectl finds each object. */
      function found() {
        const own = ({ metadata }) => metadata.namespace ?? t.namespace;
        const names = [...Map.groupBy(objects, own)].flatMap(([namespace, some]) => {
          const args = ['get', '-n', namespace, '-f', '-', '--ignore-not-found', '-o', 'name'];
          return t
            .kubectl(args, toYaml(some))
            .split('\n')
            .map((name) => name.replace(/\.[^/]*\//, '/'));
        });
        return objects.map(({ kind, metadata }) => names.includes(`${kind.toLowerCase()}/${metadata.name}`));
      }

      // The module gave the very objects of the manifests.
      proxy.reset();
      expect(await shop.deploy(objects)).toMatchObject({ changed: false, revision: 1 });
      expect(proxy.requests.filter((line) => !line.startsWith('GET'))).toEqual([]);

      const isDropped = ({ kind }, at) => at % 2 === 1 && !/^(Namespace|PersistentVolume)/.test(kind);
      if (objects.some(isDropped)) {
        await shop.deploy(objects.filter((object, at) => !isDropped(object, at)));
        await expect.poll(found).toEqual(objects.map((object, at) => !isDropped(object, at)));
        expect(await shop.rollback()).toMatchObject({ changed: true, revision: 3 });
      }
      expect(found()).not.toContain(false);
      expect(await shop.status()).toMatchObject({ drifted: false, retained: [] });

      await shop.remove({ allowDataLoss: true, wait: true, timeout: 90_000 });
      expect(found()).not.toContain(true);
      expect(t.kubectl(['get', 'secrets,leases', '-o', 'name'])).not.toContain(shop.name);
    },
  );

  test('their modules compile', async () => {
    expect(await typeErrorsIn(project, { compiler: 'typescript-7' })).toBe('');
  });
});
