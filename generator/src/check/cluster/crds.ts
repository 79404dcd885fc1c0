// What is stored for a CRD, against the CRD that is to replace it.
import { validate, type Cluster, type KubernetesObject } from '@perkind/core';
import { dig, getOwn, isObject, type JsonObject } from '@perkind/core/json';
import { describeTarget, readTarget } from '@perkind/core/manifest';
import { compileKind, formatApiVersion, type CatalogKind } from '@perkind/core/spec';
import { asList } from '../../as-list.ts';
import { groupKindOf, schemaOf, storageVersionOf, versionsOf } from '../../diff/crds.ts';
import { compareRules, EACH, type RuleChange } from '../../diff/schema-rules.ts';
import { listAll, listCrds } from '../../sources/cluster.ts';
import { count, type CheckReport } from '../report.ts';
import type { UpgradeTarget } from '../target.ts';

/** What `validate` evaluates, and what refuses no object that is stored. Only a server can try the other rules. */
const JUDGED_OFFLINE = [
  ...[
    'minimum',
    'maximum',
    'exclusiveMinimum',
    'exclusiveMaximum',
    'minLength',
    'maxLength',
    'minItems',
    'maxItems',
    'maxProperties',
  ],
  ...['pattern', 'required', 'default', 'x-kubernetes-map-type'],
];

const needsServer = ({ change, keyword, steps }: RuleChange) =>
  change !== 'loosened' && (!JUDGED_OFFLINE.includes(keyword) || steps[0] === 'metadata');

function hasValueAt(value: unknown, [step, ...rest]: RuleChange['steps']): boolean {
  if (step === undefined || value === undefined) return value !== undefined;
  if (typeof value !== 'object' || value === null) return false;
  if (step === EACH) return Object.values(value).some((inner) => hasValueAt(inner, rest));
  return isObject(value) && hasValueAt(getOwn(value, step), rest);
}

function checkStoredVersions(
  live: KubernetesObject,
  next: JsonObject,
  target: UpgradeTarget,
  report: CheckReport,
): void {
  const place = describeTarget(readTarget(live));
  // A spec knows only the versions that are served, and a CRD may have others.
  const breaking = target.type === 'crds';
  for (const version of asList(dig(live, 'status', 'storedVersions')).map(String)) {
    if (versionsOf(next).has(version)) continue;
    const message = `objects may be stored in ${version}, which ${target.name} lacks, so the server would refuse the new CRD`;
    const remedy = `write every object again while the storage version is one that stays, and then take ${version} out of status.storedVersions`;
    report.add({ source: 'crd', breaking, place, message, remedy });
  }
  if (breaking && dig(live, 'spec', 'scope') !== (dig(next, 'spec', 'scope') ?? 'Namespaced'))
    report.add({
      source: 'crd',
      breaking,
      place,
      message: 'its scope changes, so the server would refuse the new CRD',
      remedy: 'keep the scope; only a new CRD, with none of the objects, can have another',
    });
}

/** Reads the objects at one version, and checks them as the target's `kind`. */
async function checkObjects(
  cluster: Cluster,
  readAt: JsonObject,
  kind: CatalogKind,
  next: JsonObject,
  target: UpgradeTarget,
  report: CheckReport,
) {
  // With no subresource, the status is checked too.
  const descriptor = { ...compileKind(kind, target.sources.definitions), subresources: [] };
  const rules = compareRules(schemaOf(readAt), schemaOf(versionsOf(next).get(kind.version)), true).filter(needsServer);
  const affected = new Map<RuleChange, number>();
  for await (const object of listAll(cluster, formatApiVersion({ ...kind, version: String(readAt.name) }), kind.kind)) {
    const place = describeTarget(readTarget(object));
    for (const { path, message } of await validate(descriptor, { ...object, apiVersion: formatApiVersion(kind) })) {
      const isDropped = message.startsWith('unknown field');
      const problem = isDropped ? `would drop its field ${path}` : `would refuse it: ${path}: ${message}`;
      const remedy = isDropped
        ? 'move what the field holds before the upgrade'
        : 'change the object before the upgrade';
      report.add({
        source: 'object',
        breaking: true,
        place,
        message: `at ${kind.version}, ${target.name} ${problem}`,
        remedy,
      });
    }
    for (const rule of rules) if (hasValueAt(object, rule.steps)) affected.set(rule, (affected.get(rule) ?? 0) + 1);
  }
  for (const [{ path, detail }, objects] of affected)
    report.unchecked.push({
      what: `${count(objects, 'object')} of ${groupKindOf(next)}, against ${path || 'the root'} of ${kind.version} (${detail})`,
      reason: 'only a server can try this rule; apply copies of the objects to a test cluster that has the new CRD',
    });
}

export async function checkCrds(cluster: Cluster, target: UpgradeTarget, report: CheckReport): Promise<void> {
  const newCrds = new Map(target.sources.crds.map((crd) => [groupKindOf(crd), crd]));
  for (const live of await listCrds(cluster)) {
    const next = newCrds.get(groupKindOf(live));
    if (!next) continue;
    checkStoredVersions(live, next, target, report);
    const served = [...versionsOf(live).values()].filter((version) => version.served);
    const stored = served.find(({ name }) => name === storageVersionOf(live)) ?? served[0];
    for (const kind of target.versionsOf({
      group: String(dig(live, 'spec', 'group')),
      kind: String(dig(live, 'spec', 'names', 'kind')),
    })) {
      const what = `the objects of ${groupKindOf(next)} at ${kind.version}`;
      const same = served.find(({ name }) => name === kind.version);
      // Objects meet a new version's schema when they are stored in it, or no old version is left to read them at.
      const isNeeded =
        kind.version === storageVersionOf(next) ||
        !target.versionsOf(kind).some(({ version }) => served.some(({ name }) => name === version));
      const readAt = same ?? (dig(next, 'spec', 'conversion', 'strategy') === 'Webhook' ? undefined : stored);
      if (!same && !isNeeded) continue;
      if (readAt) await report.attempt(what, () => checkObjects(cluster, readAt, kind, next, target, report));
      else report.unchecked.push({ what, reason: 'only the new conversion webhook can say what they become' });
    }
  }
}
