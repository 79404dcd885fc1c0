import { ConfigMap } from '@perkind/config-map';
import { Deployment } from '@perkind/deployment';
import { Deployment as SnakeDeployment } from '@perkind/deployment/snake';
import { describe, expect, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { start, useWidgets } from './controllers.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const w = useWidgets(t);
const { widget, put } = w;

const readyOf = (name) => w.stored(name).status?.conditions?.[0];

describe('childrenReady', () => {
  test.each([
    ['wire', Deployment],
    ['snake', SnakeDeployment],
  ])('follows a Deployment in %s names', async (_, kind) => {
    put(widget('a'));
    start(t.cluster, w.Widget, {
      owns: [kind],
      async reconcile({ spec }, context) {
        const web = deployment('web');
        await context.ensure(kind, { ...web, spec: { ...web.spec, replicas: spec.n } });
        await context.setStatus({ conditions: [context.childrenReady()] });
      },
    });
    await expect.poll(() => readyOf('a')).toMatchObject({ status: 'True', reason: 'ChildrenReady' });
    put(widget('a', { n: 1 }));
    await expect.poll(() => readyOf('a')).toMatchObject({ status: 'False', reason: 'ChildNotReady' });
  });
});
