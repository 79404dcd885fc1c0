import type { Reply } from '../connection/transport.ts';
import {
  ApiError,
  ConflictError,
  ExpiredError,
  ForbiddenError,
  ImmutableFieldError,
  InvalidError,
  NotFoundError,
  UnauthorizedError,
  UnknownFieldError,
  type Problem,
  type Status,
} from '../util/errors.ts';
import { isObject } from '../util/json.ts';
import type { Kind } from '../schema/kind.ts';
import { toProblem, unknownFields } from '../schema/unknown-fields.ts';
import { type Target } from '../util/text.ts';
import { turnOn, type Remedy } from '../util/remedy.ts';
import { isMalformedApply } from '../util/server-messages.ts';

export type FailureStatus = Status & { code: number };

/** The Status in a reply, or one made up for an answer that has none, such as a proxy's error page. */
export function parseStatus({ status: code, body, text }: Reply): FailureStatus {
  if (body?.kind === 'Status') return { ...(body as Status), code };
  const excerpt = text
    .replaceAll(/<[^>]*>/g, ' ')
    .replaceAll(/\s+/g, ' ')
    .trim()
    .slice(0, 200);
  return { code, message: `HTTP ${code}${excerpt && `: ${excerpt}`}` };
}

const BY_CODE: Record<number, typeof ApiError> = {
  401: UnauthorizedError,
  403: ForbiddenError,
  404: NotFoundError,
  409: ConflictError,
  410: ExpiredError,
};

/** An error for a refusal that has nothing to do with an object's fields. */
export function plainError(target: Target, status: FailureStatus): ApiError {
  const remedy =
    status.code === 401 ? '; the credentials were not accepted: log in again, or check the kubeconfig' : '';
  return new (BY_CODE[status.code] ?? ApiError)(target, status, `${status.message ?? `HTTP ${status.code}`}${remedy}`);
}

const IMMUTABLE =
  /\bimmutable\b|cannot change roleRef|may not change (once set|fields other than)|updates to .* are forbidden|may not be changed in an update|can ?not be (changed|modified)|pod updates may not|failed rule: self == oldSelf$/;

/** Only the wording tells an immutable field from an invalid one. The user's own value is quoted in it, and must not count. */
export const saysImmutable = ({ message }: { message?: string }): boolean =>
  IMMUTABLE.test((message ?? '').replaceAll(/"(?:[^"\\]|\\.)*"/g, '""'));

const LONGEST_VALUE = 120;
const MAX_CHANGED_LINES = 6;

/** The server prints a whole struct as the invalid value, or appends a diff of two with their context. */
function withoutDump(message: string): string {
  const [first = '', ...dump] = message.split('\n');
  const changed = dump
    .filter((line) => /^[-+][^-+]/.test(line))
    .map((line) => line.replaceAll(/\s+/g, ' ').slice(0, LONGEST_VALUE));
  const short = first.replace(/^Invalid value: ([\w.&*[\]]*[{[].*[}\]]|"(?:[^"\\]|\\.)*"): /, (whole, value: string) =>
    value.length > LONGEST_VALUE ? '' : whole,
  );
  return [short, ...(changed.length ? changed.slice(0, MAX_CHANGED_LINES) : dump)].join('\n    ');
}

/** The server begins a warning about one field with its path. */
export function problemInWarning(warning: string): Problem {
  const [, path = '', message = warning] = /^([a-z][^\s:]*): (.*)/s.exec(warning) ?? [];
  return { path, message };
}

export const namesUnknownField = ({ message = '' }: Status): boolean =>
  /typed patch object.*field not declared in schema|strict decoding error: .*unknown field/s.test(message);

export const namesWrongType = (status: Status): boolean =>
  /typed patch object.*expected /s.test(status.message ?? '') && !namesUnknownField(status);

function unknownFieldProblems(kind: Kind, { message = '' }: Status, sent: unknown): Problem[] {
  const matches = message.matchAll(/\.(\S+): field not declared in schema|unknown field "([^"]+)"/g);
  const named = Array.from(matches, ([, applied, decoded]) => applied ?? decoded ?? '');
  const local = isObject(sent) ? unknownFields(kind, sent) : [];
  const isNamed = (key: unknown, path: string) => path === key || path.endsWith(`.${String(key)}`);
  // Apply names one field at a time, so near misses are added. Other fields may be ones that a newer server knows.
  const refused = local.filter(({ path, meant }) => meant || named.some((name) => isNamed(path.at(-1), name)));
  const tooNew = named.filter((name) => !local.some(({ path }) => isNamed(path.at(-1), name)));
  return [
    ...refused.map((problem) => toProblem(kind, problem)),
    ...tooNew.map((path) => ({ path, message: 'unknown field on this cluster' })),
  ];
}

/** The error for a refused request. `sent` is its body. */
export function errorFor(
  kind: Kind,
  target: Target,
  status: FailureStatus,
  sent: unknown,
  word: (remedy: Remedy) => string,
): ApiError {
  if (namesUnknownField(status)) return new UnknownFieldError(target, status, unknownFieldProblems(kind, status, sent));
  if (status.code === 415 && status.message) {
    const remedy: Remedy = { action: 'set', option: 'patchType' };
    return new ApiError(target, status, `${status.message}; ${word(remedy)}`, { remedy });
  }
  if (status.code !== 422 && status.code !== 400 && !isMalformedApply(status.message ?? ''))
    return plainError(target, status);

  const causes = status.details?.causes ?? [];
  const problems = causes.map(({ field = '', message = '' }) => ({
    path: field === '<nil>' || field === '[]' ? '' : field,
    message: withoutDump(message),
  }));
  if (status.code !== 422 || !causes.length || !causes.every(saysImmutable))
    return new InvalidError(target, status, problems);
  const remedy = turnOn('recreate');
  const advice = `\nThis cannot change while the object exists. Keep the old value, or use a new name. To delete it and create it again, ${word(remedy)}.`;
  return new ImmutableFieldError(target, status, problems, advice, { remedy });
}
