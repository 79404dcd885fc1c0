import { asList, asObject, asText, dig } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { findCondition, listConditions, pending, READY, requireCondition, staleness, type Verdict } from './verdict.ts';

/** Where each parent of a route or policy writes its own conditions: in the Gateway API, and in OpenShift's Route. */
export const PARENT_LISTS = ['parents', 'ancestors', 'ingress'];

/** Each of these that a parent reports must be true. */
const ACCEPTANCE = ['Accepted', 'Admitted', 'ResolvedRefs', 'Programmed'];

/** The object with one parent's report as its status, so that the usual rules apply. */
const asReportedIn = (object: WireObject, entry: unknown): WireObject => ({ ...object, status: entry });

const isCurrent = (report: WireObject) =>
  listConditions(report).every(({ observedGeneration }) => !staleness(report, observedGeneration));

function describeParent(entry: unknown): string {
  const ref = asObject(dig(entry, 'parentRef') ?? dig(entry, 'ancestorRef') ?? entry);
  return asText(ref.name ?? ref.routerName) ?? 'a parent';
}

function isSameParent({ metadata }: WireObject, wanted: unknown, reported: unknown): boolean {
  const [a = {}, b = {}] = [wanted, reported].map((ref): Record<string, unknown> => ({
    kind: 'Gateway',
    namespace: metadata.namespace,
    ...asObject(ref),
  }));
  // Not every controller repeats the section and port.
  const agree = (field: string) => a[field] === undefined || b[field] === undefined || a[field] === b[field];
  return ['kind', 'namespace', 'name', 'sectionName', 'port'].every(agree);
}

/** The entries that count. Controllers leave behind those of parents that the spec no longer names. */
function reportsIn(object: WireObject, list: string): unknown[] {
  const entries = asList(dig(object, 'status', list));
  if (list !== 'parents' || !dig(object, 'spec', 'parentRefs')) return entries;
  return asList(dig(object, 'spec', 'parentRefs')).flatMap((parentRef) => {
    const own = entries.filter((entry) => isSameParent(object, parentRef, dig(entry, 'parentRef')));
    const current = own.filter((entry) => isCurrent(asReportedIn(object, entry)));
    return [current, own].find(({ length }) => length) ?? [{ parentRef }];
  });
}

/** The first parent's verdict that is not ready. Undefined if there is no parent. */
export function requireOfParents(
  object: WireObject,
  lists: string[],
  judge: (report: WireObject, list: string) => Verdict,
): Verdict | undefined {
  const verdicts = lists.flatMap((list) =>
    reportsIn(object, list).map((entry) => {
      const { state, reason } = judge(asReportedIn(object, entry), list);
      return { state, reason: `for ${describeParent(entry)}, ${reason}` };
    }),
  );
  return verdicts.length ? (verdicts.find(({ state }) => state !== 'ready') ?? READY) : undefined;
}

/** Whether every entry of every list in the status accepts the object. A refusal may pass, as when a backend arrives. */
export function acceptedByParents(object: WireObject): Verdict {
  const judge = (report: WireObject, list: string) => {
    if (list === 'parents' && dig(report, 'status', 'parentRef') && !listConditions(report).length)
      return pending('no status has been reported yet');
    const verdicts = ACCEPTANCE.filter((type) => findCondition(report, type)).map((type) =>
      requireCondition(report, type),
    );
    return verdicts.find(({ state }) => state !== 'ready') ?? READY;
  };
  return requireOfParents(object, Object.keys(asObject(object.status)), judge) ?? READY;
}
