import { ConfigError } from './errors.ts';
import { didYouMean } from './wording.ts';

/** The options that a call takes: for each, its allowed values, or `true` for any. */
export type OptionTable<Options> = { readonly [Name in keyof Required<Options>]: true | readonly unknown[] };

export const FLAG = [true, false] as const;

/** Refuses a misspelt option. From JavaScript, `{ dryRun: true }` would otherwise be ignored, and write. */
export function checkOptions<Options extends object>(
  call: string,
  options: Options,
  table: OptionTable<Options>,
): void {
  for (const [name, value] of Object.entries(options) as [string, unknown][]) {
    if (value === undefined) continue;
    if (!Object.hasOwn(table, name)) {
      const names = Object.keys(table);
      throw new ConfigError(
        `${call} has no option "${name}"${didYouMean(name, names) || `; it has ${names.join(', ')}`}`,
      );
    }
    const allowed = table[name as keyof Options];
    if (allowed !== true && !allowed.includes(value)) {
      throw new ConfigError(
        `${call}: ${name} must be one of ${allowed.map((choice) => JSON.stringify(choice)).join(', ')}`,
      );
    }
  }
}
