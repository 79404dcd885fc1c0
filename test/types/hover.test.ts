import { join } from 'node:path';
import { Node, Project, ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';

test('each option in the built declarations shows a default or an example, and an example unless it is a choice', () => {
  const project = new Project({ compilerOptions: { strict: true, lib: ['lib.es5.d.ts'], types: [] } });
  const options = project
    .addSourceFilesAtPaths(join(ROOT, 'packages/core/dist/{index,testing}.d.ts'))
    .flatMap((file) => [...file.getExportedDeclarations().values()].flat())
    .filter((declaration) => Node.isInterfaceDeclaration(declaration) && /Options$|^Wait/.test(declaration.getName()))
    .flatMap((declaration) => declaration.getProperties());
  const isExplained = (option) => {
    const tags = option.getJsDocs().flatMap((comment) => comment.getTags().map((tag) => tag.getTagName()));
    const type = option.getType().getNonNullableType();
    const isChoice = type.isUnion() && type.getUnionTypes().every((member) => member.isLiteral());
    return tags.includes('example') || (isChoice && tags.includes('default'));
  };
  expect(options.length).toBeGreaterThan(80);
  expect(options.filter((option) => !isExplained(option)).map((option) => option.getName())).toEqual([]);
});

const PROGRAM = `
import { ConfigMap } from '@perkind/config-map';
import { define, runTask, type Cluster, type Kind } from '@perkind/core';
import { control, type Context, type ControlOptions } from '@perkind/core/controller';
import { Secret } from '@perkind/secret/snake';

declare const cluster: Cluster;
export const /*descriptor*/descriptor = ConfigMap;
export const /*snake*/snake = Secret;
/*define*/define(ConfigMap, { metadata: { name: 'a' } });
void /*runTask*/runTask(ConfigMap, { name: 'a' });
void /*control*/control(cluster, ConfigMap, {
  watches: [{ kind: Secret, map: (_, /*objects*/objects) => objects.byIndex('a', 'b').map(({ metadata }) => metadata) }],
  async reconcile(/*object*/object, /*context*/context) {
    await context./*ensure*/ensure(Secret, { metadata: object.metadata });
  },
});

// @ts-expect-error The kind decides the type, and the object does not widen it.
define(ConfigMap, { metadata: { name: 'a' }, dta: {} });

export function forAnyKind<Shape>(
  kind: Kind<Shape>,
  object: Shape & { metadata: { name: string } },
  options: ControlOptions<Shape>,
  context: Context<Shape>,
) {
  return [define(kind, object), control(cluster, kind, options), context.ensure(kind, object)];
}`;

test('hovers show plain names', () => {
  const { ModuleKind, ScriptTarget } = ts;
  const project = new Project({
    compilerOptions: { strict: true, module: ModuleKind.NodeNext, target: ScriptTarget.ES2023, types: [] },
  });
  const file = project.createSourceFile(join(ROOT, 'hovered.mts'), PROGRAM);
  const service = project.getLanguageService().compilerObject;
  const hovers = Object.fromEntries(
    Array.from(PROGRAM.matchAll(/\/\*(\w+)\*\//g), ({ 0: marker, 1: name, index }) => {
      const { displayParts } = service.getQuickInfoAtPosition(file.getFilePath(), index + marker.length);
      return [name, ts.displayPartsToString(displayParts)];
    }),
  );
  expect(service.getSemanticDiagnostics(file.getFilePath()).map(({ messageText }) => messageText)).toEqual([]);
  expect(hovers).toMatchObject({
    descriptor: 'const descriptor: ConfigMapKind',
    snake: 'const snake: SecretKind',
    object: '(parameter) object: Stored<ConfigMap>',
    context: '(parameter) context: Context<ConfigMap>',
  });
  for (const [name, hover] of Object.entries(hovers))
    expect(hover, name).not.toMatch(name === 'runTask' ? /NoInfer|OfKind/ : /NoInfer|OfKind|Lazy|TaskParameters/);
});
