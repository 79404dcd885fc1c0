// A controller knows its own status fields and children by its field manager. Two that share one, on the same objects,
// would each remove what the other has applied, without end.
import type { Cluster, Kind } from '../../index.ts';
import { formatGroupKind } from '../../spec.ts';
import { ConfigError } from '../../util/errors.ts';
import type { WireObject } from '../../util/object.ts';
import { matches } from './cache/selectors.ts';
import { KindClient, type Scope } from './cache/kind-client.ts';
import { mayOverlap } from './overlap.ts';
import type { Settings } from './settings.ts';
import { resolveScopes } from './cache/view.ts';

interface Claim {
  groupKind: string;
  fieldManager: string;
  scopes: Scope[];
  stop: AbortSignal;
}

/** By the connection's `closed`, which is the same on every wrapper of a Cluster. */
const claims = new WeakMap<AbortSignal, Set<Claim>>();

/** One that has been told to stop starts no more reconciles, so its successor need not wait for it. */
const areRivals = (earlier: Claim, later: Claim) =>
  !earlier.stop.aborted &&
  earlier.groupKind === later.groupKind &&
  earlier.fieldManager === later.fieldManager &&
  earlier.scopes.some((one) => later.scopes.some((other) => mayOverlap(one, other)));

/** Whether the controller with this field manager runs on the connection, and is sure not to select the object. */
export function isOutOfReach(cluster: Cluster, kind: Kind, fieldManager: string, object: WireObject): boolean {
  const scopes = [...(claims.get(cluster.closed) ?? [])]
    .filter((claim) => claim.groupKind === formatGroupKind(kind) && claim.fieldManager === fieldManager)
    .flatMap((claim) => claim.scopes);
  return scopes.length > 0 && scopes.every((scope) => matches(scope, object) === false);
}

/** Refuses a controller that has a rival on its connection. Otherwise its claim holds until it is disposed of. */
export function claimObjects(cluster: Cluster, kind: Kind, settings: Settings, stop: AbortSignal): Disposable {
  const { name, fieldManager, selection } = settings;
  const scopes = resolveScopes(new KindClient(cluster, kind), selection);
  const claim = { groupKind: formatGroupKind(kind), fieldManager, scopes, stop };
  const held = claims.get(cluster.closed) ?? new Set();
  if ([...held].some((earlier) => areRivals(earlier, claim))) {
    const remedy =
      fieldManager === `${name}-controller`
        ? 'Give each its own `name`'
        : 'Give each its own `fieldManager`, as `name` decides that only where none is given, here or to connect';
    throw new ConfigError(
      `control: another controller of ${kind.kind} has the field manager "${fieldManager}" and may select the same objects, ` +
        `so each would prune the other's children and remove its status. ${remedy}`,
    );
  }
  held.add(claim);
  claims.set(cluster.closed, held);
  return { [Symbol.dispose]: () => void held.delete(claim) };
}
