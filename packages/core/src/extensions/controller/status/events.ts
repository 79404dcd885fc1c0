// Events as client-go records them: a repeat is counted, similar ones are combined, and a flood is dropped.
import { NotFoundError, type Cluster } from '../../../index.ts';
import type { WireObject } from '../../../util/object.ts';
import { toTarget } from '../children/owners.ts';
import type { Settings } from '../settings.ts';

const BURST = 25;
const REFILL_INTERVAL = 300_000;
/** With more messages than this for one reason, they share one Event. */
const MAX_SIMILAR = 10;
const MAX_OBJECTS = 4096;
export const LONGEST_MESSAGE = 1024;

export interface Event {
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
}

interface Series extends Event {
  name: string;
  firstTimestamp: string;
  count: number;
  sentCount: number;
  isSending: boolean;
}

/** The Events of one object. */
interface History {
  tokens: number;
  refilled: number;
  series: Map<string, Series>;
}

const seriesKey = ({ type, reason, message }: Event) => JSON.stringify([type, reason, message]);

function takeToken(history: History): boolean {
  const now = performance.now();
  history.tokens = Math.min(BURST, history.tokens + (now - history.refilled) / REFILL_INTERVAL);
  history.refilled = now;
  if (history.tokens < 1) return false;
  history.tokens--;
  return true;
}

export class EventRecorder {
  readonly #cluster: Cluster;
  readonly #settings: Settings;
  readonly #signal: AbortSignal;
  /** By uid, the least recently used first. */
  readonly #histories = new Map<string | undefined, History>();
  readonly #sending = new Set<Promise<void>>();

  constructor(cluster: Cluster, settings: Settings, signal: AbortSignal) {
    this.#cluster = cluster;
    this.#settings = settings;
    this.#signal = signal;
  }

  hasRecorded({ metadata }: WireObject, event: Event): boolean {
    return this.#histories.get(metadata.uid)?.series.has(seriesKey(event)) ?? false;
  }

  record(object: WireObject, event: Event): void {
    const history = this.#historyOf(object);
    const series = this.#seriesFor(history, object, event);
    series.count++;
    if (series.isSending || !takeToken(history)) return;
    const sending = this.#send(object, series, history).finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
  }

  async flush(): Promise<void> {
    await Promise.all(this.#sending);
  }

  #historyOf({ metadata: { uid } }: WireObject): History {
    const history = this.#histories.get(uid) ?? { tokens: BURST, refilled: performance.now(), series: new Map() };
    this.#histories.delete(uid);
    this.#histories.set(uid, history);
    if (this.#histories.size > MAX_OBJECTS) this.#histories.delete(this.#histories.keys().next().value);
    return history;
  }

  #seriesFor({ series: all }: History, { metadata }: WireObject, event: Event): Series {
    const similar = [...all.values()].filter(({ type, reason }) => type === event.type && reason === event.reason);
    const isCombined = !all.has(seriesKey(event)) && similar.length >= MAX_SIMILAR;
    const key = isCombined ? JSON.stringify([event.type, event.reason]) : seriesKey(event);
    const name = `${metadata.name?.slice(0, 200)}.${crypto.randomUUID().replaceAll('-', '').slice(0, 16)}`;
    const first = { name, firstTimestamp: new Date().toISOString(), count: 0, sentCount: 0, isSending: false };
    const series = all.get(key) ?? { ...event, ...first };
    const message = isCombined ? `(combined from similar events): ${event.message}` : event.message;
    series.message = message.slice(0, LONGEST_MESSAGE).toWellFormed();
    all.set(key, series);
    if (all.size > 2 * BURST) all.delete(all.keys().next().value ?? '');
    return series;
  }

  /** What is recorded while a request is under way goes with the next. */
  async #send(object: WireObject, series: Series, history: History): Promise<void> {
    series.isSending = true;
    try {
      do await this.#write(object, series);
      while (series.sentCount < series.count && takeToken(history));
    } catch (error) {
      if (!this.#signal.aborted)
        this.#settings.log({
          level: 'warn',
          message: `the Event ${series.reason} was not recorded`,
          object: toTarget(object),
          error,
        });
    }
    series.isSending = false;
  }

  async #write(object: WireObject, series: Series): Promise<void> {
    const { name, type, reason, message, count, firstTimestamp } = series;
    const { namespace = 'default', uid } = object.metadata;
    const path = `/api/v1/namespaces/${namespace}/events`;
    const latest = { message, count, lastTimestamp: new Date().toISOString() };
    const { name: component, onWarning } = this.#settings;
    const call = { signal: this.#signal, onWarning };
    const create = () => {
      const about = { involvedObject: { ...toTarget(object), uid }, source: { component } };
      const body = {
        metadata: { name },
        ...about,
        reportingComponent: component,
        type,
        reason,
        firstTimestamp,
        ...latest,
      };
      return this.#cluster.request(path, { method: 'POST', body, ...call });
    };
    const patch = { method: 'PATCH', contentType: 'application/merge-patch+json', body: latest, ...call } as const;
    if (!series.sentCount) await create();
    else {
      // The server forgets an Event after an hour.
      await this.#cluster
        .request(`${path}/${encodeURIComponent(name)}`, patch)
        .catch((error: unknown) => (error instanceof NotFoundError ? create() : Promise.reject(error as Error)));
    }
    series.sentCount = count;
  }
}
