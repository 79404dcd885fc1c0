import { expect, test } from 'vitest';
import { useFolders } from '../support/files.ts';
import { COMPILERS, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const project = useFolders()({
  'operations.mts': `
import { connect, type KubernetesObject } from '@perkind/core';
import { cordon, drain, exec, explain, logs, restart, undo, type PodTarget } from '@perkind/core/ops';
import { Deployment } from '@perkind/deployment';
import { Deployment as SnakeDeployment } from '@perkind/deployment/snake';
import { Node } from '@perkind/node';
const cluster = await connect();
const web = { kind: Deployment, name: 'web' };

const restarted = await restart(cluster, web, { wait: { timeout: 1000 } });
const replicas: number | undefined = restarted.object.status?.readyReplicas;
// @ts-expect-error misspelt
void restarted.object.spec?.replica;
const undone = await undo(cluster, { kind: SnakeDeployment, name: 'web' }, { wait: { timeout: 1000 } });
void undone.previous?.status?.ready_replicas;
// @ts-expect-error the kind is in snake_case
void undone.object.status?.readyReplicas;

const node = { kind: Node, name: 'worker' };
const unschedulable: boolean | undefined = (await cordon(cluster, node)).object.spec?.unschedulable;
await drain(cluster, node, { wait: { timeout: 1000 } });
// @ts-expect-error misspelt
await drain(cluster, 'worker', { wait: { timout: 1000 } });
const text: string = (await exec(cluster, web, ['true'])).stdout;

const byName: PodTarget = { kind: 'deploy', name: 'web' };
const kindName: string | undefined = byName.kind;
const untyped: KubernetesObject = (await restart(cluster, byName)).object;
void [replicas, unschedulable, text, kindName, untyped, explain(cluster, web), logs(cluster, web)];
`,
});
linkWorkspace(project);

test.each(Object.entries(COMPILERS))(
  'operations are typed by a descriptor under TypeScript %s',
  async (_, compiler) => {
    expect(await typeErrorsIn(project, { compiler })).toBe('');
  },
);
