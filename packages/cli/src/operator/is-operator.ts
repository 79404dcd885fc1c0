import type { Operator } from '@perkind/core/operator';

/** An operator is known by its shape, as its module has its own copy of core. */
export function isOperator(value: unknown): value is Operator {
  const { name, controllers, objects, start } = (value ?? {}) as Partial<Operator>;
  return (
    typeof name === 'string' &&
    Array.isArray(controllers) &&
    typeof objects === 'function' &&
    typeof start === 'function'
  );
}
