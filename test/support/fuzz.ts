import { PerkindError } from '@perkind/core';
import * as fc from 'fast-check';
import { test } from 'vitest';

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);

/** Seeded and quick, or under `./dev fuzz` with a fresh seed until the time is up. `examples` are earlier finds. */
export function fuzz(title, arbitrary, check, examples = []) {
  const limits = seconds
    ? { numRuns: Infinity, plugins: [fc.interruptAfterTimeLimit(seconds * 1000)] }
    : { seed: 1, numRuns: 200 };
  test(title, { timeout: (seconds + 120) * 1000 }, () =>
    fc.assert(fc.property(arbitrary, check), { ...limits, examples: examples.map((example) => [example]) }),
  );
}

/** Undefined if the work is refused on purpose. Any other error is a find. */
export async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof PerkindError) return undefined;
    throw error;
  }
}

const placesIn = (value) =>
  typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

/** Copies of a JSON value with a few places overwritten, or given a new key. */
export const mutationsOf = (original, keys, values) =>
  fc
    .array(fc.tuple(fc.noBias(fc.nat()), fc.option(fc.constantFrom(...keys), { freq: 2 }), values), {
      minLength: 1,
      maxLength: 3,
    })
    .map((edits) => {
      const copy = structuredClone(original);
      for (const [index, key, value] of edits) {
        const places = placesIn(copy);
        const [parent, ownKey] = places[index % places.length];
        Object.defineProperty(parent, Array.isArray(parent) ? ownKey : (key ?? ownKey), {
          value: structuredClone(value),
          enumerable: true,
          writable: true,
          configurable: true,
        });
      }
      return copy;
    });
