import { isList, isObject, narrowInteger, setOwn, type JsonObject } from './json.ts';
import type { FieldPath } from './text.ts';

export const MAX_DEPTH = 200;

interface NotJson {
  path: FieldPath;
  message: string;
}

/** A copy that holds only what JSON can say, and the places where writing it as JSON would have changed a value. */
export function toPlain(object: JsonObject): { plain: JsonObject; problems: NotJson[] } {
  const problems: NotJson[] = [];
  const path: (string | number)[] = [];
  let tooDeep = false;
  const refuse = (message: string) => void problems.push({ path: [...path], message });

  function under(step: string | number, value: unknown): unknown {
    path.push(step);
    const copied = copy(value);
    path.pop();
    return copied;
  }

  function copy(value: unknown): unknown {
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (typeof value === 'number') return Number.isFinite(value) ? value : refuse(`${value} is not a JSON number`);
    if (typeof value === 'bigint') return narrowInteger(value);
    if (value instanceof Date)
      return Number.isNaN(value.getTime()) ? refuse('is an invalid Date') : value.toISOString();
    if (tooDeep || path.length > MAX_DEPTH) return void (tooDeep = true);
    if (isList(value)) return Array.from(value, (item, index) => under(index, item));
    if (!isObject(value) || Symbol.toStringTag in value) {
      const type = isObject(value) ? String(Reflect.get(value, Symbol.toStringTag)) : typeof value;
      return refuse(`expected plain JSON data, found ${type}`);
    }
    const copied: JsonObject = {};
    for (const key of Object.keys(value)) if (value[key] !== undefined) setOwn(copied, key, under(key, value[key]));
    return copied;
  }

  const plain = copy(object) as JsonObject;
  if (tooDeep)
    return { plain: {}, problems: [{ path: [], message: `is circular, or nested over ${MAX_DEPTH} levels` }] };
  return { plain, problems };
}
