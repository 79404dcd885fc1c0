import type { WireObject } from '../util/object.ts';
import { deadlineIn, type Deadline } from '../readiness/deadline.ts';
import { judgeReadiness } from '../readiness/rules.ts';
import { findCondition, failed, READY, trueCondition, type Verdict } from '../readiness/verdict.ts';
import { WaitError } from '../readiness/wait-error.ts';
import { waitUntil } from '../readiness/wait.ts';
import { ForbiddenError } from '../util/errors.ts';
import { describeTarget } from '../util/text.ts';
import type { Resolved, Scheduler } from './schedule.ts';

/** A CRD is established at once, or in a cluster of several API servers after five seconds. */
const USUAL_TIMEOUT = 10_000;

/** Whether a CRD waits for something else than the server, such as its caBundle. */
function isBlocked(crd: WireObject): boolean {
  const { status, reason } = findCondition(crd, 'Established') ?? {};
  return status === 'False' && reason !== 'Installing';
}

/** Follows the CRDs that a set has written until they are established. Only their own objects depend on that. */
export class Definitions {
  readonly #scheduler: Scheduler;
  readonly #timeout: number;
  #usual: Deadline | undefined;
  /** The last state of each. Undefined where we may not look. */
  readonly #states = new Map<Resolved, WireObject | undefined>();

  constructor(scheduler: Scheduler, timeout: number) {
    this.#scheduler = scheduler;
    this.#timeout = timeout;
  }

  add(crd: Resolved): void {
    const { resource, result } = crd;
    if (!result?.object) return;
    if (result.changed) resource.session.discovery.forget();
    this.#states.set(crd, result.object as WireObject);
    this.#usual = deadlineIn(Math.min(this.#timeout, USUAL_TIMEOUT));
  }

  /** Whether a CRD is known to be unusable so far. */
  isPending(crd: Resolved | undefined): crd is Resolved {
    const state = crd && this.#states.get(crd);
    return state !== undefined && !trueCondition(state, 'Established');
  }

  /** Gives CRDs the time that they usually need, and none to one that is blocked. */
  async awaitUsual(crds: (Resolved | undefined)[]): Promise<void> {
    const pending = [...new Set(crds)].filter((crd) => this.isPending(crd));
    await this.#scheduler.wait(pending, async (crd) => {
      await this.#follow(crd, this.#usual as Deadline, isBlocked);
    });
  }

  /** Resolves to why a CRD was not established in time, if it was not. */
  awaitEstablished(crd: Resolved, deadline: Deadline): Promise<WaitError | undefined> {
    return this.#follow(crd, deadline, () => false);
  }

  /** Waits for the CRDs, so that their kinds can be used after the set. Refused names fail, and any other delay warns. */
  async conclude(warns: boolean): Promise<void> {
    const crds = [...this.#states.keys()];
    await this.awaitUsual(crds);
    if (this.#scheduler.stopped.aborted) return;
    await this.#scheduler.check(crds, (crd) => {
      const { target, result } = crd;
      const { state, reason } = this.#verdict(crd, this.#states.get(crd));
      if (state === 'failed')
        throw new WaitError(target, 'failed', `failed: ${reason}`, { object: result?.object, result });
      if (state === 'pending' && warns)
        result?.warnings.push(`${describeTarget(target)} cannot be used yet: ${reason}`);
    });
  }

  #verdict({ resource }: Resolved, state: WireObject | undefined): Verdict {
    return state ? judgeReadiness(resource.kind, state) : READY;
  }

  async #follow(
    crd: Resolved,
    deadline: Deadline,
    givesUp: (state: WireObject) => boolean,
  ): Promise<WaitError | undefined> {
    const goal = (state: WireObject | undefined) => {
      if (!state) return failed('it was deleted meanwhile');
      this.#states.set(crd, state);
      return trueCondition(state, 'Established') || givesUp(state) ? READY : this.#verdict(crd, state);
    };
    try {
      await waitUntil(crd.resource, crd.target, goal, deadline, { signal: this.#scheduler.stopped, warn() {} });
    } catch (error) {
      if (error instanceof WaitError) return error;
      // The caller did not ask for this wait, and may not be allowed to look.
      if (!(error instanceof ForbiddenError)) throw error;
      this.#states.set(crd, undefined);
    }
    return undefined;
  }
}
