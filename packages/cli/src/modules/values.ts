import { ConfigError } from '@perkind/core';

/** The pairs of `--value`, and the keys among them that nothing has looked at. */
export function parseValues(pairs: string[]): { values: Record<string, string>; unread: Set<string> } {
  // With no prototype, `__proto__` is a key like any other, and `values.constructor` is undefined.
  const given = Object.create(null) as Record<string, string>;
  for (const [index, pair] of pairs.entries()) {
    const equals = pair.indexOf('=');
    // It may be a password, so it is not quoted.
    if (equals < 1) throw new ConfigError(`--value takes KEY=VALUE, and number ${index + 1} lacks the key or the "="`);
    given[pair.slice(0, equals)] = pair.slice(equals + 1);
  }
  // A misspelt key would otherwise give the module's default in silence.
  const unread = new Set(Object.keys(given));
  function markRead(key: string | symbol) {
    unread.delete(String(key));
    return key;
  }
  const values = new Proxy(given, {
    get: (target, key): unknown => Reflect.get(target, markRead(key)),
    has: (target, key) => Reflect.has(target, markRead(key)),
    getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(target, markRead(key)),
  });
  return { values, unread };
}
