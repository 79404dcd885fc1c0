import { ImmutableFieldError } from '../../../index.ts';
import { splitApiVersion } from '../../../spec.ts';
import type { Target } from '../../../util/text.ts';

const identify = ({ apiVersion = '', kind, namespace, name }: Target) =>
  [splitApiVersion(apiVersion).group, kind, namespace, name].join('/');

/** The controlled object is its user's, and its children would go with it, so recreating it is no remedy. */
export function withoutRecreateAdvice(error: unknown, controlled: Target): unknown {
  if (!(error instanceof ImmutableFieldError) || identify(error.target) !== identify(controlled)) return error;
  const advice = '\nThis cannot change while the object exists. Keep the old value.';
  return new ImmutableFieldError(error.target, { ...error.status, code: error.code }, error.problems, advice);
}
