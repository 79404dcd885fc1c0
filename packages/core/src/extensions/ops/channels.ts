// Kubernetes' streams over a WebSocket: the first byte of each message names its channel, such as stdout.
import type { Stream } from '../../entry/client.ts';
import type { Output } from './types.ts';

const FRAME_BYTES = 2 ** 19;
/** The `readyState` of an open WebSocket. */
const OPEN = 1;

export const toText = (bytes: Uint8Array): string => Buffer.from(bytes).toString();

const sendFrame = (socket: Stream, frame: Buffer): Promise<void> =>
  // A connection that has gone is reported by its closing.
  new Promise((resolve) => socket.send(frame, () => resolve()));

export const send = (socket: Stream, channel: number, bytes: Uint8Array): Promise<void> =>
  sendFrame(socket, Buffer.concat([Buffer.of(channel), bytes]));

/** Sends no faster than the connection takes it, and stops reading once that has closed. */
export async function sendAll(
  socket: Stream,
  channel: number,
  source: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>,
) {
  // The buffer is reused, as to allocate one for each message costs more than to send it.
  let frame = Buffer.alloc(0);
  for await (const chunk of source) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    for (let at = 0; at < bytes.length && socket.readyState === OPEN; at += FRAME_BYTES) {
      const part = bytes.subarray(at, at + FRAME_BYTES);
      if (frame.length <= part.length) frame = Buffer.alloc(1 + part.length, channel);
      frame.set(part, 1);
      await sendFrame(socket, frame.subarray(0, 1 + part.length));
    }
    if (socket.readyState !== OPEN) return;
  }
}

/** Passes messages on to streams, and reads no more while one of them is full. */
export class Outputs {
  readonly #socket: Stream;
  readonly #onError: (error: Error) => void;
  #unwritten = 0;
  #onFlushed: (() => void) | undefined;

  constructor(socket: Stream, onError: (error: Error) => void) {
    this.#socket = socket;
    this.#onError = onError;
  }

  write(output: Output, bytes: Uint8Array): void {
    this.#unwritten++;
    const hasRoom = output.write(bytes, (error) => {
      if (error) this.#onError(error);
      this.#unwritten--;
      if (this.#unwritten) return;
      if (this.#socket.isPaused) this.#socket.resume();
      this.#onFlushed?.();
    });
    if (!hasRoom && this.#unwritten) this.#socket.pause();
  }

  flushed(): Promise<void> {
    if (!this.#unwritten) return Promise.resolve();
    return new Promise((resolve) => {
      this.#onFlushed = resolve;
    });
  }
}
