// It needs only the type of an operator, so that a test of something else loads none of that code.
import { addAbortListener } from 'node:events';
import type { Log, LogEntry } from '../../controller.ts';
import { ConfigError, connect, PerkindError, type Cluster } from '../../index.ts';
import type { Operator } from '../../operator.ts';
import { formatGroupKind } from '../../spec.ts';
import { checkOptions } from '../../util/check-options.ts';
import { dig } from '../../util/json.ts';
import { errorMessage } from '../../util/text.ts';
import { anySignal } from '../../util/time.ts';
import { safeLog } from '../shared/log.ts';
import { checkNamespaces } from '../shared/namespaces.ts';
import { Installer, type Lab } from './installer.ts';
import type { RunOptions, TestOperator } from './types.ts';

const START_TIMEOUT = 60_000;

function keepingLog(hook: Log | undefined): { log: Log; logs: LogEntry[] } {
  const logs: LogEntry[] = [];
  const passOn = safeLog(hook);
  function log(entry: LogEntry): void {
    logs.push(entry);
    passOn(entry);
  }
  return { log, logs };
}

function tooSlow({ name }: Operator, logs: LogEntry[]): PerkindError {
  const last = logs.findLast(({ level }) => level !== 'info');
  const why = last ? `. ${[last.message, last.error && errorMessage(last.error)].filter(Boolean).join(': ')}` : '';
  return new PerkindError(`run: the operator ${name} has not started within ${START_TIMEOUT / 1000} s${why}`);
}

/** The operators of one test cluster. */
export class Operators {
  readonly #lab: Lab;
  readonly #closed = new AbortController();
  /** Those that start or run, each with what resolves when it has ended and is cleaned up. */
  readonly #running = new Map<Operator, Promise<unknown>>();
  /** How often each name has been run. */
  readonly #runs = new Map<string, number>();

  constructor(lab: Lab) {
    this.#lab = lab;
  }

  async run(operator: Operator, options: RunOptions = {}): Promise<TestOperator> {
    checkOptions('run', options, { log: true, namespace: 'text' });
    checkNamespaces('run', options);
    this.#refuseUnlessFree(operator);
    const ended = Promise.withResolvers<void>();
    this.#running.set(operator, ended.promise);
    const release = () => {
      this.#running.delete(operator);
      ended.resolve();
    };
    try {
      const running = await this.#start(operator, options);
      const done = running.done.finally(release);
      // The operator has logged its failure, and `stop` gives it again.
      done.catch(() => undefined);
      const stop = () => running.stop().finally(() => done);
      return { ...running, done, stop, [Symbol.asyncDispose]: stop };
    } catch (error) {
      release();
      throw error;
    }
  }

  /** Stops them all, and waits for no reconcile. */
  async close(): Promise<void> {
    this.#closed.abort(new ConfigError('run: the cluster was stopped; start another'));
    await Promise.all(this.#running.values());
  }

  #refuseUnlessFree(operator: Operator): void {
    this.#closed.signal.throwIfAborted();
    if (typeof dig(operator, 'start') !== 'function') throw new ConfigError('run takes what operator({ … }) gives');
    const kinds = operator.kinds.map(formatGroupKind);
    for (const other of this.#running.keys()) {
      if (other.name === operator.name)
        throw new ConfigError(`run: the operator ${other.name} runs already; stop it first`);
      const shared = other.kinds.map(formatGroupKind).find((kind) => kinds.includes(kind));
      if (shared)
        throw new ConfigError(
          `run: the operator ${other.name} runs, and has ${shared} in its kinds too. Only one of them can install its CRD`,
        );
    }
  }

  /** In a new namespace, its account has none of the rights of an earlier run. */
  #newNamespace(name: string): string {
    const run = (this.#runs.get(name) ?? 0) + 1;
    this.#runs.set(name, run);
    return run === 1 ? `${name}-system` : `${name}-system-${run}`;
  }

  #connectAs(name: string, namespace: string, log: Log): Promise<Cluster> {
    return connect({
      kubeconfig: this.#lab.plane.kubeconfig,
      proxyUrl: '',
      namespace,
      impersonate: { user: `system:serviceaccount:${namespace}:${name}` },
      onWarning: (message) => log({ level: 'warn', name, message }),
    });
  }

  /** Its `done` comes after the clean-up. */
  async #start(operator: Operator, options: RunOptions): Promise<TestOperator> {
    const { log, logs } = keepingLog(options.log);
    const { name } = operator;
    const account = await this.#connectAs(name, options.namespace ?? this.#newNamespace(name), log);
    const installer = new Installer(this.#lab, name, account);
    const labClosed = this.#closed.signal;
    const late = new AbortController();
    const signal = anySignal(late.signal, labClosed);
    // A closed connection cuts the reconciles short.
    const closing = addAbortListener(signal, () => void account.close());
    async function cleanUp(): Promise<void> {
      closing[Symbol.dispose]();
      await account.close();
      await installer.removeWebhooks().catch((error: unknown) => {
        if (!labClosed.aborted) throw error;
      });
    }

    const timer = setTimeout(() => late.abort(tooSlow(operator, logs)), START_TIMEOUT);
    try {
      const running = await operator.start(account, { local: installer, log, signal });
      return { ...running, done: running.done.finally(cleanUp), namespace: account.namespace, cluster: account, logs };
    } catch (error) {
      const cause: unknown = signal.aborted ? signal.reason : error;
      await cleanUp().catch(() => undefined);
      throw cause;
    } finally {
      clearTimeout(timer);
    }
  }
}
