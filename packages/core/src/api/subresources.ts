import { readLines } from '../connection/exchange.ts';
import { ConnectionError } from '../util/errors.ts';
import { asText, dig } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import type { LogOptions, Scale, Token, TokenOptions } from './types.ts';
import { describeTarget, errorMessage } from '../util/text.ts';
import type { Address, Call, Resource } from './resource.ts';

export const toScale = (scale: WireObject): Scale => ({
  spec: { replicas: Number(dig(scale, 'spec', 'replicas') ?? 0) },
  status: {
    replicas: Number(dig(scale, 'status', 'replicas') ?? 0),
    selector: asText(dig(scale, 'status', 'selector')),
  },
});

export async function* logLines(
  resource: Resource,
  address: Address,
  { signal, ...query }: LogOptions,
  call: Call,
): AsyncGenerator<string> {
  resource.require('log');
  const { stream } = await resource.send(address, { method: 'GET', subresource: 'log', query, streaming: true }, call);
  if (!stream) return;
  try {
    // A followed log may be silent for as long as it likes.
    for await (const lines of readLines(stream, query.follow ? undefined : resource.session.transport.timeout))
      yield* lines;
  } catch (error) {
    signal?.throwIfAborted();
    throw new ConnectionError(
      `The log of ${describeTarget(resource.target(address))} broke off: ${errorMessage(error)}`,
      {
        mayHaveWritten: false,
      },
    );
  }
}

export async function createToken(
  resource: Resource,
  address: Address,
  { signal, ...spec }: TokenOptions,
  call: Call,
): Promise<Token> {
  resource.require('token');
  const body = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenRequest', spec };
  const { status } = await resource.request(
    address,
    { method: 'POST', subresource: 'token', body, repeatable: true },
    call,
  );
  return status as Token;
}
