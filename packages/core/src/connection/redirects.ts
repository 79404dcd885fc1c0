import type { OutgoingHttpHeaders } from 'node:http';
import { steadyNow } from '../util/builtins.ts';
import type { Agents } from './agents.ts';
import type { Credential } from './authenticator.ts';
import { exchange, type Answer, type ExchangeOptions } from './exchange.ts';

/** As many as kubectl sends. */
const MAX_REQUESTS = 10;

interface Message {
  method: string;
  /** With the query. Apart from the URL, which would normalize it. */
  path: string;
  headers?: OutgoingHttpHeaders;
  credential?: Credential | undefined;
}

/** A redirect that is not followed. The request has not been carried out, unless a 303 says so. */
export class RedirectError extends Error {
  readonly status: number;

  constructor(status: number, why: string) {
    super(`HTTP ${status} redirects ${why}. Check the server's URL`);
    this.status = status;
  }
}

function findTarget(from: URL, { method, path }: Message, { status, headers }: Answer): URL | undefined {
  if (![301, 302, 303, 307, 308].includes(status) || !headers.location) return undefined;
  const to = URL.parse(headers.location, from.origin + path);
  if (!to || (to.protocol !== 'https:' && to.protocol !== from.protocol))
    throw new RedirectError(status, 'to an address that is not https');
  // kubectl goes on with a GET, and takes its answer for that of the write.
  if (method !== 'GET' && status < 307)
    throw new RedirectError(status, `to ${to.origin}, and would turn the ${method} into a GET`);
  return to;
}

/** One request and its redirects, under one deadline. Once they leave the origin, the credential stays behind. */
export async function exchangeFollowing(
  agents: Agents,
  url: URL,
  message: Message,
  options: ExchangeOptions,
): Promise<Answer> {
  const started = steadyNow();
  for (let sent = 1; ; sent++) {
    const { method, path, credential } = message;
    const headers = { ...credential?.headers, ...message.headers };
    const request = { ...credential, agent: agents.agentFor(url), method, path, headers };
    const answer = await exchange(url, request, { ...options, spent: steadyNow() - started });
    const to = findTarget(url, message, answer);
    if (!to) return answer;
    if (sent === MAX_REQUESTS) throw new RedirectError(answer.status, `${MAX_REQUESTS} times in a row`);
    message = {
      ...message,
      path: to.pathname + to.search,
      credential: to.origin === url.origin ? credential : undefined,
    };
    url = to;
  }
}
