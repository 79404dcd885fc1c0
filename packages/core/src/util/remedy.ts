// Core knows what would help, but not whether its user has options, flags or a playbook. So advice is data first.

/**
 * What the caller can do about an error. Options and functions have the library's names.
 * @example { action: 'set', option: 'allowDataLoss', value: true }
 */
export type Remedy =
  /** Without a `value`, the choice is the user's. */
  | { action: 'set'; option: string; value?: boolean | string | string[] }
  | { action: 'raise' | 'lower'; option: string }
  | { action: 'call'; function: 'listApps' | 'update' };

const quote = (value: boolean | string | string[]): string => {
  if (Array.isArray(value)) return `[${value.map(quote).join(', ')}]`;
  return typeof value === 'string' ? `'${value}'` : String(value);
};

/** As an order in lower case, such as "add `recreate: true`". */
export function inLibraryWords(remedy: Remedy): string {
  if (remedy.action === 'call')
    return remedy.function === 'listApps' ? 'call `listApps` with `allNamespaces: true`' : `use \`${remedy.function}\``;
  if (remedy.action !== 'set') return `${remedy.action} ${remedy.option}`;
  if (remedy.option === 'stdout') return 'give streams as stdout and stderr';
  if (remedy.option === 'patchType') return 'choose another patch type or strategy';
  return remedy.value === undefined ? `give \`${remedy.option}\`` : `add \`${remedy.option}: ${quote(remedy.value)}\``;
}

/** In a front end's words where it has any, and else in the library's. */
export const wordRemedy = (remedy: Remedy, inOwnWords?: (remedy: Remedy) => string | undefined): string =>
  inOwnWords?.(remedy) ?? inLibraryWords(remedy);

/** The remedy of turning an option on. */
export const turnOn = (option: string): Remedy => ({ action: 'set', option, value: true });
