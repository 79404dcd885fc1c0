import { join } from 'node:path';
import { Node, Project } from 'ts-morph';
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
