import type { Kind } from '@perkind/core';
import type { Casing } from '@perkind/core/spec';
import type { FlatParameters } from '@perkind/core/task';
import { findFlatExceptions } from '../flat-names.ts';
import { createKindNames, type Context } from './kind-names.ts';
import { propertyName } from './source.ts';
import { toIdentifier } from './symbols.ts';
import { TASK_MODULE } from './task-types.ts';
import { printLiterals } from './types.ts';
import { printInterfaces } from './write-interfaces.ts';

export const taskParametersName = (kind: Kind): string => `${toIdentifier(kind.kind)}TaskParameters`;

/** The module beside a kind's declarations that holds its task parameters. */
export const taskParametersModule = (casing: Casing): string => (casing === 'snake' ? 'snake-tasks' : 'tasks');

/** To check this module is to work out every parameter, which only a program that runs tasks should pay for. */
const UNCHECKED = '// @ts-nocheck';

export function emitTaskParameters(kind: Kind, casing: Casing, parameters: FlatParameters, context: Context): string {
  const { imports, typeName, fieldName } = createKindNames(kind, casing, context);
  const { skipped, missing } = findFlatExceptions(kind, casing, parameters);
  const tasks = imports.aliasFor(`${context.scope}/models/${TASK_MODULE}`, TASK_MODULE);
  // A task patches by default, so it may leave out what strict types require.
  const loosen = (type: string) => (context.plan.strict ? `${tasks}.DeepPartial<${type}>` : type);
  const base = `${tasks}.FlatParameters<${loosen(typeName(kind.schema.root))}, ${printLiterals(skipped)}>`;
  const properties = missing.map(([name, { owner, path }]) => ({
    name: propertyName(name),
    hasQuestionToken: true,
    docs: [],
    type: loosen(`${typeName(owner)}[${printLiterals([fieldName(owner, path.at(-1) ?? '')])}]`),
  }));
  const docs = ['The flat parameters of `runTask`.'];
  return printInterfaces(
    [UNCHECKED, ...imports.lines()],
    [{ name: taskParametersName(kind), docs, base, properties, isOpen: false }],
  );
}
