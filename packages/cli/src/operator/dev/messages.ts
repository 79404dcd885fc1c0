// What the command and the operator's process say to each other.
import { EventEmitter, once } from 'node:events';
import type { ConnectOptions, WireObject } from '@perkind/core';

/** What the command must know of an operator, whose code it never runs itself. */
export interface Outline {
  name: string;
  hasControllers: boolean;
  /** As they would be deployed. */
  objects: WireObject[];
}

export interface Start {
  connection: Pick<ConnectOptions, 'kubeconfig' | 'context' | 'namespace' | 'impersonate' | 'proxyUrl'>;
  /** If so, it serves no webhook and takes part in the election. If not, the command installs its objects. */
  isShared: boolean;
}

export interface FromOperator {
  source: { path: string; stamp: string };
  loaded: Outline;
  install: WireObject[];
  confirm: undefined;
}

export interface ToOperator {
  start: Start;
  installed: undefined;
  confirmed: undefined;
  stop: undefined;
}

interface Peer extends EventEmitter {
  send?(message: object, callback: () => void): unknown;
}

/** Typed messages over the channel between two processes. */
export class Channel<Incoming, Outgoing> {
  readonly #peer: Peer;
  readonly #incoming = new EventEmitter();

  constructor(peer: Peer) {
    this.#peer = peer;
    peer.on('message', (message: { type?: unknown; value?: unknown } | null) =>
      this.#incoming.emit(`message ${String(message?.type)}`, message?.value),
    );
  }

  /** A peer that has gone is noticed by its exit. */
  send<Type extends keyof Outgoing>(type: Type, value: Outgoing[Type]): void {
    this.#peer.send?.({ type, value }, () => undefined);
  }

  on<Type extends keyof Incoming & string>(type: Type, listener: (value: Incoming[Type]) => void): void {
    this.#incoming.on(`message ${type}`, listener);
  }

  /** The next one from now on. */
  async next<Type extends keyof Incoming & string>(type: Type, signal: AbortSignal): Promise<Incoming[Type]> {
    const [value] = (await once(this.#incoming, `message ${type}`, { signal })) as [Incoming[Type]];
    return value;
  }
}
