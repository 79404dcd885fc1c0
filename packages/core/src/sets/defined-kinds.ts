import type { Discovery } from '../api/discovery.ts';
import { matchesKind, onlyKind } from '../api/served-kinds.ts';
import { ValidationError } from '../util/errors.ts';
import { asText, dig, type JsonObject } from '../util/json.ts';
import { splitApiVersion, type Kind, type KindInfo } from '../schema/kind.ts';
import type { Target } from '../util/text.ts';
import type { Member } from './member.ts';

const CRD_GROUP = 'apiextensions.k8s.io';
const CRD_KIND = 'CustomResourceDefinition';

interface Search {
  discovery: Discovery;
  byOtherNames: boolean;
  signal: AbortSignal | undefined;
}

/** A kind that a CRD of the set defines. */
interface DefinedKind {
  kind: Kind;
  crd: Member;
}

/** Whether an object is a CRD. A kind of that name in another group defines nothing. */
export function isDefinition({ apiVersion = '', kind }: Target, byOtherNames: boolean): boolean {
  const isNamed = kind === CRD_KIND || (byOtherNames && /^(crd|customresourcedefinition)s?$/i.test(kind));
  return isNamed && ['', CRD_GROUP].includes(splitApiVersion(apiVersion).group);
}

export const findCrdKind = (
  { apiVersion = 'v1' }: Target,
  discovery: Discovery,
  signal?: AbortSignal,
): Promise<KindInfo> =>
  discovery.find({ kind: CRD_KIND, apiVersion: `${CRD_GROUP}/${splitApiVersion(apiVersion).version}` }, false, signal);

async function readDefinedKinds(crd: Member, { discovery, signal }: Search): Promise<DefinedKind[]> {
  const [{ catalogFromCrd }, { compileKind }] = await Promise.all([
    import('../spec/crd.ts'),
    import('../spec/compile.ts'),
  ]);
  const info = await findCrdKind(crd.target, discovery, signal);
  const { kinds, definitions } = catalogFromCrd(
    crd.input as JsonObject,
    (await discovery.fetchCatalog(info, signal)).definitions,
  );
  return kinds.map((kind) => ({ kind: compileKind(kind, definitions), crd }));
}

/** The CRDs that may define a target, judged without their schemas. Of a CRD that is given twice, the last counts. */
function likelyDefiners({ apiVersion = '', kind }: Target, crds: Member[]): Member[] {
  const { group } = splitApiVersion(apiVersion);
  return [...new Map(crds.map((crd) => [crd.target.name ?? crd, crd])).values()].filter(({ input }) => {
    const names = ['kind', 'plural'].map((field) => asText(dig(input, 'spec', 'names', field))?.toLowerCase());
    return names.includes(kind.toLowerCase()) && (!group || dig(input, 'spec', 'group') === group);
  });
}

/** The kind of a target, if the set defines it. A target that could as well be of another kind is refused. */
export async function findDefinedKind(
  target: Target,
  crds: Member[],
  search: Search,
): Promise<DefinedKind | undefined> {
  const { discovery, byOtherNames, signal } = search;
  const isMeant = (info: KindInfo) => matchesKind(target, info, byOtherNames);
  const definers = likelyDefiners(target, crds);
  if (!definers.length) return undefined;

  // For a kind of the core group `v1` is a whole apiVersion, and not a version that lacks its group.
  const core = (target.apiVersion ?? 'v1') === 'v1' ? (await discovery.kindsAt('v1', signal)).filter(isMeant) : [];
  if (core.length && target.apiVersion) return undefined;

  const defined = (await Promise.all(definers.map((crd) => readDefinedKinds(crd, search))))
    .flat()
    .filter(({ kind }) => isMeant(kind));
  if (!defined.length) return undefined;
  const served = target.apiVersion?.includes('/') ? [] : (await discovery.allKinds(signal, () => true)).served;
  onlyKind(target, [...core, ...served.filter(isMeant), ...defined.map(({ kind }) => kind)]);

  const names = [...new Set(defined.map(({ crd }) => crd.target.name))];
  if (names.length === 1) return defined[0];
  throw new ValidationError(target, [
    { path: 'kind', message: `is defined by both ${names.join(' and ')}; keep one of them` },
  ]);
}
