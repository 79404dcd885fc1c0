import type { Controller, LogEntry } from '../../controller.ts';
import { memoryCluster, type MemoryClusterOptions } from '../../entry/memory.ts';
import { define, toSnake, validate, ValidationError, type Kind, type WireObject } from '../../index.ts';
import { formatApiVersion } from '../../spec.ts';
import { checkOptions } from '../../util/check-options.ts';
import { ConfigError } from '../../util/errors.ts';
import { asList, dig } from '../../util/json.ts';
import type { OfKind } from '../../util/of-kind.ts';
import { describeTarget } from '../../util/text.ts';
import type { Reconciled, ReconcileOnceOptions } from './reconcile-types.ts';

/** As an operator runs a controller that names no namespaces. */
const EVERYWHERE = { allNamespaces: true };

const isOf = (kind: Kind, object: WireObject) =>
  object.kind === kind.kind && object.apiVersion === formatApiVersion(kind);

const show = (kind: Kind, object: WireObject) => (kind.casing === 'snake' ? toSnake(kind, object) : object);

const isChildOf = ({ metadata }: WireObject, uid: unknown) =>
  asList(metadata.ownerReferences).some((owner) => dig(owner, 'controller') && dig(owner, 'uid') === uid);

function byRightsOf(controller: Controller): MemoryClusterOptions['allows'] {
  const rights = controller.rights(EVERYWHERE, 'default');
  return ({ verb, group, resource, namespace, name = '' }) =>
    rights.some(
      ({ namespace: place = namespace, rule }) =>
        place === namespace &&
        rule.verbs.includes(verb) &&
        rule.apiGroups.includes(group) &&
        rule.resources.includes(resource) &&
        (rule.resourceNames?.includes(name) ?? true),
    );
}

function findChild(children: WireObject[], kind: Kind, name: string | undefined) {
  const found = children.filter((child) => isOf(kind, child) && (name ?? child.metadata.name) === child.metadata.name);
  if (found[0] && found.length === 1) return show(kind, found[0]);
  const all = children.map((child) => `${child.kind} ${child.metadata.name}`).join(', ') || 'none';
  const fault = found.length ? 'There are several children' : 'There is no child';
  throw new ConfigError(`${fault} ${describeTarget({ kind: kind.kind, name })}; the children are: ${all}`);
}

/**
 * Runs one reconcile on objects in memory, with the controller's own rights. Rejects if the schema refuses `object`.
 * @example const { child, status } = await reconcileOnce(webApps, { metadata: { name: 'shop' }, spec });
 */
export function reconcileOnce<Shape>(
  controller: Controller<Shape>,
  object: OfKind<Shape> & { metadata: { name: string } },
  options?: ReconcileOnceOptions,
): Promise<Reconciled<Shape>>;
export async function reconcileOnce(
  controller: Controller,
  given: { metadata: { name: string } },
  options: ReconcileOnceOptions = {},
): Promise<Reconciled<unknown>> {
  if (typeof controller?.runOnce !== 'function')
    throw new ConfigError('reconcileOnce takes what `controller` returns, and an object of its kind');
  checkOptions('reconcileOnce', options, { existing: true, notServed: true });
  const { kind } = controller;
  const { existing = [], notServed } = options;
  const declared = define(kind, given);
  const objects = [declared, ...existing];
  await using cluster = await memoryCluster({ objects, notServed, allows: byRightsOf(controller) });
  cluster.api(kind);
  // The first that was given is the first of its kind to be stored.
  const before = cluster.objects().find((one) => isOf(kind, one)) as WireObject;
  const { name = '', namespace, uid } = before.metadata;
  const problems = await validate(kind, before);
  if (problems.length) throw new ValidationError({ kind: kind.kind, namespace, name }, problems);

  const removed: Reconciled<unknown>['removed'] = [];
  cluster.onWrite((write) => {
    if (write.method === 'DELETE' && write.answer) removed.push({ kind: write.kind.kind, name: write.name ?? '' });
  });
  const logs: LogEntry[] = [];
  // A kind from defineKind is taken to be the operator's own.
  const operator = { kinds: 'crd' in kind ? [kind] : [], controllers: [controller] };
  const running = { operator, log: (entry: LogEntry) => void logs.push(entry) };
  const { requeueAfter, error } = await controller.runOnce(cluster, { name, namespace }, running);

  const all = cluster.objects();
  const after = all.find(({ metadata }) => metadata.uid === uid);
  const object = after && (show(kind, after) as Reconciled<{ status?: unknown }>['object']);
  const children = all.filter((one) => isChildOf(one, uid));
  const events = all
    .filter((one) => one.kind === 'Event' && dig(one, 'involvedObject', 'uid') === uid)
    .map(({ type, reason, message }) => ({ type, reason, message }) as Reconciled<unknown>['events'][number]);
  const child = (other: Kind, name?: string) => findChild(children, other, name) as never;
  return { object, status: object?.status, children, child, removed, events, logs, requeueAfter, error };
}
