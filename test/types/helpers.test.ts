import { expect, test } from 'vitest';
import { useFolders } from '../support/files.ts';
import { COMPILERS, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const folderWith = useFolders();

const PROGRAM = `
import { connect, type Api, type Feature, type Kind, type Patch, type Ref, type Selection, type Stored } from '@perkind/core';
import { ComponentStatus } from '@perkind/component-status';
import { ConfigMap } from '@perkind/config-map';
import { Deployment } from '@perkind/deployment';
import { Namespace } from '@perkind/namespace/snake';
const cluster = await connect();
const ref: Ref = { name: 'x' };

async function readStatus<Shape extends { status?: unknown }>(kind: Kind<Shape, 'status'>) {
  const object: Stored<Shape> = await cluster.api(kind).status.get(ref);
  return object;
}
(await readStatus(Deployment)).status?.readyReplicas satisfies number | undefined;
await readStatus(Namespace);
await readStatus(await cluster.discover({ kind: 'Any' }));
// @ts-expect-error It has no status.
await readStatus(ConfigMap);

const follow = <Shape,>(kind: Kind<Shape, 'get' | 'list' | 'watch'>, selection: Selection) => cluster.api(kind).watch(selection);
follow(ConfigMap, {});
// @ts-expect-error It cannot be watched.
follow(ComponentStatus, {});

const label = <Shape,>(api: Api<Shape, 'patch'>, patch: Patch<Shape>) => api.patch(ref, patch);
label(cluster.api(ConfigMap), { data: { a: null } });

// With no features named, any kind will do, and has every method.
const kinds: Kind[] = [ConfigMap, Deployment, ComponentStatus];
const anyKind = <Shape,>(kind: Kind<Shape>, object: Shape) => cluster.api(kind).ensure(object);
anyKind(ConfigMap, {});
const same = <Shape, Features extends Feature>(kind: Kind<Shape, Features>): Api<Shape, Features> => cluster.api(kind);
const anyFeatures = <Shape, Features extends Feature>(kind: Kind<Shape, Features>): Kind => kind;
same(Deployment).scale;
// @ts-expect-error Its features are still inferred.
same(ConfigMap).scale;
`;

test.each(Object.entries(COMPILERS))('under TypeScript %s, generic helpers need no cast', async (_, compiler) => {
  const project = folderWith({ 'helpers.mts': PROGRAM });
  linkWorkspace(project);
  expect(await typeErrorsIn(project, { compiler })).toBe('');
});
