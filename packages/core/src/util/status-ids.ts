// The server tells some refusals apart only in English. That is read here, so that other code can test an id.
import type { ErrorId } from './error-ids.ts';

/** The part of a Status that is read here. */
interface Refusal {
  code?: number;
  reason?: string;
  message?: string;
  details?: { causes?: { reason?: string }[] };
}

/** The amounts in a quota's refusal, each as a list such as `pods=1,secrets=2`. */
export function exceededQuota({ message = '' }: Refusal) {
  const [, requested, used, limited] =
    /exceeded quota: .*, requested: (\S+), used: (\S+), limited: (\S+)/.exec(message) ?? [];
  return requested && used && limited ? { requested, used, limited } : undefined;
}

/** Undefined where the error's class says all that is known. */
export function idOfStatus(status: Refusal): ErrorId | undefined {
  const { code = 0, reason } = status;
  const message = String(status.message);
  const causes = status.details?.causes;
  const hasCause = (wanted: string) => Array.isArray(causes) && causes.some((cause) => cause?.reason === wanted);

  if (code === 403 && exceededQuota({ message })) return 'quota-exceeded';
  if (/webhook "|with binding '/.test(message)) return 'admission-failed';
  if (hasCause('NamespaceTerminating')) return 'namespace-terminating';
  if (hasCause('FieldManagerConflict')) return 'field-conflict';
  if (reason === 'AlreadyExists') return 'already-exists';
  if (code === 409 && message.includes('UID')) return 'uid-mismatch';
  if (code === 409 && message.includes('ResourceVersion')) return 'resource-version-mismatch';
  if (code === 422 && message.includes('already allocated')) return 'already-allocated';
  if (message.includes('Too large resource version')) return 'resource-version-too-new';
  if (code === 415) return 'unsupported-patch-type';
  if (code === 429) return 'too-many-requests';
  return code >= 500 ? 'server-error' : undefined;
}
