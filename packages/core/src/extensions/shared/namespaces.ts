import { ConfigError } from '../../util/errors.ts';
import { isList } from '../../util/json.ts';

/** What a namespace, and a Service, may be called. */
export const isDnsLabel = (name: unknown): name is string =>
  typeof name === 'string' && /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(name);

/** For options that rights follow from: an empty variable must not widen them to all namespaces. */
export function checkNamespaces(
  call: string,
  { namespace, namespaces, allNamespaces }: { namespace?: unknown; namespaces?: unknown; allNamespaces?: boolean },
): void {
  const given = [namespace, namespaces, allNamespaces || undefined].filter((option) => option !== undefined);
  if (given.length > 1) throw new ConfigError(`${call}: give only one of the options that choose namespaces`);
  if (namespaces !== undefined && !(isList(namespaces) && namespaces.length))
    throw new ConfigError(`${call}: namespaces takes a list of one or more names`);
  for (const name of namespace === undefined ? (namespaces ?? []) : [namespace])
    if (!isDnsLabel(name)) throw new ConfigError(`${call}: ${JSON.stringify(name)} is not the name of a namespace`);
}
