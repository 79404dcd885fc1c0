import type { Address, Call, Resource } from '../api/resource.ts';
import { resolveSelection } from '../api/selection.ts';
import { listAndWatch } from '../api/watch.ts';
import { sleep } from '../util/time.ts';
import { ForbiddenError } from '../util/errors.ts';
import type { WireObject } from '../util/object.ts';

function watchOne(resource: Resource, { name = '', namespace }: Address, call: Call, since?: string) {
  const scope = resolveSelection(resource, { namespace, fieldSelector: { 'metadata.name': name } }, call);
  return resource.kind.verbs.includes('watch') ? listAndWatch(resource, scope, { since }, call) : [];
}

export function absentIfForbidden(error: unknown): undefined {
  if (error instanceof ForbiddenError) return undefined;
  throw error;
}

/** Each state of one object: by watch, or by polling for a user who may only get it. */
export async function* watchStates(
  resource: Resource,
  address: Address,
  pollInterval: number,
  call: Call,
): AsyncGenerator<WireObject | undefined, void> {
  try {
    yield await resource.find(address, call);
  } catch (error) {
    absentIfForbidden(error);
  }
  try {
    let current: WireObject | undefined;
    for await (const event of watchOne(resource, address, call)) {
      if (event.type !== 'SYNCED') current = event.type === 'DELETED' ? undefined : event.object;
      yield current;
    }
  } catch (error) {
    absentIfForbidden(error);
  }
  for (;;) {
    yield await resource.find(address, call);
    await sleep(pollInterval, call.signal);
  }
}

/** The states, each repeated after every pause for as long as no new one comes and `pause` gives another. */
export async function* withRepeats<State>(
  states: AsyncGenerator<State, void>,
  pause: () => Promise<void> | undefined,
): AsyncGenerator<State> {
  try {
    for (let step = await states.next(); !step.done;) {
      yield step.value;
      const next = states.next();
      while (!(await Promise.race([next, pause() ?? next]))) yield step.value;
      step = await next;
    }
  } finally {
    // Not awaited: it queues behind a `next`, which ends only with the wait's signal.
    void states.return();
  }
}

/** What a deleted object was at its end, replayed from an earlier state. Undefined if the server cannot or may not tell. */
export async function finalState(
  resource: Resource,
  { metadata }: WireObject,
  call: Call,
): Promise<WireObject | undefined> {
  try {
    for await (const event of watchOne(resource, metadata, call, metadata.resourceVersion)) {
      if (event.type === 'SYNCED') break;
      if (event.type === 'DELETED' && event.object.metadata.uid === metadata.uid) return event.object;
    }
  } catch (error) {
    absentIfForbidden(error);
  }
  return undefined;
}
