import { readLines } from '../connection/exchange.ts';
import { ConnectionError, PerkindError } from '../util/errors.ts';
import { parseJson } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { describeTarget, errorMessage } from '../util/text.ts';
import { acceptMetadata, toMetadataOnly } from './metadata-only.ts';
import type { Call, Resource } from './resource.ts';
import type { Scope } from './selection.ts';
import { plainError, type FailureStatus } from './status-errors.ts';
import type { WatchEvent } from './types.ts';

export type StreamEvent = WatchEvent<WireObject> | { type: 'BOOKMARK'; object: WireObject };

/** The events of one watch request, until the server ends it. An ERROR event and a broken connection are thrown. */
export async function* readWatchStream(
  resource: Resource,
  { address, metadataOnly, ...selectors }: Scope,
  { resourceVersion, stallTimeout }: { resourceVersion: string; stallTimeout: number },
  call: Call,
): AsyncGenerator<StreamEvent> {
  // The server ends a healthy watch before the stall timer would, so silence past it means a dead connection.
  const timeoutSeconds = Math.max(1, Math.floor((stallTimeout * 0.75) / 1000));
  const query = { ...selectors, watch: true, allowWatchBookmarks: true, resourceVersion, timeoutSeconds };
  const accept = metadataOnly ? acceptMetadata('') : undefined;
  const { stream } = await resource.send(address, { method: 'GET', query, accept, streaming: true, retries: 0 }, call);
  if (!stream) return;
  try {
    for await (const lines of readLines(stream, Math.max(stallTimeout, 1500))) {
      for (const line of lines.filter(Boolean)) {
        const event = parseJson(line) as StreamEvent | { type: 'ERROR'; object: FailureStatus };
        if (event.type === 'ERROR') throw plainError(resource.target(address), event.object);
        yield metadataOnly ? { ...event, object: toMetadataOnly(event.object) } : event;
      }
    }
  } catch (error) {
    if (error instanceof PerkindError) throw error;
    const cause = error instanceof SyntaxError ? 'an event was cut short' : errorMessage(error);
    throw new ConnectionError(`The watch of ${describeTarget(resource.target(address))} broke: ${cause}`, {
      mayHaveWritten: false,
    });
  }
}
