// An object outlives the version that it was written in. Whoever writes it that way does not.
import type { Cluster, KubernetesObject, ServedKind } from '@perkind/core';
import { asObject, asText, dig } from '@perkind/core/json';
import { describeTarget, readTarget } from '@perkind/core/manifest';
import { formatGroupKind, splitApiVersion } from '@perkind/core/spec';
import { asList } from '../../as-list.ts';
import { listAll } from '../../sources/cluster.ts';
import type { CheckReport } from '../report.ts';
import { gvkOf, type UpgradeTarget } from '../target.ts';

/** These are upgraded with the cluster. */
const CONTROL_PLANE = /^(kube-(apiserver|controller-manager|scheduler)$|api-priority-and-fairness-)/;

/** The apiVersion in which each field manager last wrote. Of two writes in one second, it has moved on to the one that stays. */
function lastWrites(object: KubernetesObject, isGone: (apiVersion: string) => boolean): Map<string, string> {
  const entries = asList(dig(object, 'metadata', 'managedFields')).map(asObject);
  const order = ({ time, apiVersion }: Record<string, unknown>) =>
    `${asText(time)} ${isGone(String(apiVersion)) ? 0 : 1}`;
  const oldestFirst = entries.toSorted((a, b) => order(a).localeCompare(order(b)));
  return new Map(oldestFirst.map(({ manager, apiVersion }) => [String(manager), String(apiVersion)]));
}

function checkObject(object: KubernetesObject, target: UpgradeTarget, report: CheckReport): void {
  const kind = gvkOf(object);
  const note = (message: string, remedy: string) =>
    report.add({ source: 'object', breaking: true, place: describeTarget(readTarget(object)), message, remedy });
  if (!target.successorOf(kind))
    return note(
      `${target.name} does not serve this kind at any version`,
      'replace it, and delete it before the upgrade',
    );
  const isGone = (apiVersion: string) => target.removes({ ...splitApiVersion(apiVersion), kind: kind.kind });
  for (const [manager, apiVersion] of lastWrites(object, isGone)) {
    if (isGone(apiVersion) && !CONTROL_PLANE.test(manager))
      note(
        `${manager} last wrote it at ${apiVersion}, which ${target.name} does not serve`,
        `have what runs ${manager} ${target.adviceFor(kind)}, and write it again`,
      );
  }
}

/** Lists the objects of each kind that loses a version. */
export async function checkWriters(
  cluster: Cluster,
  served: ServedKind[],
  target: UpgradeTarget,
  report: CheckReport,
): Promise<void> {
  const listable = served.filter(({ verbs }) => verbs.includes('list'));
  for (const [name, versions] of Map.groupBy(listable, (kind) => formatGroupKind(gvkOf(kind)))) {
    const staying = versions.filter((kind) => !target.removes(gvkOf(kind)));
    // To list at a version that goes would count as a call of it, the next time.
    const [kind] = [...staying, ...versions];
    if (!kind || staying.length === versions.length) continue;
    await report.attempt(`the objects of ${name}`, async () => {
      for await (const object of listAll(cluster, kind.apiVersion, kind.kind)) checkObject(object, target, report);
    });
  }
}
