import { remember, withoutSchema } from '../api/discovery.ts';
import { Resource } from '../api/resource.ts';
import type { Session } from '../api/session.ts';
import { anySignal, LONGEST_TIMER } from '../util/time.ts';
import { ConnectionError, ValidationError } from '../util/errors.ts';
import { asText, dig } from '../util/json.ts';
import type { Casing } from '../schema/kind.ts';
import type { Target } from '../util/text.ts';
import { readTarget } from '../manifest/objects.ts';
import { findDefinedKind, isDefinition } from './defined-kinds.ts';
import type { Member } from './member.ts';

/** A timeout that is meant to cut a wait short still leaves time to find the kinds. */
const LEAST_TIMEOUT = 5000;

export interface ResolvedSet {
  /** Each with its kind, or with why that is unknown. */
  members: Member[];
  /** The CRD of each kind that the set itself defines. */
  definers: Map<Resource, Member>;
}

export async function resolveMembers(
  session: Session,
  objects: Iterable<object>,
  casing: Casing = 'wire',
  byOtherNames = false,
  { signal, timeout = Infinity }: { signal?: AbortSignal | undefined; timeout?: number | undefined } = {},
): Promise<ResolvedSet> {
  const members: Member[] = Array.from(objects, (input) => ({ input, target: readTarget(input), warnings: [] }));
  const crds = members.filter(({ target }) => isDefinition(target, byOtherNames));
  const { discovery } = session;
  const allowed = Math.ceil(Math.min(Math.max(timeout, LEAST_TIMEOUT), LONGEST_TIMER));
  const expiry = AbortSignal.timeout(allowed);
  const bounded = anySignal(signal, expiry);
  const resources = new Map<string, Promise<Resource>>();
  const definers = new Map<Resource, Member>();

  async function resourceFor({ apiVersion, kind }: Target): Promise<Resource> {
    const target = { apiVersion, kind };
    const defined = await findDefinedKind(target, crds, { discovery, casing, byOtherNames, signal: bounded });
    if (defined) {
      const resource = new Resource(session, defined.kind, signal);
      definers.set(resource, defined.crd);
      return resource;
    }
    const info = await discovery.find(target, byOtherNames, bounded);
    // In wire casing, the schema is left until it is needed.
    const described =
      casing === 'wire' ? withoutSchema(info) : { ...(await discovery.describe(info, bounded)), casing };
    return new Resource(session, described, signal);
  }

  await Promise.all(
    members.map(async (member) => {
      try {
        if (!asText(dig(member.input, 'kind')))
          throw new ValidationError(member.target, [{ path: 'kind', message: 'is required' }]);
        member.resource = await remember(resources, `${member.target.apiVersion} ${member.target.kind}`, () =>
          resourceFor(member.target),
        );
      } catch (error) {
        // After an abort the member was not tried, and has not failed.
        if (signal?.aborted) return;
        const late = `the server did not say within the timeout (${allowed / 1000} s) whether it serves this kind`;
        member.error =
          error === expiry.reason ? new ConnectionError(late, { mayHaveWritten: false }) : (error as Error);
      }
    }),
  );
  return { members, definers };
}
