import { getOwn, stringifyJson } from '@perkind/core/json';
import { saysDeprecated, snakeNames, type Casing, type OpenApiSchema } from '@perkind/core/spec';
import { propertyName, toJsDoc } from './source.ts';
import { printType, type Naming } from './types.ts';

/** Filled in for the caller, or written by the server. */
const NEVER_REQUIRED_AT_ROOT = ['apiVersion', 'kind', 'status'];

/** Without strict types, any default makes a field optional, the zero value of a Go type included. */
const requiredWithNoDefault = ({ required = [], properties, 'x-perkind-lenient': lenient }: OpenApiSchema) =>
  required.filter((name) => getOwn(properties, name)?.default === undefined && !lenient?.includes(name));

/** The fields that an object must have on input. `strict` is what strict types say of its definition, if anything. */
export const requiredFields = (schema: OpenApiSchema, isRoot: boolean, strict: string[] | undefined): string[] =>
  (strict ?? requiredWithNoDefault(schema)).filter((name) => !(isRoot && NEVER_REQUIRED_AT_ROOT.includes(name)));

function fieldDocs(field: OpenApiSchema) {
  const fallback = stringifyJson(field.default ?? '');
  const isWorthSaying = !['""', '{}', '0', 'false'].includes(fallback);
  const description = [field.description, isWorthSaying && `Default: \`${fallback}\``].filter(Boolean).join('\n\n');
  return toJsDoc(description, saysDeprecated(field) ? ['deprecated'] : []);
}

/** The members of a definition's interface, of which `present` are not optional. */
export function interfaceMembers(schema: OpenApiSchema, present: string[], casing: Casing, typeNameFor: Naming) {
  const fields = Object.entries(schema.properties ?? {});
  const renamed = casing === 'snake' ? snakeNames(fields.map(([name]) => name)).renamed : {};
  const isOpen = schema['x-kubernetes-preserve-unknown-fields'] || schema.additionalProperties || !fields.length;
  return {
    properties: fields.map(([name, field]) => ({
      name: propertyName(getOwn(renamed, name) ?? name),
      type: printType(field, typeNameFor),
      hasQuestionToken: !present.includes(name),
      docs: fieldDocs(field),
    })),
    isOpen: Boolean(isOpen),
  };
}

type Members = ReturnType<typeof interfaceMembers>;

/** The properties that a stored type declares again. They inherit their documentation. */
export const changedProperties = (input: Members, stored: Members) =>
  stored.properties
    .filter(({ type, hasQuestionToken }, index) => {
      const before = input.properties[index];
      return type !== before?.type || hasQuestionToken !== before.hasQuestionToken;
    })
    .map((property) => ({ ...property, docs: [] }));
