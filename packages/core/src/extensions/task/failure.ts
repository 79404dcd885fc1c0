import { ApiError, SetError } from '../../entry/client.ts';
import { omit, type JsonObject } from '../../util/json.ts';
import { errorMessage } from '../../util/text.ts';
import { httpReason } from './report.ts';

/** A module's answer for an error. `done` is what it has to report all the same. */
export function describeFailure(error: unknown, done: object = {}): JsonObject {
  const isSet = error instanceof SetError;
  const cause = isSet ? error.cause : error;
  return {
    changed: isSet && error.changed,
    ...omit(done as JsonObject, ['error']),
    failed: true,
    msg: errorMessage(isSet && error.results.length === 1 ? cause : error),
    ...(cause instanceof ApiError && { reason: httpReason(cause), status: cause.code, error: cause.code }),
  };
}
