import type { Kind } from '@perkind/core';
import { shortTypeName } from '@perkind/core/spec';
import { StructureKind, type InterfaceDeclarationStructure } from 'ts-morph';
import { pascalCase } from '../naming.ts';
import type { KindNames } from './kind-names.ts';
import { propertyName } from './source.ts';

/**
 * A kind's types, by the names that `field.embed` takes: short ones, and full ones where a short one has two meanings.
 * The compiler looks at a member of an interface only when it is used.
 */
export function namedTypesInterface(name: string, kind: Kind, { typeName }: KindNames): InterfaceDeclarationStructure {
  const byShortName = Map.groupBy(Object.keys(kind.schema.definitions), (full) => pascalCase(shortTypeName(full)));
  const properties = [...byShortName].flatMap(([short, definitions]) =>
    definitions.map((full) => ({ name: propertyName(definitions.length > 1 ? full : short), type: typeName(full) })),
  );
  return {
    kind: StructureKind.Interface,
    isExported: true,
    name,
    docs: ['The types that `field.embed` can take from this kind.'],
    properties,
  };
}
