import type { CallOptions } from '../api/types.ts';
import type { Target } from '../util/text.ts';

export interface StreamOptions extends CallOptions {
  /**
   * The object that errors name.
   * @default the path
   * @example { kind: 'Pod', namespace: 'shop', name: 'web-0' }
   */
  target?: Target;
}

/** An open WebSocket. It begins paused, so that no message is missed: add your listeners, and then call `resume`. */
export interface Stream {
  /** The protocol that the server chose. */
  readonly protocol: string;
  /** As a WebSocket's: 1 while it is open. */
  readonly readyState: number;
  readonly isPaused: boolean;
  on(event: 'message', listener: (message: Uint8Array) => void): unknown;
  once(event: 'close', listener: () => void): unknown;
  /** Sends one message. Its bytes must stay as they are until `done` is called. */
  send(message: Uint8Array, done?: (error?: Error) => void): void;
  pause(): void;
  resume(): void;
  /** Closes it at once. */
  terminate(): void;
}
