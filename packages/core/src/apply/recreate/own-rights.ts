import { ForbiddenError } from '../../util/errors.ts';
import { asList, asText, dig } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import type { Attempt } from '../attempt.ts';

const RBAC = 'rbac.authorization.k8s.io';
const REVIEWS_AT_ONCE = 16;

type Right = { group?: unknown; resource?: string; subresource?: string; verb: unknown; name?: unknown };

function rightsIn(rule: unknown): Right[] {
  const each = (field: string) => asList(dig(rule, field));
  const names = each('resourceNames').length ? each('resourceNames') : [undefined];
  return each('apiGroups').flatMap((group) =>
    each('resources').flatMap((path) => {
      const [resource, subresource] = String(path).split('/');
      return each('verbs').flatMap((verb) => names.map((name) => ({ group, resource, subresource, verb, name })));
    }),
  );
}

/**
 * Refuses to delete a binding that the caller needs to create its replacement. That takes the right to write bindings,
 * and either the right to bind the role or every right in it. RBAC's answer names the binding that allows each.
 */
export async function refuseLosingOwnRights(
  { resource, address, desired, call }: Attempt,
  live: WireObject,
): Promise<void> {
  const { kind, session } = resource;
  if (kind.group !== RBAC || !kind.kind.endsWith('Binding')) return;
  const { name, namespace } = address;
  const { signal } = call;
  const phrase = `by ${kind.kind} ${JSON.stringify(namespace ? `${name}/${namespace}` : name)} `;

  async function review(what: 'access' | 'rules', spec: object): Promise<unknown> {
    const path = `/apis/authorization.k8s.io/v1/selfsubject${what}reviews`;
    return (await session.transport.send({ method: 'POST', path, body: { spec }, repeatable: true, signal })).body
      ?.status;
  }

  async function grantFor(right: Right): Promise<'this binding' | 'another' | 'none'> {
    const answer = await review('access', { resourceAttributes: { namespace, ...right } });
    if (dig(answer, 'allowed') !== true) return 'none';
    return asText(dig(answer, 'reason'))?.includes(phrase) ? 'this binding' : 'another';
  }

  const role = {
    resource: `${String(dig(desired, 'roleRef', 'kind')).toLowerCase()}s`,
    name: dig(desired, 'roleRef', 'name'),
  };
  const needed: Right[] = ['get', 'create', 'patch'].map((verb) => ({
    group: RBAC,
    resource: kind.plural,
    verb,
    name,
  }));
  const bind = { group: RBAC, ...role, verb: 'bind' };
  if ((await grantFor(bind)) !== 'another') {
    const scope = role.resource === 'roles' ? `/namespaces/${encodeURIComponent(namespace ?? '')}` : '';
    const path = `/apis/${RBAC}/v1${scope}/${encodeURIComponent(role.resource)}/${encodeURIComponent(String(role.name))}`;
    const { body } = await session.transport.send({ method: 'GET', path, signal });
    // Of a role that we may not read, any of our rights may be a part.
    const rules =
      body?.kind === 'Status'
        ? dig(await review('rules', { namespace: namespace ?? 'default' }), 'resourceRules')
        : body?.rules;
    needed.push(bind, ...asList(rules).flatMap(rightsIn));
  }
  for (let start = 0; start < needed.length; start += REVIEWS_AT_ONCE) {
    const grants = await Promise.all(needed.slice(start, start + REVIEWS_AT_ONCE).map(grantFor));
    if (!grants.includes('this binding')) continue;
    throw new ForbiddenError(
      resource.target(live.metadata),
      { code: 403, reason: 'Forbidden' },
      'it is not recreated, as it grants you the rights that creating it takes. Create the new binding under another name, then remove this one',
    );
  }
}
