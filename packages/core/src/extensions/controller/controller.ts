import { ForbiddenError, type Cluster, type Kind } from '../../index.ts';
import { checkOptions } from '../../util/check-options.ts';
import { assertDescriptor } from '../../util/descriptor.ts';
import { ConfigError } from '../../util/errors.ts';
import { isList, type JsonObject } from '../../util/json.ts';
import type { OfKind } from '../../util/of-kind.ts';
import { checkNamespaces } from '../shared/namespaces.ts';
import { runLoop } from './control.ts';
import type { Controller, ControllerOptions, Namespaces } from './controller-types.ts';
import { reportingFor } from './failures/failure-reports.ts';
import { isPlaced } from './places.ts';
import { rightsOf } from './rights.ts';
import { runOnce } from './reconcile/run-once.ts';
import type { RbacRule, RunningOptions } from './running-types.ts';
import { CONTROL_OPTIONS, readSettings } from './settings.ts';

type AnyOptions = ControllerOptions<JsonObject, JsonObject[]>;

const { signal, log, monitor, ...OPTIONS } = CONTROL_OPTIONS;
const LACKS_RIGHT =
  '. The rights of a controller follow from its options: add the kind to `reads` or `owns`, or to `grants` what a child Role gives';

function checkGrant(rule: RbacRule): void {
  checkOptions('controller: grants', rule, { apiGroups: true, resources: true, verbs: true, resourceNames: true });
  const { apiGroups, resources, verbs, resourceNames } = rule;
  for (const [field, values] of Object.entries({
    apiGroups,
    resources,
    verbs,
    ...(resourceNames && { resourceNames }),
  })) {
    if (!isList(values) || !values.length || values.some((value) => typeof value !== 'string'))
      throw new ConfigError(`controller: grants: ${field} must be a list of one or more strings`);
    if (values.some((value) => value.includes('*')))
      throw new ConfigError(`controller: grants: ${field} has a wildcard; name each one`);
  }
}

function checkDeclarations(options: AnyOptions): void {
  checkOptions('controller', options, { ...OPTIONS, grants: true });
  const { owns = [], watches = [], reads = [], grants = [] } = options;
  for (const [option, value] of Object.entries({ owns, watches, reads, grants }))
    if (!isList(value)) throw new ConfigError(`controller: ${option} must be a list`);
  checkNamespaces('controller', options);
  for (const watched of watches) {
    assertDescriptor(watched?.kind);
    checkNamespaces('controller: watches', watched);
  }
  grants.forEach(checkGrant);
}

/** Admission may forbid a request too, but only the authorizer names who has asked. */
function lacksRight(cluster: Cluster, error: unknown): error is ForbiddenError {
  const { user } = cluster.describeConnection();
  return (
    error instanceof ForbiddenError && error.id === 'forbidden' && String(error.status.message).includes(`"${user}"`)
  );
}

/** The server's refusal names the right, and this adds where it comes from. */
function explainingRights<Given extends unknown[], Value>(cluster: Cluster, work: (...given: Given) => Value) {
  return async (...given: Given): Promise<Awaited<Value>> => {
    try {
      return await work(...given);
    } catch (error) {
      if (lacksRight(cluster, error) && !error.message.endsWith(LACKS_RIGHT)) error.message += LACKS_RIGHT;
      throw error;
    }
  };
}

/**
 * A controller as a value, for `operator`. Its options are checked at once, and its rights follow from them.
 * @example const webApps = controller(WebApp, { owns: [Deployment], reads: [Secret], reconcile });
 */
export function controller<Shape, Others extends readonly unknown[] = []>(
  kind: Kind<Shape>,
  options: ControllerOptions<OfKind<Shape>, Others>,
): Controller<Shape>;
export function controller(kind: Kind<JsonObject>, options: AnyOptions): Controller {
  checkDeclarations(options);
  const { grants, ...forControl } = options;
  // The field manager is fixed here, so that it does not depend on who connects.
  const { name, fieldManager, reconcile, finalizer } = readSettings(kind, forControl);
  const unlessPlaced = (namespaces: Namespaces) => (isPlaced(options) ? {} : namespaces);
  const toRun = (cluster: Cluster, namespaces: Namespaces, running: RunningOptions) => ({
    ...forControl,
    ...unlessPlaced(namespaces),
    ...running,
    fieldManager,
    reconcile: explainingRights(cluster, reconcile),
    finalizer: finalizer && { ...finalizer, cleanUp: explainingRights(cluster, finalizer.cleanUp) },
  });
  return {
    kind,
    name,
    fieldManager,
    rights: (namespaces, home) => rightsOf(kind, { ...options, ...unlessPlaced(namespaces) }, home),
    run: (cluster, namespaces, { operator, ...running } = {}) =>
      runLoop(cluster, kind, toRun(cluster, namespaces, running), reportingFor(kind, fieldManager, operator)),
    runOnce: (cluster, ref, { operator, ...running } = {}) =>
      runOnce(
        cluster,
        kind,
        ref,
        toRun(cluster, { allNamespaces: true }, running),
        reportingFor(kind, fieldManager, operator),
      ),
  };
}
