/** What a CRD cannot say in any library, each with its remedy. */
export const REASONS = {
  code: 'the server cannot run a check that is code, such as .refine(); use field.rule(), or validate in admission()',
  transform: 'the server stores a value as it is written, with no transform or pipe; change it in admission()',
  fallback: 'the server refuses a wrong value, and cannot catch it; give a default in place of the fallback',
  date: 'JSON has no Date; use a string, such as z.iso.datetime()',
  tuple: 'a CRD has no tuples; use an object, or a list of one type',
  intersection: 'a CRD has no intersections; write one schema, as with .extend()',
  recursion: 'a CRD cannot be recursive; spell out each level, or use z.unknown() from here on',
  keys: 'a CRD cannot limit the keys of a map; take any string, and check the keys with field.rule()',
} as const;
