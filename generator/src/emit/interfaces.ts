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

/** A Go type publishes its zero value as a default, and nothing is filled in for that. A CRD means what it says. */
const ZERO_VALUES = ['""', '{}', '0', 'false'];

export const deprecationTags = (schema: OpenApiSchema): string[] => (saysDeprecated(schema) ? ['deprecated'] : []);

function fieldDocs(field: OpenApiSchema, isCustom: boolean): string[] {
  const fallback = field.default === undefined ? undefined : stringifyJson(field.default);
  const isWorthSaying = fallback !== undefined && (isCustom || !ZERO_VALUES.includes(fallback));
  const description = [field.description, isWorthSaying && `Default: \`${fallback}\``].filter(Boolean).join('\n\n');
  return toJsDoc(description, deprecationTags(field));
}

const INHERITED = [
  'constructor',
  'hasOwnProperty',
  'isPrototypeOf',
  'propertyIsEnumerable',
  'toLocaleString',
  'toString',
  'valueOf',
];

/** An object that leaves out such a field still has the function that all objects inherit, also for the compiler. */
const orInherited = (type: string, name: string): string =>
  INHERITED.includes(name) ? `${type} | {}["${name}"]` : type;

export interface MemberOptions {
  /** The fields that are not optional. */
  present: string[];
  casing: Casing;
  typeNameFor: Naming;
  docsFor: (field: OpenApiSchema) => string[];
}

export const inputDocs = (isCustom: boolean) => (field: OpenApiSchema) => fieldDocs(field, isCustom);

/** A stored type's fields inherit their prose, but an editor strikes out only what has the tag itself. */
export const storedDocs = (field: OpenApiSchema): string[] => toJsDoc('', deprecationTags(field));

/** The members of a definition's interface. */
export function interfaceMembers(schema: OpenApiSchema, { present, casing, typeNameFor, docsFor }: MemberOptions) {
  const fields = Object.entries(schema.properties ?? {});
  const renamed = casing === 'snake' ? snakeNames(fields.map(([name]) => name)).renamed : {};
  const isOpen = schema['x-kubernetes-preserve-unknown-fields'] || schema.additionalProperties || !fields.length;
  return {
    properties: fields.map(([wire, field]) => {
      const [name, type] = [getOwn(renamed, wire) ?? wire, printType(field, typeNameFor)];
      const isOptional = !present.includes(wire);
      return {
        name: propertyName(name),
        type: isOptional ? orInherited(type, name) : type,
        hasQuestionToken: isOptional,
        docs: docsFor(field),
      };
    }),
    isOpen: Boolean(isOpen),
  };
}

type Members = ReturnType<typeof interfaceMembers>;

/** The properties that a stored type declares again. */
export const changedProperties = (input: Members, stored: Members) =>
  stored.properties.filter(({ type, hasQuestionToken }, index) => {
    const before = input.properties[index];
    return type !== before?.type || hasQuestionToken !== before.hasQuestionToken;
  });
