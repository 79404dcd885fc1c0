import { remember, withoutSchema } from '../api/discovery.ts';
import { Resource } from '../api/resource.ts';
import type { Session } from '../api/session.ts';
import { ValidationError } from '../errors.ts';
import { asText, dig } from '../json.ts';
import { toWire } from '../schema/casing.ts';
import { apiVersionOf, type Casing, type Kind } from '../schema/kind.ts';
import type { Target } from '../wording.ts';
import type { Member } from './member.ts';

const CRD_KIND = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };

/** What an object in either casing says that it is. */
export function targetOf(object: unknown): Target {
  const text = (...path: string[]) => asText(dig(object, ...path)) || undefined;
  return {
    apiVersion: text('apiVersion') ?? text('api_version'),
    kind: text('kind') ?? 'Object',
    namespace: text('metadata', 'namespace'),
    name: text('metadata', 'name'),
  };
}

/** The descriptor of a served kind. In wire casing, the schema may be left until it is needed. */
export async function discoverKind(
  session: Session,
  target: Target,
  casing: Casing,
  { lazy = false, byOtherNames = false } = {},
): Promise<Kind> {
  const facts = await session.discovery.find(target, byOtherNames);
  return lazy && casing === 'wire' ? withoutSchema(facts) : { ...(await session.discovery.describe(facts)), casing };
}

async function kindsDefinedBy(session: Session, member: Member, casing: Casing): Promise<Kind[]> {
  const [{ catalogOfCrd }, { compileKind }] = await Promise.all([
    import('../spec/crd.ts'),
    import('../spec/compile.ts'),
  ]);
  const crdKind = await discoverKind(
    session,
    { ...member.target, apiVersion: member.target.apiVersion ?? CRD_KIND.apiVersion },
    casing,
  );
  const crd = toWire(crdKind, member.input);
  const { kinds, definitions } = catalogOfCrd(crd, (await session.discovery.catalogOf(crdKind)).definitions);
  return kinds.map((kind) => ({ ...compileKind(kind, definitions), casing }));
}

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
): Promise<ResolvedSet> {
  const members: Member[] = Array.from(objects, (input) => ({ input, target: targetOf(input), warnings: [] }));
  const crds = members.filter(({ target }) => target.kind === CRD_KIND.kind);
  const resources = new Map<string, Promise<Resource>>();
  const definers = new Map<Resource, Member>();

  async function resourceFor({ apiVersion, kind }: Target): Promise<Resource> {
    for (const crd of crds.filter(({ input }) => dig(input, 'spec', 'names', 'kind') === kind).reverse()) {
      const defined = (await kindsDefinedBy(session, crd, casing)).find(
        (candidate) => !apiVersion || [apiVersionOf(candidate), candidate.version].includes(apiVersion),
      );
      if (!defined) continue;
      const resource = new Resource(session, defined);
      definers.set(resource, crd);
      return resource;
    }
    return new Resource(
      session,
      await discoverKind(session, { apiVersion, kind }, casing, { lazy: true, byOtherNames }),
    );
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
        member.error = error as Error;
      }
    }),
  );
  return { members, definers };
}
