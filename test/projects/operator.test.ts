import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { useProjects, writesIn } from './support.ts';

const t = useSharedCluster();
const newProject = useProjects(t);

test("an operator's objects are an application of a project, and can be edited", async () => {
  const name = unique('guard');
  const project = newProject('');
  project.write(
    `environments: { staging: { context: 'staging', values: { image: 'example.invalid/guard:1' } } },
     apps: { '${name}': { namespace: '${t.namespace}', render } }`,
    `import { ConfigMap } from '@perkind/config-map';
     import { controller, operator } from '@perkind/core/operator';
     import { Deployment } from '@perkind/deployment';
     import { edit } from 'perkind/deploy';
     const guard = operator({ name: '${name}', controllers: [controller(ConfigMap, { reconcile() {} })] });
     function render({ namespace, values }) {
       const objects = guard.objects({ namespace, image: values.image, replicas: 0 });
       edit(objects, Deployment, '${name}', ({ spec }) => void (spec.minReadySeconds = 5));
       return objects;
     }`,
  );

  expect(await project.run('deploy', 'staging', '--yes')).toMatchObject({ code: 0 });
  expect(t.stored('deployment', name).spec).toMatchObject({
    minReadySeconds: 5,
    template: { spec: { serviceAccountName: name, containers: [{ image: 'example.invalid/guard:1' }] } },
  });
  const plan = await project.run('plan', 'staging');
  expect([plan.code, writesIn(plan)]).toEqual([0, []]);
});
