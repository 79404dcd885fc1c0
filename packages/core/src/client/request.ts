import { collectSecretValues, scrub } from '../util/secrets.ts';
import type { Session } from '../api/session.ts';
import { parseStatus, plainError } from '../api/status-errors.ts';
import { checkOptions } from '../util/check-options.ts';
import { ConfigError } from '../util/errors.ts';
import { parseJson } from '../util/json.ts';
import type { RequestOptions } from './cluster-types.ts';

/** Only the path and the query of the result mean anything. A URL is refused, as credentials would go to it. */
export function parseServerPath(call: string, path: string): URL {
  if (typeof path !== 'string' || !/^\/(?![/\\])/.test(path))
    throw new ConfigError(`${call} takes a path on the server, such as /version, and not a URL`);
  return new URL(path.replaceAll('#', '%23'), 'https://server.invalid');
}

/** One request to any path. Resolves to the parsed JSON, or to the text if the server says that it is something else. */
export async function request(session: Session, path: string, options: RequestOptions): Promise<unknown> {
  checkOptions('request', options, {
    method: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    query: true,
    body: true,
    contentType: 'text',
    accept: 'text',
    retries: true,
    onWarning: true,
    signal: true,
  });
  const url = parseServerPath('request', path);
  const { method = 'GET', body, onWarning = session.warn } = options;
  const contentType = options.contentType ?? (method === 'PATCH' ? 'application/merge-patch+json' : undefined);
  const reply = await session.transport.send({
    ...options,
    method,
    contentType,
    path: url.pathname + url.search,
    takesText: true,
  });

  const isSecret = /\/secrets(\/|$)/.test(url.pathname) && method !== 'GET';
  const hide = <Value>(value: Value) => (isSecret ? scrub(value, collectSecretValues(body), true) : value);
  for (const warning of reply.warnings) onWarning(hide(warning));
  if (reply.status >= 300) throw plainError({ kind: `${method} ${url.pathname}` }, hide(parseStatus(reply)));
  // Old servers send their OpenAPI document as text.
  return reply.isJson || (options.accept === 'application/json' && reply.body)
    ? (reply.body ?? parseJson(reply.text))
    : reply.text;
}
