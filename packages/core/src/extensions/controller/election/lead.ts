import { ApiError, PerkindError, type Cluster } from '../../../index.ts';
import { checkOptions } from '../../../util/check-options.ts';
import { ConfigError } from '../../../util/errors.ts';
import { anySignal, sleep } from '../../../util/time.ts';
import { newIdentity } from '../../shared/lease.ts';
import { Contender } from './contender.ts';
import { safeLog } from '../../shared/log.ts';
import { attach } from '../monitor/monitor.ts';
import { checkFunction, readDuration, RUNNING_OPTIONS } from '../options.ts';
import type { LeadOptions } from '../running-types.ts';

/** Why the work's signal has aborted. After a clean stop the Lease is still ours, until `lost`. */
export class LeadershipEnded extends PerkindError {
  protected static override readonly perkindName: string = 'LeadershipEnded';
  readonly lost: AbortSignal;

  constructor(message: string, lost: AbortSignal) {
    super(message);
    this.lost = lost;
  }
}

const TEXTS = { name: 'text', namespace: 'text', identity: 'text' } as const;
const OPTIONS = { ...RUNNING_OPTIONS, ...TEXTS, leaseDuration: true, renewDeadline: true, retryPeriod: true } as const;

function readElection(cluster: Cluster, options: LeadOptions) {
  checkOptions('lead', options, OPTIONS);
  const { name, namespace = cluster.namespace, identity = newIdentity() } = options;
  for (const [option, value] of Object.entries({ name, namespace }))
    if (!/^[a-z\d]([a-z\d.-]{0,251}[a-z\d])?$/.test(value ?? ''))
      throw new ConfigError(`lead: ${option} must be lower-case letters, digits and inner "-" or "."`);
  if (!identity) throw new ConfigError('lead: identity is empty; give one, or leave it out');
  const leaseDuration = readDuration('leaseDuration', options.leaseDuration ?? 15_000, 1000);
  const renewDeadline = readDuration('renewDeadline', options.renewDeadline ?? (leaseDuration * 2) / 3);
  const retryPeriod = readDuration('retryPeriod', options.retryPeriod ?? Math.min(renewDeadline / 5, 2000));
  if (!(retryPeriod < renewDeadline && renewDeadline < leaseDuration))
    throw new ConfigError('lead: retryPeriod must be less than renewDeadline, and that less than leaseDuration');
  const candidate = { name, namespace, identity, leaseDuration };
  return {
    ...candidate,
    renewDeadline,
    retryPeriod,
    log: safeLog(options.log, name),
    contender: new Contender(cluster, candidate),
  };
}

type Election = ReturnType<typeof readElection>;

const pause = (milliseconds: number, signal: AbortSignal) => sleep(milliseconds, signal).catch(() => undefined);

/** One try. Gives the time at which it was sent if the Lease is now ours. */
async function tryToHold({ contender, renewDeadline }: Election, signal: AbortSignal): Promise<number | undefined> {
  const sent = performance.now();
  const isHeld = await contender.hold(anySignal(signal, AbortSignal.timeout(Math.ceil(renewDeadline / 2))));
  return isHeld ? sent : undefined;
}

/** Gives the time of the win, or undefined once stopped. At the very start, a refusal is thrown. */
async function campaign(election: Election, stop: AbortSignal, isFirst: boolean): Promise<number | undefined> {
  let mayThrow = isFirst;
  let isFailing = false;
  let awaited: string | undefined;
  while (!stop.aborted) {
    try {
      const won = await tryToHold(election, stop);
      if (won !== undefined) return won;
      const { holder } = election.contender;
      if (holder && holder !== awaited && holder !== election.identity)
        election.log({ level: 'info', message: `Waiting for ${holder}, which holds the Lease` });
      awaited = holder;
      isFailing = false;
    } catch (error) {
      const isRefusal = error instanceof ApiError && error.code < 500 && error.code !== 429;
      if (isRefusal && mayThrow) throw error;
      if (!stop.aborted && (isRefusal || !isFailing))
        election.log({ level: isRefusal ? 'error' : 'warn', message: 'The Lease cannot be had', error });
      isFailing = true;
    }
    mayThrow = false;
    await pause(election.retryPeriod * (1 + Math.random() / 10), stop);
  }
  return undefined;
}

/** Renews until `done`, and calls `lose` well before another may take over. */
async function keepRenewing(election: Election, won: number, done: AbortSignal, lose: (why: string) => void) {
  const { contender, identity, renewDeadline, retryPeriod, log } = election;
  const expireAfter = (sent: number) =>
    setTimeout(() => lose('it could not be renewed in time'), sent + renewDeadline - performance.now());
  let expiry = expireAfter(won);
  for (;;) {
    await pause(retryPeriod, done);
    if (done.aborted) break;
    try {
      const renewed = await tryToHold(election, done);
      if (renewed === undefined && contender.holder !== identity) lose(`${contender.holder ?? 'another'} has taken it`);
      if (renewed === undefined) continue;
      clearTimeout(expiry);
      expiry = expireAfter(renewed);
    } catch (error) {
      if (!done.aborted) log({ level: 'warn', message: 'The Lease was not renewed', error });
    }
  }
  clearTimeout(expiry);
}

/** Runs the work for one term. False if that ended with the loss of the Lease. */
async function serve(election: Election, won: number, stop: AbortSignal, work: (signal: AbortSignal) => unknown) {
  const { contender, log, retryPeriod } = election;
  const lost = new AbortController();
  const done = new AbortController();
  const term = new AbortController();
  const end = (why: string) => term.abort(new LeadershipEnded(why, lost.signal));
  let isHeld = true;
  const renewing = keepRenewing(election, won, done.signal, (why) => {
    isHeld = false;
    log({ level: 'warn', message: `The Lease is lost, as ${why}` });
    lost.abort();
    done.abort();
    end(`The Lease ${election.name} is lost, as ${why}`);
  });
  const onStop = () => end('The leader is stopping');
  stop.addEventListener('abort', onStop);
  try {
    log({ level: 'info', message: 'Leading' });
    if (!stop.aborted) await work(term.signal);
  } catch (error) {
    const isAbort = error === term.signal.reason || (error instanceof Error && error.name === 'AbortError');
    if (isHeld && !(term.signal.aborted && isAbort)) throw error;
    if (!isAbort) log({ level: 'error', message: 'The work failed after the Lease was lost', error });
  } finally {
    stop.removeEventListener('abort', onStop);
    // What the work has left running must not go on beside the next leader, and gets no time to drain.
    lost.abort();
    end('The work of the leader has ended');
    done.abort();
    await renewing;
    // One that is not released expires.
    if (isHeld) await contender.release(AbortSignal.timeout(Math.ceil(retryPeriod) + 1000)).catch(() => undefined);
  }
  return isHeld;
}

/**
 * Runs the work while this process holds a Lease. If that is lost, the work's signal aborts, and once the work has ended
 * the process campaigns again. It resolves when the signal has stopped it, or the work has returned by itself.
 * @example await lead(cluster, { name: 'web-app', signal }, (signal) => control(cluster, WebApp, { signal, reconcile }));
 */
export async function lead(
  cluster: Cluster,
  options: LeadOptions,
  work: (signal: AbortSignal) => unknown,
): Promise<void> {
  const election = readElection(cluster, options);
  checkFunction('The work of lead', work);
  const stop = anySignal(options.signal, cluster.closed);
  using monitored = attach(options.monitor, { isReady: () => true, isHealthy: () => true });
  const show = (isLeading: boolean) => monitored.metrics?.leading(election.name, isLeading);
  show(false);
  for (let isFirst = true; ; isFirst = false) {
    const won = await campaign(election, stop, isFirst);
    if (won === undefined) return;
    show(true);
    if (await serve(election, won, stop, work).finally(() => show(false))) return;
  }
}
