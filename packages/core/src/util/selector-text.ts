import { ConfigError } from './errors.ts';

/** A value never becomes selector syntax: a field's is escaped, and a label's cannot hold any. */
export function selectorText(
  selector: string | Record<string, string> | undefined,
  type: 'label' | 'field',
): string | undefined {
  if (typeof selector === 'string') return selector.trim() || undefined;
  const terms = Object.entries(selector ?? {}).map(([key, value]) => {
    if (!/^[\w./-]+$/.test(key) || typeof value !== 'string' || (type === 'label' && !/^[\w.-]*$/.test(value))) {
      throw new ConfigError(
        `${type}Selector: ${JSON.stringify(key)} = ${JSON.stringify(value)} is not a valid ${type} and value`,
        { id: 'invalid-option' },
      );
    }
    return `${key}=${value.replaceAll(/[\\,=]/g, '\\$&')}`;
  });
  return terms.join(',') || undefined;
}
