// Which objects an application may write.
import type { Plan, PlannedObject, Remedy, Target } from '../../entry/client.ts';
import { isHook, ONCE, readAnnotation, runsOnce, unreadableOptions } from '../../util/annotations.ts';
import { ConflictError, ValidationError } from '../../util/errors.ts';
import type { WireObject } from '../../util/object.ts';
import { formatPath } from '../../util/text.ts';
import { applySetId, groupKind, parentName, partOf, type AppContext } from './applyset.ts';
import { isRunnable } from './hooks/hook.ts';
import { objectKey } from './inventory.ts';
import { isJob } from '../shared/job-states.ts';
import { findAppById } from './list-apps.ts';
import { RECORD_TYPE, REVISION_TYPE } from './secrets.ts';

/** What no application can declare. */
export function findFault(app: AppContext, { target, desired }: PlannedObject): Error | undefined {
  const fault = (path: string, message: string) => new ValidationError(target, [{ path, message }]);
  const { name, namespace } = target;
  if (!name) return fault('metadata.name', 'is required: with generateName, every deploy would make another object');
  const hasOurName = namespace === app.namespace && name.replace(/\.v\d+\.\d+$/, '') === parentName(app.name);
  const isSecret = groupKind(target) === 'Secret';
  const isRecord = isSecret && [RECORD_TYPE, REVISION_TYPE].includes(String(desired.type));
  if (isRecord || (hasOurName && (isSecret || groupKind(target) === 'Lease.coordination.k8s.io')))
    return fault('metadata.name', "is that of one of perkind's own records; leave it out, or rename it");
  return undefined;
}

/** Two runs cannot share a name, as the one would delete the other. */
export function failHooksOfSameName({ objects, aside }: Plan): void {
  const runnable = new Set(objects.filter(({ target }) => isRunnable(target)).map(({ target }) => objectKey(target)));
  const problem = { path: 'metadata.name', message: 'is that of a hook, and of an object that is none; rename one' };
  for (const hook of aside.values())
    if (runnable.has(objectKey(hook.target))) hook.fail(new ValidationError(hook.target, [problem]));
}

/** Only for new input: a stored revision has to be restored as it is. */
export function failUnreadableOptions(objects: readonly PlannedObject[]): void {
  for (const object of objects) {
    const { target, desired } = object;
    const problems = unreadableOptions(desired);
    const fault = (path: string, message: string) => problems.push({ path, message });
    const once = formatPath(['metadata', 'annotations', ONCE]);
    if (runsOnce(desired) && !isJob(target)) fault(once, `is only for a Job, and not for a ${target.kind}`);
    else if (runsOnce(desired) && isHook(desired))
      fault(once, 'is not for a hook, which runs at its events; take one of the two off');
    if (problems.length) object.fail(new ValidationError(target, problems));
  }
}

export function helmRelease(live: WireObject): { name: string; namespace: string | undefined } | undefined {
  const name = readAnnotation(live, 'meta.helm.sh/release-name');
  return name ? { name, namespace: readAnnotation(live, 'meta.helm.sh/release-namespace') } : undefined;
}

function isNamedBy(adopt: readonly string[], id: string, namespaces: (string | undefined)[]): boolean {
  return adopt.some((given) => {
    const [first = '', second] = given.split('/');
    if (second) return applySetId(second, first) === id;
    return given === id || namespaces.some((namespace) => namespace && applySetId(given, namespace) === id);
  });
}

/** Why a stored object may not be written. `appName` is that of the application whose label it has. */
export function refuseForeign(app: AppContext, live: WireObject, adopt: readonly string[] = [], appName?: string) {
  const { apiVersion, kind, metadata } = live;
  const target: Target = { apiVersion, kind, namespace: metadata.namespace, name: metadata.name };
  function refusal(owner: string, name: string): ConflictError {
    const remedy: Remedy = { action: 'set', option: 'adopt', value: [name] };
    const why = `it belongs to ${owner}. To move it to ${app.name}, ${app.cluster.wordRemedy(remedy)}`;
    return new ConflictError(target, { code: 409, reason: 'Conflict' }, why, { id: 'owned-by-another', remedy });
  }
  const id = partOf(live);
  if (id === app.id) return undefined;
  if (id && !isNamedBy(adopt, id, [app.namespace, metadata.namespace]))
    return refusal(appName ? `the application ${appName}` : `the ApplySet ${id}`, appName ?? id);
  const release = helmRelease(live);
  return release && !adopt.includes('helm') ? refusal(`the Helm release ${release.name}`, 'helm') : undefined;
}

/** Fails each object that is another's, and names that owner. */
export async function failForeign(
  app: AppContext,
  objects: readonly PlannedObject[],
  adopt: readonly string[] | undefined,
) {
  const foreign = objects.filter(({ live }) => live && refuseForeign(app, live, adopt));
  for (const [id, same] of Map.groupBy(foreign, ({ live }) => partOf(live))) {
    const appName = id && (await findAppById(app, id));
    for (const object of same) object.fail(refuseForeign(app, object.live as WireObject, adopt, appName) as Error);
  }
}

/** Helm still believes that the objects are its own, and `helm uninstall` would delete them. */
export function warnOfHelmRecords(app: AppContext, objects: readonly PlannedObject[]): void {
  const told = new Set<string>();
  for (const object of objects) {
    const release = object.live && partOf(object.live) !== app.id ? helmRelease(object.live) : undefined;
    if (!release) continue;
    const { name, namespace = app.namespace } = release;
    // The annotations are anybody's text, and this is a command that people paste.
    const command = /^[a-z\d.-]+$/.test(name + namespace)
      ? `: kubectl delete secret -n ${namespace} -l owner=helm,name=${name}`
      : '';
    const advice = `Helm still lists the release ${name}. Never run helm uninstall, which would delete its objects. Once this deploy has succeeded, retire its records${command}`;
    if (!told.has(advice)) object.warn(advice);
    told.add(advice);
  }
}
