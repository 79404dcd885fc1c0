// What a Service holds that no other can have at the same time.
import { asList, asObject, dig, isObject, omit } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';

export const nodePortsOf = (service: WireObject): unknown[] =>
  [
    dig(service, 'spec', 'healthCheckNodePort'),
    ...asList(dig(service, 'spec', 'ports')).map((port) => dig(port, 'nodePort')),
  ].filter(Boolean);

export const addressesOf = (service: WireObject): unknown[] =>
  [dig(service, 'spec', 'clusterIP'), ...asList(dig(service, 'spec', 'clusterIPs'))].filter(
    (ip) => ip && ip !== 'None',
  );

/** A Service less the node ports that another holds, which a dry run would find taken. */
export function withoutHeldPorts(body: WireObject, holder: WireObject): WireObject {
  const held = nodePortsOf(holder);
  const release = (parent: unknown, field: string) =>
    isObject(parent) && held.includes(parent[field]) ? omit(parent, [field]) : parent;
  const ports = asList(dig(body, 'spec', 'ports')).map((port) => release(port, 'nodePort'));
  return { ...body, spec: { ...asObject(release(body.spec, 'healthCheckNodePort')), ports } };
}
