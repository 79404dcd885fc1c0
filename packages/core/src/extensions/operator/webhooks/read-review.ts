import type { IncomingMessage } from 'node:http';
import { asObject, isObject, parseJson, type JsonObject } from '../../../util/json.ts';
import type { Route } from './route.ts';

const MEBIBYTE = 2 ** 20;

const MAX_BYTES: Record<Route['review'], number> = {
  // Two objects of etcd's 1.5 MiB, in which JSON may spend six bytes on each character.
  AdmissionReview: 20 * MEBIBYTE,
  // All the objects of a list come in one review.
  ConversionReview: 256 * MEBIBYTE,
};

/** A request that is no review. The message is sent and logged, so it quotes nothing of the request. */
export class BadRequest extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

interface Review {
  apiVersion: string;
  uid: string;
  request: JsonObject;
}

function readBody(request: IncomingMessage, maxBytes: number, timeout: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const timer = setTimeout(refuse, timeout, 408, `the body did not arrive within ${timeout / 1000} s`);

    function refuse(status: number, message: string): void {
      clearTimeout(timer);
      request.off('data', collect);
      chunks.length = 0;
      reject(new BadRequest(status, message));
    }
    function collect(chunk: Buffer): void {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > maxBytes) refuse(413, `the body is larger than ${maxBytes / MEBIBYTE} MiB`);
    }

    request.on('data', collect);
    request.on('error', () => refuse(400, 'the connection ended before the body did'));
    request.on('end', () => {
      clearTimeout(timer);
      resolve(Buffer.concat(chunks).toString());
    });
  });
}

function parseBody(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    // The parser's own message quotes the text.
    throw new BadRequest(400, 'the body is not JSON');
  }
}

/** Rejects with a `BadRequest` unless a review of this kind arrives in time. */
export async function readReview(message: IncomingMessage, review: Route['review'], timeout: number): Promise<Review> {
  const { apiVersion, kind, request } = asObject(parseBody(await readBody(message, MAX_BYTES[review], timeout)));
  if (kind !== review || typeof apiVersion !== 'string' || !isObject(request) || typeof request.uid !== 'string')
    throw new BadRequest(400, `the body is no ${review} with a request and its uid`);
  return { apiVersion, uid: request.uid, request };
}
