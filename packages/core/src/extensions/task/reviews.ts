// Kinds that are only ever created, such as SubjectAccessReview: the server answers, and stores nothing.
import {
  SetError,
  type Cluster,
  type EnsureAllOptions,
  type Kind,
  type KubernetesObject,
  type SetEntry,
} from '../../entry/client.ts';
import type { TaskObject } from './task-objects.ts';

export const isReview = ({ verbs }: Kind): boolean => verbs.includes('create') && !verbs.includes('get');

/** Puts the answer to each review in its entry of `results`. */
export async function submitReviews(
  cluster: Cluster,
  reviews: TaskObject[],
  results: SetEntry[],
  { check, continueOnError }: EnsureAllOptions,
): Promise<void> {
  for (const { kind, object, index } of reviews.toSorted((a, b) => a.index - b.index)) {
    const entry = results[index] as SetEntry;
    try {
      const answer = await cluster.api(kind as Kind<KubernetesObject>).create(object, { check });
      Object.assign(entry, { changed: true, action: 'created', object: answer });
    } catch (error) {
      Object.assign(entry, { action: 'failed', error });
      if (!continueOnError) throw new SetError((error as Error).message, results, error);
    }
  }
}
