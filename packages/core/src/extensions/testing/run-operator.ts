// It needs only the type of an operator, so that a test of something else loads none of that code.
import { addAbortListener } from 'node:events';
import type { Log, LogEntry } from '../../controller.ts';
import { ConfigError, connect, PerkindError, type Cluster, type WireObject } from '../../index.ts';
import type { Operator } from '../../operator.ts';
import { formatGroupKind } from '../../spec.ts';
import { checkOptions } from '../../util/check-options.ts';
import { dig } from '../../util/json.ts';
import { errorMessage } from '../../util/text.ts';
import { anySignal } from '../../util/time.ts';
import { safeLog } from '../shared/log.ts';
import { installCrds, isCrd } from './crds.ts';
import { awaitCrds, awaitRights, awaitWebhooks, isWebhookConfiguration } from './in-effect.ts';
import type { RunOptions, TestOperator } from './types.ts';

const START_TIMEOUT = 60_000;

/** What one operator has in the test cluster. */
class Installed {
  readonly #admin: Cluster;
  readonly #account: Cluster;
  #objects: WireObject[] = [];

  constructor(admin: Cluster, account: Cluster) {
    this.#admin = admin;
    this.#account = account;
  }

  async install(objects: WireObject[]): Promise<void> {
    this.#objects = objects;
    const names = new Set(objects.flatMap(({ metadata }) => metadata.namespace ?? []));
    const namespaces = [...names].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }));
    // A patch leaves alone what the test has put on them.
    await this.#admin.ensureAll(namespaces, { strategy: 'patch' });
    // Whoever installed them before, nothing of an earlier conversion's address may stay.
    await installCrds(this.#admin, objects.filter((object) => isCrd(object)), { strategy: 'replace' });
    await this.#admin.ensureAll(objects.filter((object) => !isCrd(object)));
    await awaitRights(this.#account, objects);
  }

  async confirm(): Promise<void> {
    if (this.#objects.some((object) => isCrd(object))) await awaitCrds(this.#admin);
    if (this.#objects.some(isWebhookConfiguration)) await awaitWebhooks(this.#admin, this.#account.namespace);
  }

  async removeWebhooks(): Promise<void> {
    const configurations = this.#objects.filter(isWebhookConfiguration);
    if (!configurations.length) return;
    await this.#admin.removeAll(configurations);
    await awaitWebhooks(this.#admin, this.#account.namespace);
  }
}

function tooSlow({ name }: Operator, logs: LogEntry[]): PerkindError {
  const last = logs.findLast(({ level }) => level !== 'info');
  const why = last ? `. ${[last.message, last.error && errorMessage(last.error)].filter(Boolean).join(': ')}` : '';
  return new PerkindError(`run: the operator ${name} has not started within ${START_TIMEOUT / 1000} s${why}`);
}

/** The operators of one test cluster. */
export class Operators {
  readonly #admin: Cluster;
  readonly #kubeconfig: string;
  readonly #closed = new AbortController();
  /** Those that run, each with what resolves when it has ended. */
  readonly #running = new Map<Operator, Promise<void>>();
  /** How often each name has been run. */
  readonly #runs = new Map<string, number>();

  constructor(admin: Cluster, kubeconfig: string) {
    this.#admin = admin;
    this.#kubeconfig = kubeconfig;
  }

  async run(operator: Operator, options: RunOptions = {}): Promise<TestOperator> {
    checkOptions('run', options, { log: true });
    this.#refuseUnlessFree(operator);
    const ended = Promise.withResolvers<void>();
    this.#running.set(operator, ended.promise);
    const release = () => {
      this.#running.delete(operator);
      ended.resolve();
    };
    return this.#start(operator, options, release);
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
      if (other.name === operator.name) throw new ConfigError(`run: the operator ${other.name} runs already; stop it first`);
      const shared = other.kinds.map(formatGroupKind).find((kind) => kinds.includes(kind));
      if (shared)
        throw new ConfigError(
          `run: the operator ${other.name} runs, and has ${shared} in its kinds too. Only one of them can install its CRD`,
        );
    }
  }

  /** A new one for each run, so that the account has none of the rights of an earlier one. */
  #nextNamespace(name: string): string {
    const run = (this.#runs.get(name) ?? 0) + 1;
    this.#runs.set(name, run);
    return run === 1 ? `${name}-system` : `${name}-system-${run}`;
  }

  async #start(operator: Operator, options: RunOptions, release: () => void): Promise<TestOperator> {
    const logs: LogEntry[] = [];
    const print = safeLog(options.log);
    const log: Log = (entry) => {
      logs.push(entry);
      print(entry);
    };
    const namespace = this.#nextNamespace(operator.name);
    const account = await connect({
      kubeconfig: this.#kubeconfig,
      proxyUrl: '',
      namespace,
      impersonate: { user: `system:serviceaccount:${namespace}:${operator.name}` },
      onWarning: (message) => log({ level: 'warn', name: operator.name, message }),
    }).catch((error: unknown) => {
      release();
      throw error;
    });
    const labClosed = this.#closed.signal;
    // A closed connection cuts the reconciles short.
    const closing = addAbortListener(anySignal(labClosed), () => void account.close());
    const installed = new Installed(this.#admin, account);
    async function cleanUp(): Promise<void> {
      closing[Symbol.dispose]();
      try {
        await account.close();
        if (!labClosed.aborted) await installed.removeWebhooks();
      } catch (error) {
        if (!labClosed.aborted) throw error;
      } finally {
        release();
      }
    }

    const late = new AbortController();
    const timer = setTimeout(() => late.abort(tooSlow(operator, logs)), START_TIMEOUT);
    try {
      const running = await operator.start(account, { local: installed, log, signal: anySignal(late.signal, labClosed) });
      const done = running.done.finally(cleanUp);
      // The operator has logged its failure, and `stop` gives it again.
      done.catch(() => undefined);
      const stop = () => running.stop().finally(() => done);
      return { namespace, cluster: account, logs, done, settled: running.settled, stop, [Symbol.asyncDispose]: stop };
    } catch (error) {
      await cleanUp().catch(() => undefined);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
