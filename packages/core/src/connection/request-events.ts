import { errorMessage } from '../util/text.ts';

/** One request that has gone to the server. Each retry is another. It has no header, body or query, and so no secret. */
export interface RequestEvent {
  method: string;
  /** @example '/api/v1/namespaces/default/configmaps/web' */
  path: string;
  dryRun: boolean;
  /** The HTTP status, or undefined if no answer came. */
  status: number | undefined;
  /** When it was sent, as `Date.now()`. */
  startTime: number;
  /** Milliseconds until the whole answer had come, or for a watch or a stream its headers. */
  duration: number;
}

export class RequestEvents {
  readonly #listeners = new Set<(event: RequestEvent) => void>();

  listen(listener: (event: RequestEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Gives the function that ends the request. A listener that throws must not fail a write that has been made. */
  begin(method: string, pathAndQuery: string): (status: number | undefined) => void {
    if (!this.#listeners.size) return () => undefined;
    const [path = '', query = ''] = pathAndQuery.split('?');
    const sent = { method, path, dryRun: new URLSearchParams(query).has('dryRun'), startTime: Date.now() };
    const began = performance.now();
    return (status) => {
      for (const listener of this.#listeners) {
        try {
          listener({ ...sent, status, duration: performance.now() - began });
        } catch (error) {
          process.emitWarning(`A listener of onRequest has failed: ${errorMessage(error)}`, 'PerkindWarning');
        }
      }
    };
  }
}
