import type { Kind } from '@perkind/core';
import { shortTypeName } from '@perkind/core/spec';
import { PART } from '../hoist.ts';
import { claim, kebabCase, pascalCase } from '../naming.ts';

/** Where a definition's type is: a subpath of the models package, and a name there. */
export interface TypeSymbol {
  module: string;
  name: string;
  /** The name of its form as the server returns it, where strict types give it one. */
  storedName: string;
}

export type Symbols = (definition: string) => TypeSymbol;

/** With a capital first, it is never a reserved word. It may shadow a global, as generated code uses none. */
export const toIdentifier = (name: string): string => pascalCase(name).replace(/^(?=\d|$)/, '_');

const KUBERNETES_PREFIX = /^io\.k8s\.(?:api|[\w-]+\.pkg\.apis)\./;
const LONGEST_SEGMENT = 200;

const segment = (text: string) =>
  text
    .toLowerCase()
    .replaceAll(/^\.+|[^a-z\d.-]/g, '-')
    .slice(0, LONGEST_SEGMENT) || 'other';

/** `core/v1` for Kubernetes' own types. Each custom kind has a module to itself, as some are very large. */
export function modelsModule(definition: string, customKinds: ReadonlyMap<string, Kind>): string {
  const [whole = ''] = definition.split(PART);
  const custom = customKinds.get(whole);
  if (custom) return [custom.group, custom.version, kebabCase(custom.kind)].map(segment).join('/');
  const steps = whole.replace(KUBERNETES_PREFIX, '').split('.').slice(0, -1);
  return [steps.slice(0, -1).join('.'), steps.at(-1) ?? ''].map(segment).join('/');
}

export const customKindsIn = (kinds: Kind[]): Map<string, Kind> =>
  new Map(kinds.filter((kind) => kind.custom).map((kind) => [kind.schema.root, kind]));

export function nameTypes(definitions: string[], kinds: Kind[]): Symbols {
  const customKinds = customKindsIn(kinds);
  const symbols = new Map<string, TypeSymbol>();
  const taken = new Set<string>();
  const claimIn = (module: string, name: string) => claim(`${module} ${name}`, taken).slice(module.length + 1);
  // A spec's own names come before the ones made up for parts, and those before the ones for stored forms.
  const isPart = (definition: string) => Number(definition.includes(PART));
  for (const definition of definitions.toSorted().sort((a, b) => isPart(a) - isPart(b))) {
    const module = modelsModule(definition, customKinds);
    symbols.set(definition, { module, name: claimIn(module, toIdentifier(shortTypeName(definition))), storedName: '' });
  }
  for (const symbol of symbols.values()) symbol.storedName = claimIn(symbol.module, `Stored${symbol.name}`);
  return (definition) => {
    const symbol = symbols.get(definition);
    if (!symbol) throw new Error(`No type for ${definition}`);
    return symbol;
  };
}
