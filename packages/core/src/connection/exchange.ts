import type { ClientRequest, IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { Readable } from 'node:stream';
import { loadHttp, loadHttps } from '../util/builtins.ts';
import { checkFences, isFenced } from '../util/fence.ts';
import { bareHostname } from '../util/no-proxy.ts';
import { anySignal } from '../util/time.ts';
import type { AgentRequestOptions } from './agents.ts';

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
  /** The unread body of a successful streaming request. */
  stream?: IncomingMessage;
}

export interface ExchangeOptions {
  body?: string | undefined;
  timeout: number;
  /** How much of the timeout is gone already. */
  spent?: number;
  signal?: AbortSignal | undefined;
  streaming?: boolean | undefined;
  maxBytes?: number | undefined;
}

export class DeadlineExceeded extends Error {
  constructor(timeout: number) {
    super(`no answer within ${timeout / 1000} s`);
  }
}

/** The answer passed the request's `maxBytes`, and was not read to its end. */
export class AnswerTooLarge extends Error {}

const decompressed = (response: IncomingMessage): Readable =>
  response.headers['content-encoding'] === 'gzip'
    ? response.pipe(process.getBuiltinModule('node:zlib').createGunzip())
    : response;

/** Calls back once what is written goes out at once, with no handshake to wait for. */
function onceConnected(request: ClientRequest, callback: () => void): void {
  request.once('socket', (socket) => {
    if (!request.reusedSocket && 'encrypted' in socket) socket.once('secureConnect', callback);
    else if (socket.connecting) socket.once('connect', callback);
    else callback();
  });
}

/** One HTTP request. The deadline covers the whole answer, or only the headers of a stream. */
export function exchange(
  url: URL,
  options: RequestOptions,
  { body, timeout, spent = 0, signal, streaming, maxBytes = Infinity }: ExchangeOptions,
): Promise<Answer> {
  let deadline: NodeJS.Timeout;
  return new Promise<Answer>((resolve, reject) => {
    const client = url.protocol === 'https:' ? loadHttps() : loadHttp();
    const late = new AbortController();
    const abandoned = () => anySignal(signal, late.signal);
    const all: AgentRequestOptions = { ...options, hostname: bareHostname(url), port: url.port, signal, abandoned };
    const request = client.request(all, (response) => {
      const head = { status: response.statusCode ?? 0, headers: response.headers };
      response.on('error', reject);
      if (streaming && head.status < 300) return resolve({ ...head, text: '', stream: response });
      const chunks: Buffer[] = [];
      let received = 0;
      const content = decompressed(response).on('error', reject);
      content.on('data', (chunk: Buffer) => {
        received += chunk.length;
        if (received <= maxBytes) return void chunks.push(chunk);
        reject(new AnswerTooLarge());
        content.destroy();
        request.destroy();
      });
      content.on('end', () =>
        resolve(Promise.resolve().then(() => ({ ...head, text: Buffer.concat(chunks).toString() }))),
      );
    });
    deadline = setTimeout(
      () => {
        // Without a socket it waits for a tunnel, whose failure names the proxy.
        if (!request.socket) return late.abort(new DeadlineExceeded(timeout));
        reject(new DeadlineExceeded(timeout));
        request.destroy();
      },
      Math.max(timeout - Math.floor(spent), 1),
    );
    // Given a string, Node would encode the headers as UTF-8 along with it, and they are bytes already.
    const bytes = body === undefined ? undefined : Buffer.from(body);
    // Node frames no body of a DELETE unless it is told the length.
    if (bytes) request.setHeader('Content-Length', bytes.length);
    request.on('error', reject);
    if (!isFenced(signal)) return void request.end(bytes);
    onceConnected(request, () => {
      checkFences(signal);
      if (!signal?.aborted) request.end(bytes);
    });
  }).finally(() => clearTimeout(deadline));
}

/** The lines of a stream, in batches as they arrive. Silence counts only while the consumer is waiting. */
export async function* readLines(stream: IncomingMessage, idleTimeout: number | undefined): AsyncGenerator<string[]> {
  const arm = () =>
    idleTimeout ? setTimeout(() => stream.destroy(new DeadlineExceeded(idleTimeout)), idleTimeout) : undefined;
  let silence = arm();
  let rest = '';
  try {
    for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
      clearTimeout(silence);
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield lines;
      silence = arm();
    }
    if (rest) yield [rest];
  } finally {
    clearTimeout(silence);
    stream.destroy();
  }
}
