import type { Kind } from '@perkind/core';
import { formatGroupKind } from '@perkind/core/spec';
import { byName } from '../naming.ts';
import type { KindPackage } from '../plan.ts';
import { isDeprecated } from '../stability.ts';
import { compareFields, type FieldChange } from './fields.ts';

export interface SpecChange {
  /** `Deployment.apps`. */
  kind: string;
  package: string;
  version?: string;
  subject:
    | 'kind'
    | 'package'
    | 'version'
    | 'preferred version'
    | 'scope'
    | 'verb'
    | 'field'
    | 'plural'
    | 'storage version'
    | 'setting';
  change: FieldChange['change'] | 'moved';
  path?: string;
  detail?: string;
  /** Whether code written against the older packages may stop working. */
  breaking: boolean;
}

export type KindChange = Omit<SpecChange, 'kind' | 'package'>;

export interface CompareOptions {
  /** One side is from the Kubernetes repository, and so knows no enums of Kubernetes' own kinds. */
  ignoresEnums?: boolean;
  /** What else has changed for a kind that both sides have. */
  more?: (groupKind: string) => KindChange[];
}

function compareVersions(before: Kind, after: Kind, { ignoresEnums = false }: CompareOptions): KindChange[] {
  const changes: KindChange[] = [];
  if (isDeprecated(after) && !isDeprecated(before))
    changes.push({ subject: 'version', change: 'deprecated', breaking: false });
  if (before.namespaced !== after.namespaced) {
    const detail = after.namespaced ? 'now namespaced' : 'now cluster-scoped';
    changes.push({ subject: 'scope', change: 'moved', detail, breaking: true });
  }
  if (before.plural !== after.plural)
    changes.push({
      subject: 'plural',
      change: 'renamed',
      detail: `${before.plural} to ${after.plural}`,
      breaking: true,
    });
  const [had = [], has = []] = [before, after].map(({ verbs, subresources }) => [...verbs, ...subresources]);
  for (const detail of new Set([...had, ...has])) {
    const breaking = !has.includes(detail);
    if (breaking || !had.includes(detail))
      changes.push({ subject: 'verb', change: breaking ? 'removed' : 'added', detail, breaking });
  }
  const fields = compareFields(before.schema, after.schema, ignoresEnums && !after.custom).map(
    (change): KindChange => ({
      subject: 'field',
      ...change,
    }),
  );
  return [...changes, ...fields].map((change) => ({ version: after.version, ...change }));
}

function compareKind(
  before: KindPackage | undefined,
  after: KindPackage | undefined,
  options: CompareOptions,
): KindChange[] {
  if (!before || !after) return [{ subject: 'kind', change: after ? 'added' : 'removed', breaking: !after }];
  const changes: KindChange[] = [];
  if (before.name !== after.name)
    changes.push({ subject: 'package', change: 'renamed', detail: `${before.name} to ${after.name}`, breaking: true });
  const [was, is] = [before.versions[0].version, after.versions[0].version];
  if (was !== is)
    changes.push({ subject: 'preferred version', change: 'moved', detail: `${was} to ${is}`, breaking: true });
  for (const version of new Set([...after.versions, ...before.versions].map((kind) => kind.version))) {
    const [older, newer] = [before, after].map(({ versions }) => versions.find((kind) => kind.version === version));
    if (older && newer) changes.push(...compareVersions(older, newer, options));
    else changes.push({ version, subject: 'version', change: newer ? 'added' : 'removed', breaking: !newer });
  }
  return [...changes, ...(options.more?.(formatGroupKind(after.versions[0])) ?? [])];
}

/** What going from one set of packages to another means for their users. */
export function comparePackages(
  older: KindPackage[],
  newer: KindPackage[],
  options: CompareOptions = {},
): SpecChange[] {
  const byKind = (packages: KindPackage[]) =>
    new Map(packages.map((each) => [formatGroupKind(each.versions[0]), each]));
  const [before, after] = [byKind(older), byKind(newer)];
  return [...new Map([...before, ...after])]
    .sort(byName)
    .flatMap(([kind, { name }]) =>
      compareKind(before.get(kind), after.get(kind), options).map((change) => ({ kind, package: name, ...change })),
    );
}
