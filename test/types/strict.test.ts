import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Project } from 'ts-morph';
import { beforeAll, expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { contentsOf, useFolders, writeFiles } from '../support/files.ts';
import { importKind } from '../support/kinds.ts';
import { crdOf, FREE_FORM, objectOf } from '../support/objects.ts';
import { generate, perkind } from '../support/processes.ts';
import { COMPILERS, linkPackages, typeErrorsIn } from '../support/project.ts';

const t = useSharedCluster();
const folderWith = useFolders();
const project = folderWith();
const INTEGER = { type: 'integer', format: 'int64' };
const peer = objectOf({ hostName: { type: 'string' }, timeoutSeconds: { ...INTEGER, default: 5 } });
const CRD = crdOf(
  'Pool',
  'strict.example',
  objectOf(
    {
      minSize: { ...INTEGER, minimum: 0, maximum: 9, default: 1 },
      sizeBytes: INTEGER,
      uid: INTEGER,
      peers: { type: 'array', items: peer },
      byZone: { type: 'object', additionalProperties: peer },
      main: { ...peer, ...FREE_FORM, default: {} },
    },
    { required: ['minSize', 'peers'] },
  ),
);
const SOURCES = ['--spec', '1.34', '--crd', 'crd.json', '--out', 'kinds'].concat(
  ...['Deployment', 'ConfigMap', 'Namespace', 'Service', 'Pool'].map((kind) => ['--include', kind]),
);

const USES = `import { connect, runTask, type Patch, type Stored } from '@perkind/core';
import { ConfigMap } from '@perkind/config-map';
import { Deployment, type Container } from '@perkind/deployment';
import { Deployment as Snake } from '@perkind/deployment/snake';
import { Namespace } from '@perkind/namespace';
import { Service } from '@perkind/service';
import { Pool } from '@perkind/strict-example-pool';
const cluster = await connect();
const [api, ref] = [cluster.api(Deployment), { name: 'x' }];

// @ts-expect-error It has no name.
({ image: 'x' }) satisfies Container;
// @ts-expect-error It has no spec.
api.ensure({ metadata: ref });
// @ts-expect-error It has no selector.
api.ensure({ spec: { template: { spec: { containers: [] } } } });
// @ts-expect-error It has no containers.
cluster.api(Snake).ensure({ spec: { selector: {}, template: {} } });
cluster.api(Service).ensure({ spec: { ports: [{ port: 80 }] } });
cluster.api(Pool).ensure({ spec: { peers: [{}] } });

api.patch(ref, { spec: { template: { spec: { containers: [{ name: 'x', image: null }] } } } });
api.ensure({ metadata: ref, spec: { replicas: 2 } } satisfies Patch<Deployment> as Deployment);
// @ts-expect-error A partial object is still checked.
api.ensure({ metadata: ref, spec: { replica: 2 } } satisfies Patch<Deployment> as Deployment);
runTask(Deployment, { name: 'x', spec: { paused: true }, spec_replicas: 2, spec_template_spec_host_ipc: true });
runTask(Snake, { name: 'x', spec_template_spec_containers: [{ image_pull_policy: 'Never' }] });
// @ts-expect-error A typo.
runTask(Snake, { spec_replica: 2 });
// @ts-expect-error A wrong type.
runTask(Snake, { spec_replicas: '2' });

const web = await api.get(ref);
[web.metadata.generation + 1, web.spec.replicas, web.spec.template.spec.securityContext.runAsUser ?? 0] satisfies number[];
[web.apiVersion, web.metadata.namespace, web.metadata.resourceVersion, web.metadata.creationTimestamp] satisfies string[];
web.spec.template.spec.containers.map((container) => container.imagePullPolicy) satisfies string[];
web.status.conditions?.find(({ type }) => type.startsWith('A'))?.status.length;
(await cluster.api(Snake).get(ref)).metadata.resource_version satisfies string;
// @ts-expect-error It has no namespace.
(await cluster.api(Namespace).get(ref)).metadata.namespace satisfies string;
// @ts-expect-error It has no generation.
(await cluster.api(ConfigMap).get(ref)).metadata.generation satisfies number;
// @ts-expect-error A template is not stored by itself.
web.spec.template.metadata.uid satisfies string;
// @ts-expect-error An idle one has no counters.
web.status.readyReplicas satisfies number;

api.ensure(web);
api.update(ref, (old) => ({ ...old, spec: { ...old.spec, replicas: old.spec.replicas + 1 } }));
api.update(ref, (old) => (old.spec.template.spec.containers.push({ name: 'x' }), old));

declare const pool: Stored<Pool>;
const spec = pool.spec!;
[pool.metadata.generation, spec.minSize, spec.main.timeoutSeconds, spec.byZone!.a.timeoutSeconds] satisfies number[];
// @ts-expect-error Bytes can pass 2^53.
spec.sizeBytes satisfies number | undefined;
// @ts-expect-error So can an id of unknown kind.
spec.uid satisfies number | undefined;
// @ts-expect-error A custom resource need not have a spec.
pool.spec.minSize;
`;

beforeAll(async () => {
  writeFiles(project, { 'crd.json': CRD, 'uses.mts': USES });
  await generate([...SOURCES, '--strict-types'], { cwd: project });
  linkPackages(project);
  t.install(CRD);
  const Pool = await importKind(join(project, 'kinds'), 'strict-example-pool', 'v1', 'snake');
  await t.api(Pool).ensure({ metadata: { name: 'x' }, spec: { peers: [{}], by_zone: { a: {} } } });
  const [listed] = await Array.fromAsync(t.api(Pool).list());
  const answers = { '': t.stored('pools.strict.example', 'x'), '/snake': listed };
  const lines = Object.entries(answers).map(
    ([casing, answer]) =>
      `(${JSON.stringify(answer)}) satisfies Stored<import('@perkind/strict-example-pool${casing}').Pool>;`,
  );
  writeFiles(project, { 'answers.mts': ["import type { Stored } from '@perkind/core';", ...lines].join('\n') });
  return () => t.kubectl(['delete', 'crd', CRD.metadata.name, '--wait=false']);
});

test.each(Object.entries(COMPILERS))(
  'under TypeScript %s, mistakes are caught, and what the server fills in is there',
  async (_, compiler) => expect(await typeErrorsIn(project, { compiler })).toBe(''),
);

test("a stored object's field keeps its documentation", () => {
  const source = "declare const web: import('@perkind/deployment').StoredDeployment;\nweb.spec.replicas;";
  const editor = new Project({ compilerOptions: { strict: true, module: 199, types: [] } });
  const file = editor.createSourceFile(join(project, 'hover.mts'), source);
  const hover = editor
    .getLanguageService()
    .compilerObject.getQuickInfoAtPosition(file.getFilePath(), source.length - 2);
  expect(hover.documentation[0].text).toContain('Number of desired pods');
});

test('the option is also in the config, and changes only declarations, which --check notices', async () => {
  writeFiles(project, { 'strict.json': { strictTypes: true } });
  const check = (...args) => perkind(['generate', ...SOURCES, '--check', ...args], { cwd: project });
  expect((await check('--config', 'strict.json')).code).toBe(0);
  expect((await check()).code).toBe(1);

  const plain = folderWith({ 'crd.json': readFileSync(join(project, 'crd.json'), 'utf8') });
  await generate(SOURCES, { cwd: plain });
  const [strictFiles, plainFiles] = [project, plain].map((folder) => contentsOf(join(folder, 'kinds')));
  const differing = Object.keys(strictFiles).filter((path) => strictFiles[path] !== plainFiles[path]);
  expect(differing.filter((path) => !path.endsWith('.d.ts'))).toEqual(['.perkind.json']);
});
