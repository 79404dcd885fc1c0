import type { Kind } from '@perkind/core';
import { resolveNode, snakeFieldName, type Casing } from '@perkind/core/spec';
import type { GenerationPlan } from '../plan.ts';
import { casingSubpath } from './models.ts';
import { Imports } from './source.ts';
import type { Symbols } from './symbols.ts';

export interface Context {
  plan: GenerationPlan;
  symbols: Symbols;
  scope: string;
}

/** How one module of a kind's package spells types and fields. `imports` collects what those names need. */
export function createKindNames(kind: Kind, casing: Casing, { plan, symbols, scope }: Context) {
  const imports = new Imports();
  const specifier = (module: string) => `${scope}/models/${casingSubpath(module, casing)}`;
  function qualify(definition: string, which: 'name' | 'storedName'): string {
    const symbol = symbols(definition);
    return `${imports.aliasFor(specifier(symbol.module), symbol.module)}.${symbol[which]}`;
  }
  return {
    imports,
    specifier,
    typeName: (definition: string) => qualify(definition, 'name'),
    storedTypeName: (definition: string) =>
      qualify(definition, plan.strict?.filled.has(definition) ? 'storedName' : 'name'),
    fieldName: (owner: string, wire: string) =>
      casing === 'snake' ? snakeFieldName(resolveNode(kind.schema, { ref: owner }), wire) : wire,
  };
}

export type KindNames = ReturnType<typeof createKindNames>;
