import { ConfigError } from './errors.ts';
import { isObject } from './json.ts';
import { didYouMean } from './text.ts';
import { inLibraryWords, turnOn } from './remedy.ts';

/** An option that takes an object of options, or else one of some values. */
interface Nested {
  readonly options: Readonly<Record<string, Rule>>;
  readonly or?: readonly unknown[] | 'text';
}

/** Any value, any text, one of some values, or more options. */
type Rule = true | 'text' | readonly unknown[] | Nested;

/** The options that a call takes. */
export type OptionTable<Options> = { readonly [Name in keyof Required<Options>]: Rule };

export const FLAG = [true, false] as const;

/** What kubectl and most other clients call `check`. */
export const meansDryRun = (name: string): boolean => /^dry[-_]?run$/i.test(name);

function allows(rule: Rule | undefined, value: unknown): boolean {
  if (typeof rule !== 'object') return rule === true || (rule === 'text' && typeof value === 'string');
  return 'options' in rule ? isObject(value) || allows(rule.or, value) : rule.includes(value);
}

function describeRule(rule: Rule): string {
  if (typeof rule !== 'object') return 'a string';
  if (!('options' in rule)) return `one of ${rule.map((choice) => JSON.stringify(choice)).join(', ')}`;
  return `an object with ${Object.keys(rule.options).join(', ')}${rule.or ? `, or ${describeRule(rule.or)}` : ''}`;
}

/** Refuses a misspelt option, at any depth. From JavaScript, `{ dryRun: true }` would otherwise be ignored, and write. */
export function checkOptions<Options extends object>(
  call: string,
  options: Options,
  table: OptionTable<Options>,
): void {
  if (!isObject(options)) throw new ConfigError(`${call} takes its options as an object`, { id: 'invalid-option' });
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(table, name)) {
      if (meansDryRun(name) && Object.hasOwn(table, 'check')) {
        const remedy = turnOn('check');
        const advice = `to see what would change and write nothing, ${inLibraryWords(remedy)} in its place`;
        throw new ConfigError(`${call} has no option "${name}"; ${advice}`, { id: 'unknown-option', remedy });
      }
      const names = Object.keys(table);
      throw new ConfigError(
        `${call} has no option "${name}"${didYouMean(name, names) || `; it has ${names.join(', ')}`}`,
        { id: 'unknown-option' },
      );
    }
    const rule: Rule = table[name as keyof Options];
    if (!allows(rule, value))
      throw new ConfigError(`${call}: ${name} must be ${describeRule(rule)}`, { id: 'invalid-option' });
    if (isObject(value) && typeof rule === 'object' && 'options' in rule)
      checkOptions(`${call}: ${name}`, value, rule.options);
  }
}
