import type { Status } from '../util/errors.ts';

/** Becomes an answer. The client tells refusals apart by the server's words, so these keep to them. */
export class Refusal extends Error {
  readonly status: Status & { code: number };

  constructor(code: number, reason: string, message: string, details?: Status['details']) {
    super(message);
    this.status = { code, reason, message, ...(details && { details }) };
  }
}

export const unsupported = (what: string): Refusal =>
  new Refusal(405, 'MethodNotAllowed', `${what} needs a real API server; startCluster gives one`);
