import type { Kind } from '@perkind/core';
import { formatApiVersion, rootNode } from '@perkind/core/spec';
import { StructureKind, Writers, type InterfaceDeclarationStructure } from 'ts-morph';
import { findFilledMetadata } from '../strict/filled.ts';
import type { Context, KindNames } from './kind-names.ts';
import { printLiterals, printType } from './types.ts';

/** The type of a kind's objects as the server returns them. Core's `Stored` finds it in the kind's own type. */
export function storedKindInterface(
  name: string,
  kind: Kind,
  { typeName, storedTypeName, fieldName }: KindNames,
  { plan }: Context,
): InterfaceDeclarationStructure {
  const { root } = kind.schema;
  const properties: InterfaceDeclarationStructure['properties'] = [
    { name: fieldName(root, 'apiVersion'), type: printLiterals([formatApiVersion(kind)]) },
    { name: 'kind', type: printLiterals([kind.kind]) },
  ];
  const meta = rootNode(kind.schema).properties?.metadata?.ref;
  if (meta !== undefined) {
    const filled = Object.entries(plan.strict?.definitions[meta]?.properties ?? {})
      .filter(([field]) => findFilledMetadata(kind).includes(field))
      .map(([field, schema]) => ({ name: fieldName(meta, field), type: printType(schema, typeName) }));
    const type = Writers.intersectionType(storedTypeName(meta), Writers.objectType({ properties: filled }));
    if (filled.length) properties.push({ name: 'metadata', type });
  }
  return {
    kind: StructureKind.Interface,
    isExported: true,
    name,
    docs: ['As the server returns it.'],
    extends: [storedTypeName(root)],
    properties,
  };
}
