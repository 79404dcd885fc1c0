import { asText, dig } from '../../util/json.ts';

/** A reconcile may throw anything, and not everything can be made a string. */
export function errorText(error: unknown): string {
  if (error instanceof Error) return String(error.message || error.name);
  return asText(error) ?? asText(dig(error, 'message')) ?? 'it threw a value that is not an Error';
}
