import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import type { Duplex } from 'node:stream';
import { installedPath } from '@perkind/generator';
import { Channel, type FromOperator, type Start, type ToOperator } from './messages.ts';

/** Milliseconds that the reconciles under way get to finish. */
const GRACE = 3000;

// A shell kills the whole process group once descriptor 4 closes. That happens however the command ends, and needs
// nothing of the operator, which may be in an endless loop.
const WITH_GUARD = '(read -r _ <&4; kill -9 0) >/dev/null 2>&1 3>&- & exec "$@" 4<&-';

/** The child process in which the operator's file is loaded and run. */
export class OperatorProcess {
  readonly channel: Channel<FromOperator, ToOperator>;
  /** Resolves to how it has ended, once all that it has started has too. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #exited = new AbortController();
  #isStarted = false;

  constructor(file: string, namespace: string | undefined) {
    const program = [process.execPath, installedPath('dist/cli/operator-process.js')];
    this.#child = spawn('/bin/sh', ['-c', WITH_GUARD, 'sh', ...program, file, ...(namespace ? [namespace] : [])], {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc', 'pipe'],
      serialization: 'advanced',
      // Ctrl-C then reaches the command alone.
      detached: true,
      // Code that connects by itself must not find the developer's cluster.
      env: { ...process.env, KUBECONFIG: devNull, KUBERNETES_SERVICE_HOST: undefined },
    });
    this.channel = new Channel(this.#child);
    this.#child.once('exit', () => {
      this.#exited.abort();
      this.#kill();
    });
    this.ended = once(this.#child, 'close').then(([code, signal]) => String(signal ?? `exit code ${code}`));
  }

  get hasExited(): boolean {
    return this.#exited.signal.aborted;
  }

  /** Rejects if the process exits first. */
  next<Type extends keyof FromOperator>(type: Type): Promise<FromOperator[Type]> {
    return this.channel.next(type, this.#exited.signal);
  }

  start(start: Start): void {
    this.#isStarted = true;
    this.channel.send('start', start);
  }

  async stop(): Promise<void> {
    this.channel.send('stop', undefined);
    const timer = setTimeout(() => this.#kill(), this.#isStarted ? GRACE : 0);
    await this.ended;
    clearTimeout(timer);
  }

  #kill(): void {
    const guard = this.#child.stdio[4] as Duplex;
    if (!guard.writableEnded) guard.on('error', () => undefined).end();
  }
}
