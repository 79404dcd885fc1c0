import type { Cluster, ServedKind } from '@perkind/core';
import { formatApiVersion } from '@perkind/core/spec';
import type { CheckReport } from '../report.ts';
import { gvkOf, type UpgradeTarget } from '../target.ts';

const SAMPLE = /^apiserver_requested_deprecated_apis\{(.*)\} /gm;

/** The deprecated APIs that the server has seen called since it started. */
export async function checkRequests(
  cluster: Cluster,
  served: ServedKind[],
  target: UpgradeTarget,
  report: CheckReport,
): Promise<void> {
  const metrics = await cluster.request<string>('/metrics', { accept: 'text/plain' });
  const seen = new Set<string>();
  for (const [, labels = ''] of metrics.matchAll(SAMPLE)) {
    const label = (name: string) => new RegExp(`(?:^|,)${name}="([^"]*)"`).exec(labels)?.[1] ?? '';
    const [group, version, resource, removal] = [
      label('group'),
      label('version'),
      label('resource'),
      label('removed_release'),
    ];
    const apiVersion = formatApiVersion({ group, version });
    const place = `${resource} at ${apiVersion}`;
    const called = served.find((kind) => kind.apiVersion === apiVersion && kind.plural === resource);
    if (!called || !target.coversGroup(group) || seen.has(place)) continue;
    seen.add(place);
    const breaking = target.removes(gvkOf(called));
    const fate = breaking
      ? `${target.name} does not serve it`
      : `it is deprecated${removal && `, and goes in ${removal}`}`;
    const advice = target.successorOf(gvkOf(called)) === apiVersion ? 'do without it' : target.adviceFor(gvkOf(called));
    report.add({
      source: 'request',
      breaking,
      place,
      message: `the API server has seen it called since it started, and ${fate}`,
      remedy: `find the callers in the audit log, by the annotation k8s.io/deprecated, and have them ${advice}`,
    });
  }
}
