import { KindNotServedError, ValidationError } from '../util/errors.ts';
import { asList, type JsonObject } from '../util/json.ts';
import { formatApiVersion, splitApiVersion, type KindInfo } from '../schema/kind.ts';
import { didYouMean, type Target } from '../util/text.ts';

interface ApiResource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs?: string[];
  shortNames?: string[];
}

/** The kinds of every group, and the apiVersions that could not be read. */
export interface ServedKinds {
  served: KindInfo[];
  unreadable: string[];
}

const shortNamesByKind = new WeakMap<KindInfo, string[]>();

/** The kinds in the server's resource list of one apiVersion. */
export function parseResourceList(apiVersion: string, list: JsonObject | undefined): KindInfo[] {
  const resources = asList(list?.resources) as ApiResource[];
  return resources
    .filter(({ name }) => !name.includes('/'))
    .map(({ name: plural, kind, namespaced, verbs = [], shortNames = [] }) => {
      const subresources = resources.flatMap(({ name }) =>
        name.startsWith(`${plural}/`) ? name.slice(plural.length + 1) : [],
      );
      const info = {
        ...splitApiVersion(apiVersion),
        kind,
        plural,
        namespaced,
        verbs: asList(verbs).map(String),
        subresources,
      };
      shortNamesByKind.set(info, asList(shortNames).map(String));
      return info;
    })
    .sort((a, b) => b.verbs.length - a.verbs.length);
}

/**
 * Whether an object may be of this kind. Its apiVersion may be whole, lack its group, or be absent. The other names
 * are those that kubectl and Ansible also take: the plural, the lower case and the short names.
 */
export function matchesKind({ apiVersion, kind }: Target, info: KindInfo, byOtherNames: boolean): boolean {
  if (apiVersion && apiVersion !== info.version && apiVersion !== formatApiVersion(info)) return false;
  if (info.kind === kind) return true;
  const otherNames = [info.plural, info.kind.toLowerCase(), ...(shortNamesByKind.get(info) ?? [])];
  return byOtherNames && otherNames.includes(kind.toLowerCase());
}

/** The first candidate, if all are versions of one resource. */
export function onlyKind<Facts extends KindInfo>(target: Target, candidates: Facts[]): Facts | undefined {
  // `extensions` only ever held older copies of other groups' kinds.
  const current = candidates.filter(({ group }) => group !== 'extensions');
  if (new Set(current.map(({ group }) => group)).size <= 1) return current[0] ?? candidates[0];
  const choices = [...new Set(current.map(formatApiVersion))].join(', ');
  throw new ValidationError(target, [{ path: 'apiVersion', message: `must be given in full, as one of ${choices}` }]);
}

export function notServed(target: Target, { served, unreadable }: ServedKinds): KindNotServedError {
  const versions = served.filter(({ kind }) => kind === target.kind).map(formatApiVersion);
  const remedy = versions.length
    ? `; it serves it at ${versions.join(', ')}`
    : didYouMean(
        target.kind,
        served.map(({ kind }) => kind),
      ) || '; if it is a custom resource, install its CRD first';
  return new KindNotServedError(
    target,
    versions,
    remedy + (unreadable.length ? ` (could not read ${unreadable.join(', ')})` : ''),
  );
}
