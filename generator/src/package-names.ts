import { matchesGlob } from 'node:path';
import { ConfigError } from '@perkind/core';
import { didYouMean, formatGroupKind, type CatalogKind, type GroupVersionKind } from '@perkind/core/spec';
import { kebabCase } from './naming.ts';

const RESERVED = ['core', 'models'];
const LONGEST_NAME = 180;

/** Kubernetes' own groups. A CRD under k8s.io, such as Gateway API's, is not one. */
const isOwn = ({ group, custom }: CatalogKind) => !custom && (!group.includes('.') || group.endsWith('.k8s.io'));

/** Lower wins a tie for the bare name. `extensions` only ever held older copies of other groups' kinds. */
const namePriority = ({ group, definition }: CatalogKind) =>
  group === '' ? 0 : group === 'extensions' ? 3 : definition.startsWith('io.k8s.api.') ? 1 : 2;

function nameWithGroup({ group, kind }: GroupVersionKind, isOwnGroup: boolean): string {
  const prefix = (isOwnGroup ? group.replace(/\.k8s\.io$/, '') : group) || 'core';
  return `${prefix.toLowerCase().replaceAll(/[^a-z\d]/g, '-')}-${kebabCase(kind)}`;
}

/** Which of these a kind's package has depends on the spec that it came from. */
export const possiblePackageNames = (kind: GroupVersionKind): string[] => [
  ...new Set([kebabCase(kind.kind), nameWithGroup(kind, true), nameWithGroup(kind, false)]),
];

/** The package of each kind, by its group and kind. No name depends on which CRDs there are. */
function packageNames(kinds: CatalogKind[]): Map<string, string> {
  const distinct = [...new Map(kinds.map((kind) => [formatGroupKind(kind), kind])).values()];
  const names = new Map<string, string>();
  const owners = new Map(RESERVED.map((name) => [name, `perkind's own ${name} package`]));
  for (const kind of distinct.sort((a, b) => namePriority(a) - namePriority(b) || (a.group < b.group ? -1 : 1))) {
    const bare = kebabCase(kind.kind);
    const name = isOwn(kind) && !owners.has(bare) ? bare : nameWithGroup(kind, isOwn(kind));
    const owner = owners.get(name);
    if (owner) {
      throw new ConfigError(
        `${formatGroupKind(kind)} and ${owner} would both be the package "${name}". Generate them apart, with --include and a --scope each`,
      );
    }
    if (name.length > LONGEST_NAME)
      throw new ConfigError(`${formatGroupKind(kind)}: its package name would be over ${LONGEST_NAME} characters`);
    owners.set(name, formatGroupKind(kind));
    names.set(formatGroupKind(kind), name);
  }
  return names;
}

/**
 * The kinds that patterns pick by kind, `Kind.group`, group, apiVersion or package, with their packages.
 * A pattern that picks nothing is an error, unless `mayMiss`.
 */
export function selectKinds(kinds: CatalogKind[], patterns: string[], mayMiss: boolean) {
  // Which of Kubernetes' own kinds gets the bare name must not depend on the selection.
  const own = kinds.filter(isOwn);
  const ownNames = packageNames(own);
  const matchableNames = (kind: CatalogKind) => [
    kind.kind,
    formatGroupKind(kind),
    kind.group || 'core',
    `${kind.group || 'core'}/${kind.version}`,
    ...(isOwn(kind) ? [ownNames.get(formatGroupKind(kind)) ?? ''] : packageNames([kind]).values()),
  ];
  const picked = new Set(patterns.length ? [] : kinds);
  for (const pattern of patterns) {
    const matching = kinds.filter((kind) =>
      matchableNames(kind).some((label) => matchesGlob(label.toLowerCase(), pattern.toLowerCase())),
    );
    if (!matching.length && !mayMiss)
      throw new ConfigError(
        `--include ${pattern} matches no kind or group${didYouMean(pattern, kinds.flatMap(matchableNames))}`,
      );
    for (const kind of matching) picked.add(kind);
  }
  return { kinds: [...picked], names: packageNames([...own, ...picked]) };
}
