import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, useFolders } from '../support/files.ts';
import { crdOf, objectOf } from '../support/objects.ts';
import { generate, run } from '../support/processes.ts';
import { COMPILERS, linkLibraries, linkPackages, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const TEXT = { type: 'string' };

const PROGRAM = `
import { defineKind, field } from '@perkind/core/crd';
import { Deployment } from '@perkind/deployment';
import { Pod, type ResourceRequirements } from '@perkind/pod';
import { Object as Clashing, type ObjectSpecTlsKey } from '@acme/x-example-object';
import { Service } from './earlier/v1/index.js';
import { z } from 'zod';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

const resources = field.embed(Pod, 'ResourceRequirements');
true satisfies Same<z.input<typeof resources>, ResourceRequirements>;
true satisfies Same<z.output<typeof resources>, ResourceRequirements>;
const key = field.embed(Clashing, 'ObjectSpecTlsKey');
true satisfies Same<z.output<typeof key>, ObjectSpecTlsKey>;
field.embed(Clashing, 'example.x.v1.Object/Meta').parse({}).own satisfies string | undefined;
field.embed(Clashing, 'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta').parse({}).labels;

// The package of an earlier release does not list its types.
const port = field.embed(Service, 'ServicePort');
true satisfies Same<z.output<typeof port>, Record<string, unknown>>;

const spec = z.object({ template: field.embed(Deployment, 'PodTemplateSpec'), resources: resources.default({}) });
const App = defineKind({ group: 'x.example', kind: 'App', versions: { v1: { spec } } });

export function mistakes(read: z.output<typeof spec>): Deployment {
  // @ts-expect-error It is misspelt.
  field.embed(Pod, 'ResourceRequirement');
  // @ts-expect-error Only a Deployment has it.
  field.embed(Pod, 'DeploymentStrategy');
  // @ts-expect-error It has two meanings.
  field.embed(Clashing, 'ObjectMeta');
  // @ts-expect-error It has no such field.
  resources.default({ limit: {} });
  field.embed(App, 'App');
  return { spec: { selector: {}, template: read.template } };
}
`;

const project = useFolders()({
  'package.json': { type: 'module' },
  'main.ts': PROGRAM,
  'crd.json': crdOf('Object', 'x.example', undefined, {
    root: { properties: { meta: objectOf({ own: TEXT }), spec: objectOf({ 'tls-key': objectOf({ name: TEXT }) }) } },
  }),
});

test('the names that the compiler takes are those that work, and each gives its type', async () => {
  await generate(['--crd', 'crd.json', '--scope', '@acme', '--out', 'kinds'], { cwd: project });
  linkWorkspace(project);
  linkPackages(project);
  linkLibraries(project, 'zod');
  cpSync(join(ROOT, 'test/formats/release-2/packages/kinds/service'), join(project, 'earlier'), { recursive: true });
  for (const compiler of Object.values(COMPILERS))
    expect(await typeErrorsIn(project, { compiler, skipLibCheck: true })).toBe('');
  expect(await run(process.execPath, ['main.ts'], { cwd: project })).toMatchObject({ code: 0 });
});
