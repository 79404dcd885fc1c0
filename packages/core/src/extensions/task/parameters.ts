import { homedir } from 'node:os';
import { parseManifests } from '../../entry/client.ts';
import { ConfigError } from '../../util/errors.ts';
import { getOwn, isObject, setOwn, type JsonObject } from '../../util/json.ts';
import { didYouMean } from '../../util/text.ts';
import { meansDryRun } from '../../util/check-options.ts';
import { USE_CHECK_MODE } from './advice.ts';
import { OPTION_NAMES, OTHER_NAMES, UNSUPPORTED } from './option-names.ts';

export const BOOLEAN_WORDS: Record<string, boolean> = {
  ...{ true: true, t: true, yes: true, y: true, on: true },
  ...{ false: false, f: false, no: false, n: false, off: false },
};

/** A list may be given as one text, with commas. Those within a selector's `in (…)` do not count. */
export const splitList = (text: string): string[] => text.split(/,(?![^(]*\))/);

/** A mapping may be given as JSON, or as `key=value` pairs. */
export function parseMapping(text: string): JsonObject | undefined {
  if (text.trimStart().startsWith('{'))
    return parseManifests(text, { name: 'a mapping given as text', loose: true })[0];
  const pairs = text.split(/[\s,]+/).flatMap((pair) => (pair ? [/^([^=]+)=(.*)$/.exec(pair)] : []));
  if (!pairs.length || pairs.includes(null)) return undefined;
  return Object.fromEntries(pairs.map((pair) => [pair?.[1] ?? '', pair?.[2]]));
}

const isScalar = (value: unknown) => ['string', 'number', 'bigint'].includes(typeof value);

function toMapping(value: unknown): JsonObject | undefined {
  if (typeof value === 'string') return parseMapping(value);
  return isObject(value) ? value : undefined;
}

export const expandPath = (path: string): string =>
  path
    .replaceAll(
      /\$(?:(\w+)|\{(\w+)\})/g,
      (whole, bare?: string, braced = '') => process.env[bare ?? String(braced)] ?? whole,
    )
    .replace(/^~(?=\/|$)/, homedir);

/** Options as Ansible hands them over: a null is absent, and templating may have made any value a string. */
export class Options {
  readonly #values: JsonObject;
  readonly #prefix: string;

  constructor(values: JsonObject, prefix = '') {
    this.#values = values;
    this.#prefix = prefix;
  }

  raw(name: string): unknown {
    return getOwn(this.#values, name) ?? undefined;
  }

  has(name: string): boolean {
    return this.raw(name) !== undefined;
  }

  /** Never quotes the value, which may be a credential. */
  #read<Value>(name: string, wanted: string, convert: (value: unknown) => Value | undefined): Value | undefined {
    if (!this.has(name)) return undefined;
    const value = convert(this.raw(name));
    if (value === undefined)
      throw new ConfigError(`${this.#prefix}${name} must be ${wanted}`, { id: 'invalid-option' });
    return value;
  }

  text(name: string): string | undefined {
    return this.#read(name, 'text', (value) => (isScalar(value) ? String(value) : undefined));
  }

  required(name: string): string {
    const text = this.text(name);
    if (!text) throw new ConfigError(`${this.#prefix}${name} is required`, { id: 'invalid-option' });
    return text;
  }

  /** Ansible expands variables and `~` in a path. */
  path(name: string): string | undefined {
    const text = this.text(name);
    return text && expandPath(text);
  }

  flag(name: string): boolean | undefined {
    const words = { ...BOOLEAN_WORDS, 1: true, 0: false };
    return this.#read(name, 'true or false', (value) => getOwn<boolean>(words, String(value).toLowerCase()));
  }

  number(name: string): number | undefined {
    return this.#read(name, 'a number, 0 or more', (value) =>
      /^\d+(\.\d+)?$/.test(String(value)) ? Number(value) : undefined,
    );
  }

  texts(name: string): string[] | undefined {
    return this.#read(name, 'a list of texts', (value) => {
      const items = typeof value === 'string' ? splitList(value) : [value].flat();
      return items.every(isScalar) ? items.map(String) : undefined;
    });
  }

  mappings(name: string): JsonObject[] | undefined {
    return this.#read(name, 'a list of mappings', (value) => {
      const items = [value].flat().map(toMapping);
      return items.every(isObject) ? items : undefined;
    });
  }

  choice<const Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    return this.#read(name, `one of ${choices.join(', ')}`, (value) => choices.find((choice) => choice === value));
  }

  section(name: string, keys: string[]): Options | undefined {
    const values = this.#read(name, `a mapping of ${keys.join(', ')}`, toMapping);
    const unknown = Object.keys(values ?? {}).find((key) => !keys.includes(key));
    if (unknown !== undefined)
      throw new ConfigError(
        `${this.#prefix}${name} has no option "${unknown}"${didYouMean(unknown, keys) || `; it has ${keys.join(', ')}`}`,
        { id: 'unknown-option' },
      );
    return values && new Options(values, `${this.#prefix}${name}.`);
  }

  exclusive(one: string, other: string, bothGiven = this.has(one) && this.has(other)): void {
    if (bothGiven)
      throw new ConfigError(`parameters are mutually exclusive: ${one}|${other}`, { id: 'invalid-option' });
  }
}

/** A task's options under their present names, and the other parameters, which are fields. */
export function splitParameters(parameters: unknown): { options: JsonObject; fields: JsonObject } {
  if (!isObject(parameters)) throw new ConfigError("A task's parameters must be an object", { id: 'invalid-option' });
  const split = { options: {} as JsonObject, fields: {} };
  for (const [given, value] of Object.entries(parameters)) {
    if (value === null || value === undefined) continue;
    const instead = getOwn(UNSUPPORTED, given);
    if (instead) throw new ConfigError(`The option ${given} is not supported: ${instead}`, { id: 'invalid-option' });
    const name = getOwn(OTHER_NAMES, given) ?? given;
    if (Object.hasOwn(split.options, name))
      throw new ConfigError(`${name} is given twice, under two of its names`, { id: 'invalid-option' });
    setOwn(OPTION_NAMES.has(name) ? split.options : split.fields, name, value);
  }
  return split;
}

/** The options of a module that takes no fields. Each of `names` may be followed by its other names: `one|other`. */
export function readParameters(module: string, parameters: unknown, names: string[]): Options {
  const { options, fields } = splitParameters(parameters);
  const spellings = new Map(names.flatMap((all) => all.split('|').map((one) => [one, all.split('|')[0] ?? one])));
  const values: JsonObject = {};
  for (const [given, value] of Object.entries({ ...options, ...fields })) {
    const name = spellings.get(given);
    if (!name)
      throw new ConfigError(
        `${module} has no parameter "${given}"${meansDryRun(given) ? `; ${USE_CHECK_MODE}` : didYouMean(given, [...spellings.keys()])}`,
        {
          id: 'unknown-option',
        },
      );
    if (name in values)
      throw new ConfigError(`${name} is given twice, under two of its names`, { id: 'invalid-option' });
    values[name] = value;
  }
  return new Options(values);
}
