// TypeScript's server looks for names to import in at most ten plain dependencies, and kinds are more. It also offers a
// linked package by its relative path until the program has imported it by name. These files make up for both.
import { ModuleDeclarationKind, StructureKind, VariableDeclarationKind } from 'ts-morph';
import { byName } from '../naming.ts';
import { printModule, type Files } from './source.ts';
import { toIdentifier } from './symbols.ts';

/**
 * Lists every kind, for editors alone. The output's core names it as its `types`, which imports ignore in favour of
 * `exports`. The dot keeps it out of a tsconfig's `include`, and it is in `dist` because pnpm copies only core's `files`.
 */
export const KIND_INDEX = 'dist/.auto-import.d.ts';

/** A package, and the kind that it exports. */
export interface NamedKind {
  name: string;
  kind: string;
}

export function emitAutoImports(packages: NamedKind[], scope: string): Files {
  const sorted = packages.toSorted((a, b) => byName([a.name, a], [b.name, b]));
  const index = printModule(
    sorted.map(({ name, kind }) => ({
      kind: StructureKind.Module,
      hasDeclareKeyword: true,
      declarationKind: ModuleDeclarationKind.Module,
      name: JSON.stringify(`${scope}/${name}`),
      statements: [
        {
          kind: StructureKind.VariableStatement,
          declarationKind: VariableDeclarationKind.Const,
          declarations: [{ name: toIdentifier(kind), type: 'unknown' }],
        },
        { kind: StructureKind.Interface, name: toIdentifier(kind) },
      ],
    })),
  );
  // For a tsconfig.json that includes the output folder.
  const imports = printModule(
    sorted.map(({ name }) => ({ kind: StructureKind.ImportDeclaration, moduleSpecifier: `${scope}/${name}` })),
  );
  return new Map([
    [`core/${KIND_INDEX}`, index],
    ['core/auto-import.d.ts', imports],
  ]);
}
