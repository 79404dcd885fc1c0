import { MAX_PAGE_BYTES, readPage } from '../api/list.ts';
import { absentIfNotFound, type Call, type Resource } from '../api/resource.ts';
import { AnswerTooLarge } from '../connection/exchange.ts';
import { ApiError } from '../util/errors.ts';
import { asList, asObject, dig, stringifyJson } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { formatApiVersion, type Kind } from '../schema/kind.ts';
import { declaresConditions, declaresConditionsIn } from './named-condition.ts';
import { hasOwnRule, judgeReadiness } from './rules.ts';
import { pending, READY, READY_CONDITIONS, type Verdict } from './verdict.ts';

/** Groups whose controller writes a status only where an optional feature is on. */
const OPTIONAL_STATUS = /^(networking|security|telemetry|extensions)\.istio\.io$/;
const READY_WORD = new RegExp(`\\b(${READY_CONDITIONS.join('|')})\\b`);
const TABLE = 'application/json;as=Table;v=v1;g=meta.k8s.io';
const SAMPLE_SIZE = 20;

/** Kubernetes' own kinds have an empty status for good, so there only an absent one counts. */
export function lacksStatus(kind: Kind, { status }: WireObject): boolean {
  if (hasOwnRule(kind) || OPTIONAL_STATUS.test(kind.group)) return false;
  if (!kind.schema.root && !kind.subresources.includes('status')) return false;
  const isBuiltIn = !kind.group.includes('.') || kind.group.endsWith('.k8s.io');
  return status === undefined || (!isBuiltIn && Object.values(asObject(status)).every((value) => value === null));
}

/** The descriptor has no prose, so this reads the cluster's own schema. */
async function documentsReadyCondition({ session: { discovery }, kind }: Resource, _: WireObject, { signal }: Call) {
  // It waits until a new CRD's schema is published.
  await discovery.describe(kind, signal).catch(absentIfNotFound);
  const { kinds, definitions } = await discovery.fetchCatalog(kind, signal);
  const { definition = '' } =
    kinds.find((other) => other.kind === kind.kind && formatApiVersion(other) === formatApiVersion(kind)) ?? {};
  return READY_WORD.test(
    stringifyJson(dig(definitions, definition, 'properties', 'status', 'properties', 'conditions') ?? ''),
  );
}

/** A table names the printer columns to anyone who may get the object, which the CRD does not. */
async function printsStatus(resource: Resource, { metadata }: WireObject, call: Call) {
  const table = await resource.request(metadata, { method: 'GET', accept: TABLE }, call);
  // A column's description is its JSONPath, unless the CRD gives another.
  return asList(table.columnDefinitions)
    .map(asObject)
    .some(
      ({ name, description }) =>
        /ready|available|status|state|phase|health|synced/i.test(String(name)) ||
        String(description).includes('.status'),
    );
}

async function othersHaveStatus(resource: Resource, { metadata: { namespace } }: WireObject, call: Call) {
  if (!resource.kind.verbs.includes('list')) return false;
  const { items } = await readPage(
    resource,
    { address: { namespace } },
    { limit: SAMPLE_SIZE, maxBytes: MAX_PAGE_BYTES },
    call,
  );
  return items.some((other) => !lacksStatus(resource.kind, other));
}

function noSign(error: unknown): false {
  if (error instanceof ApiError || error instanceof AnswerTooLarge) return false;
  throw error;
}

const UNREPORTED = pending('no controller has reported its status yet');

const isRoute = (kind: Kind, object: WireObject) =>
  declaresConditionsIn(kind, 'ingress') ||
  (declaresConditionsIn(kind, 'parents') && asList(dig(object, 'spec', 'parentRefs')).length > 0);

const mayGetConditions = (kind: Kind) => declaresConditions(kind) || declaresConditionsIn(kind, 'ancestors');

/** Readiness with no request. An object that may yet get conditions is not taken for ready before it has a status. */
export function judgeAlone(kind: Kind, object: WireObject): Verdict {
  const verdict = judgeReadiness(kind, object);
  if (verdict.state !== 'ready' || !lacksStatus(kind, object)) return verdict;
  return isRoute(kind, object) || mayGetConditions(kind) ? UNREPORTED : READY;
}

/** An object with no status is either waiting for a slow controller, or of a kind that never gets one. */
export async function noStatusVerdict(resource: Resource, object: WireObject, call: Call): Promise<Verdict> {
  const kind = await resource.described(call.signal);
  if (isRoute(kind, object)) return UNREPORTED;
  if (!mayGetConditions(kind)) return READY;
  for (const promisesStatus of [documentsReadyCondition, printsStatus, othersHaveStatus])
    if (await promisesStatus(resource, object, call).catch(noSign)) return UNREPORTED;
  const message =
    'it got no status, and nothing shows that its kind ever does, so it is taken for ready; to insist, wait for a condition';
  return { ...UNREPORTED, caveat: { type: 'assumedReady', message } };
}
