import { splitWords } from '@perkind/core/spec';

export const kebabCase = (name: string): string => splitWords(name).join('-');

export const pascalCase = (name: string): string =>
  name
    .split(/[^a-z\d]+/i)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('');

/** The wanted name, or if that is taken, the name and a number. */
export function claim(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}${count}`;
  taken.add(name);
  return name;
}

/** Orders entries by their keys, whatever the locale. */
export const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : a > b ? 1 : 0);
