import type { Kind } from '@perkind/core';
import { resolveNode, snakeFieldName, type Casing } from '@perkind/core/spec';
import type { GenerationPlan } from '../plan.ts';
import { casingSubpath } from './models.ts';
import type { Symbols } from './symbols.ts';
import { createTypeNames } from './type-names.ts';

export interface Context {
  plan: GenerationPlan;
  symbols: Symbols;
  scope: string;
}

/** How one module of a kind's package spells types and fields. */
export function createKindNames(kind: Kind, casing: Casing, { plan, symbols, scope }: Context) {
  const specifier = (module: string) => `${scope}/models/${casingSubpath(module, casing)}`;
  return {
    ...createTypeNames(plan, symbols, specifier),
    specifier,
    fieldName: (owner: string, wire: string) =>
      casing === 'snake' ? snakeFieldName(resolveNode(kind.schema, { ref: owner }), wire) : wire,
  };
}

export type KindNames = ReturnType<typeof createKindNames>;
