import type { GenerationPlan } from '../plan.ts';
import { Imports } from './source.ts';
import type { Symbols } from './symbols.ts';

/**
 * How one module spells the types of definitions. `specifier` says where it imports a module of models from, and gives
 * undefined for itself. `imports` collects what the names need.
 */
export function createTypeNames(
  plan: GenerationPlan,
  symbols: Symbols,
  specifier: (module: string) => string | undefined,
) {
  const imports = new Imports();
  function qualify(definition: string, isStored: boolean): string {
    const { module, name, storedName } = symbols(definition);
    const from = specifier(module);
    const local = isStored ? storedName : name;
    return from === undefined ? local : `${imports.aliasFor(from, module)}.${local}`;
  }
  return {
    imports,
    typeName: (definition: string) => qualify(definition, false),
    storedTypeName: (definition: string) => qualify(definition, plan.strict?.filled.has(definition) ?? false),
  };
}
