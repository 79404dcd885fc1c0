import { ManifestError } from '../util/errors.ts';
import { asList, asText, dig, isList, isObject, type JsonObject } from '../util/json.ts';
import { describeTarget, type FieldPath, type Target } from '../util/text.ts';
import { Budget, COST } from './budget.ts';
import type { Document } from './documents.ts';
import { sourcePositions } from './positions.ts';

/** `app.yaml:12` for an object that was read from a file, or for one of its fields; `app.ts:12` for a defined one. */
export function sourceLocation(object: object, path: FieldPath = []): string | undefined {
  const origin = sourcePositions().get(object);
  return origin?.file && [origin.file, origin.lineAt(path)].filter((part) => part !== undefined).join(':');
}

/** About as many as a server can store. Validating or converting an object takes several times the memory of reading it. */
const MAX_VALUES = 500_000;

function countValues(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((count: number, inner) => count + countValues(inner), 1);
}

/** A list has items and no name. Its kind is no guide: a custom resource may be called AllowList. */
const isListOfObjects = (object: JsonObject) =>
  (isList(object.items) || object.items === null) &&
  !dig(object, 'metadata', 'name') &&
  !dig(object, 'metadata', 'generateName');

/** The objects in some documents, with lists expanded. With `lenient`, what is no object is passed over. */
export function extractObjects(
  documents: Document[],
  file: string,
  { lenient = false, budget = new Budget() } = {},
): JsonObject[] {
  budget.file = file;
  function visit(value: unknown, document: Document, at: FieldPath): JsonObject[] {
    const refuse = (cause: string) => {
      if (lenient) return [];
      throw new ManifestError(file, document.lineAt(at), cause);
    };
    if (!isObject(value)) {
      return refuse(
        isList(value)
          ? 'expected an object, found a bare list; separate objects with "---"'
          : 'expected an object, found text',
      );
    }
    if (isListOfObjects(value)) {
      const inherited = asText(value.kind)?.replace(/List$/, '');
      const items = asList(value.items);
      budget.spend(items.length * COST.object);
      return items.flatMap((item, index) => {
        const inherits = isObject(item) && inherited && !item.kind;
        return visit(inherits ? { apiVersion: value.apiVersion, ...item, kind: inherited } : item, document, [
          ...at,
          'items',
          index,
        ]);
      });
    }
    if (!lenient && !asText(value.kind)) return refuse('this object has no "kind"');
    if (countValues(value) > MAX_VALUES)
      throw new ManifestError(file, undefined, `an object has over ${MAX_VALUES} values, which is the limit; split it`);
    sourcePositions().set(value, { file, lineAt: (path) => document.lineAt([...at, ...path]) });
    return [value];
  }
  return documents.flatMap((document) => visit(document.value, document, []));
}

/** As `extractObjects`, but a document may be a bare list, and an object need not name its kind. */
export function extractLooseObjects(documents: Document[], file: string, budget: Budget): JsonObject[] {
  budget.spend(documents.reduce((count, { value }) => count + asList(value).length, 0) * COST.object);
  const each = documents.flatMap((document) => [document.value].flat().map((value) => ({ ...document, value })));
  const stray = each.find(({ value }) => !isObject(value) && value !== null);
  if (stray) throw new ManifestError(file, stray.lineAt([]), 'expected an object, found text');
  return extractObjects(each, file, { lenient: true, budget });
}

/** What an object in either casing says that it is. */
export function readTarget(object: unknown): Target {
  const text = (...path: string[]) => asText(dig(object, ...path)) || undefined;
  return {
    apiVersion: text('apiVersion') ?? text('api_version'),
    kind: text('kind') ?? 'Object',
    namespace: text('metadata', 'namespace'),
    name: text('metadata', 'name'),
  };
}

/** A failure with its object's name, and its place if that was read from a file. */
export function describeFailure(object: object, target: Target, error: Error): string {
  const named = error.message.startsWith(target.kind) ? error.message : `${describeTarget(target)}: ${error.message}`;
  return [sourceLocation(object), named].filter(Boolean).join(': ');
}
