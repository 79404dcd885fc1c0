import type { JsonPatchOperation, Problem } from '../../../index.ts';
import type { JsonObject } from '../../../util/json.ts';
import { collectSecretValues, hideValues } from '../../../util/secrets.ts';
import { isBookkeeping } from './bookkeeping.ts';
import { inKindCasing, pathInWireNames } from './casing.ts';
import { Deadline } from './deadline.ts';
import { describeFailure, HandlerError, type Failure } from './failure.ts';
import { draftOf, patchFor } from './patch.ts';
import type { AdmissionRequest } from './request.ts';
import type { Phase, Webhook } from './webhooks.ts';

/** What a handler made of a request. No text in it holds a Secret's value. */
export interface Outcome {
  denials: Problem[];
  warnings: string[];
  patch: JsonPatchOperation[];
  failure?: Failure;
}

/** A result that was meant as an answer must not pass for consent. */
function checkResult(phase: Phase, result: unknown, given: JsonObject): void {
  if (phase === 'validate' && result !== undefined)
    throw new HandlerError('returned a value; it must return nothing, and call deny() to refuse');
  if (typeof result === 'object' && result !== null && result !== given)
    throw new HandlerError('returned an object; it must change the one that it is given, and return nothing');
}

export async function runHandler({ kind, options, phase }: Webhook, request: AdmissionRequest): Promise<Outcome> {
  const { object, old, operation, user, dryRun } = request;
  const isSecret = kind.group === '' && kind.kind === 'Secret';
  // Taken first, as the handler may change what it is given.
  const secretValues = isSecret ? [object, old].flatMap(collectSecretValues) : [];
  const denials: Problem[] = [];
  const warnings: string[] = [];
  const deadline = new Deadline(options.timeout);
  let given: JsonObject | undefined;
  const hider = () => (isSecret ? hideValues([...secretValues, ...collectSecretValues(given)]) : undefined);
  const toText = (message: unknown) => hider()?.(String(message)) ?? String(message);

  function deny(path: string, message: string): void {
    if (typeof path !== 'string' || message === undefined)
      throw new HandlerError("must give deny() a field's path and a message");
    denials.push({ path: toText(pathInWireNames(kind, path)), message: toText(message) });
  }

  try {
    if (operation === 'UPDATE' && old && isBookkeeping(object, old)) return { denials, warnings, patch: [] };
    given = phase === 'mutate' ? draftOf(kind, object) : inKindCasing(kind, object);
    const context = {
      operation,
      old: old && inKindCasing(kind, old),
      user,
      dryRun,
      // A getter here would be allocated as long-lived, and keep each request's objects until a full collection.
      signal: deadline.signal,
      deny,
      warn: (message: string) => void warnings.push(toText(message)),
    };
    checkResult(phase, await deadline.wait(options[phase]?.(given as never, context as never)), given);
    return { denials, warnings, patch: phase === 'mutate' ? patchFor(kind, object, given) : [] };
  } catch (thrown) {
    return { denials, warnings, patch: [], failure: describeFailure(thrown, hider()) };
  }
}
