// A library hides whether a default is a function. One that is random, counts or tells the time shows when read again.
import { getOwn, sameJson } from '../../../util/json.ts';
import { inside, mapSubschemas, mapValueSchema, refuse, type CrdSchema, type Place } from './crd-schema.ts';

/** It differs from now in every part of a date. */
const LATER_MS = 400 * 86_400_000 + 3_661_001;

/** `read` is synchronous, so no other code sees the other clock. */
export function atAnotherTime<Result>(read: () => Result): Result {
  const { Date: RealDate } = globalThis;
  const now = () => RealDate.now() + LATER_MS;
  globalThis.Date = new Proxy(RealDate, {
    get: (target, name) => (name === 'now' ? now : (Reflect.get(target, name) as unknown)),
    construct: (target, given) => Reflect.construct(target, given.length ? given : [now()]) as Date,
  });
  try {
    return read();
  } finally {
    globalThis.Date = RealDate;
  }
}

/** The innermost comes first, as the defaults around it change with it. */
export function assertSameDefaults(first: CrdSchema, second: CrdSchema, place: Place): CrdSchema {
  mapSubschemas(first, (child, name) => {
    const other = name === undefined ? (second.items ?? mapValueSchema(second)) : getOwn(second.properties, name);
    return assertSameDefaults(child, other ?? child, inside(place, name));
  });
  if (!sameJson(first.default, second.default))
    refuse(place, 'its default is a function, which the server cannot call; give a value, or set it in admission()');
  return first;
}
