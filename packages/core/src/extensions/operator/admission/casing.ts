import { toSnake, toWire, type Kind } from '../../../index.ts';
import { asObject, isList, type JsonObject } from '../../../util/json.ts';

export const inKindCasing = (kind: Kind, object: JsonObject): JsonObject =>
  kind.casing === 'snake' ? toSnake(kind, object) : object;

export const inWireNames = (kind: Kind, object: JsonObject): JsonObject =>
  kind.casing === 'snake' ? toWire(kind, object) : object;

/** A name, or an index or key in brackets. */
const STEP = /\[[^\]]*\]|[^.[]+/g;

/** A path in the names that kubectl shows. They are read from an object that has only this field. */
export function pathInWireNames(kind: Kind, path: string): string {
  if (kind.casing !== 'snake') return path;
  const nest = (inner: unknown, step: string) => (/^\[(\d+|\*)\]$/.test(step) ? [inner] : { [step]: inner });
  let at: unknown = toWire(kind, asObject((path.match(STEP) ?? []).reduceRight<unknown>(nest, null)));
  return path.replaceAll(STEP, (step) => {
    const [name = step, inner] = isList(at) ? [step, at[0]] : (Object.entries(asObject(at))[0] ?? []);
    at = inner;
    return name;
  });
}
