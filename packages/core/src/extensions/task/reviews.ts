// Kinds that are only ever created, such as SubjectAccessReview: the server answers, and stores nothing.
import { buildResult } from '../../client/for-extensions.ts';
import type { ObjectSet, SetObject } from '../../client/object-set.ts';
import {
  SetError,
  type Cluster,
  type EnsureAllOptions,
  type Kind,
  type KubernetesObject,
  type SetEntry,
} from '../../index.ts';

const isReview = ({ kind: { verbs } }: SetObject) => verbs.includes('create') && !verbs.includes('get');

async function submit(cluster: Cluster, { kind, object }: SetObject, check: boolean | undefined) {
  const answer = await cluster.api(kind as Kind<KubernetesObject>).create(object, { check });
  return { ...buildResult(kind, undefined, answer, []), diff: [] };
}

/** Ensures the wanted objects of a set, and then submits its reviews. */
export async function ensureAndReview(
  cluster: Cluster,
  set: ObjectSet,
  options: EnsureAllOptions,
  isWanted: (object: object) => boolean,
): Promise<SetEntry[]> {
  const reviews = set.objects.filter(isReview);
  const { results } = await set.ensure(
    options,
    (one) => isWanted(one) && !reviews.some(({ object }) => object === one),
  );
  for (const entry of results) {
    const review = entry.action === 'skipped' && entry.kind === reviews[0]?.kind.kind ? reviews.shift() : undefined;
    if (!review || !isWanted(review.object) || options.onlyIfExists) continue;
    try {
      Object.assign(entry, await submit(cluster, review, options.check));
    } catch (error) {
      Object.assign(entry, { action: 'failed', error });
      if (!options.continueOnError) throw new SetError((error as Error).message, results, error);
    }
  }
  return results;
}
