// Most applications of most deploys need nothing, and the plan has read all that it takes to know.
import type { Cluster, Kind, KubernetesObject, SetEntry } from '@perkind/core';
import type { ProjectPlan } from './plan.ts';
import { hasChanges, type AppOutcome } from './run-app.ts';
import { findNewestRevision } from './unlisted.ts';

/** A revision that has failed or was cut short must still be recorded as deployed, though its objects are all there. */
function isRecorded({ deployed }: ProjectPlan, { app, revision }: AppOutcome): boolean {
  const newest = findNewestRevision(app, deployed);
  return newest?.status === 'deployed' && newest.revision === revision;
}

/** Beside a change, what the plan has seen may be out of date by the application's turn. */
const isBesideChange = ({ apps }: ProjectPlan, { app }: AppOutcome) =>
  apps.filter(hasChanges).some(({ app: other }) => app.after.includes(other.name) || other.after.includes(app.name));

/** The applications that are unchanged, recorded and ready. A doubt leaves one to its deploy. */
export async function findAtRest(cluster: Cluster, plan: ProjectPlan): Promise<Set<AppOutcome>> {
  const kinds = new Map<string, Promise<Kind<KubernetesObject>>>();
  async function isReady({ apiVersion, kind, object, action }: SetEntry): Promise<boolean> {
    if (!object || action !== 'unchanged') return true;
    const key = `${apiVersion}/${kind}`;
    const finding = kinds.get(key) ?? cluster.discover({ apiVersion, kind, schema: false });
    kinds.set(key, finding);
    const { ready, reason } = await cluster.api(await finding).readiness(object);
    return ready && reason === undefined;
  }

  const atRest = new Set<AppOutcome>();
  const candidates = plan.apps.filter((one) => !hasChanges(one) && isRecorded(plan, one) && !isBesideChange(plan, one));
  await Promise.all(
    candidates.map(async (outcome) => {
      const readiness = await Promise.all(outcome.results.map(isReady)).catch(() => [false]);
      if (readiness.every(Boolean)) atRest.add(outcome);
    }),
  );
  return atRest;
}
