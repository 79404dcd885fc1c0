import type { Kind } from '../../../index.ts';
import { checkOptions, type OptionTable } from '../../../util/check-options.ts';
import { assertDescriptor } from '../../../util/descriptor.ts';
import { ConfigError } from '../../../util/errors.ts';
import { isList, isObject } from '../../../util/json.ts';
import type { OfKind } from '../../../util/of-kind.ts';
import { hasNamespaceLabels } from './reach.ts';
import type { Admission, AdmissionOperation, AdmissionOptions, AdmissionSelector } from './types.ts';

const OPERATIONS: readonly AdmissionOperation[] = ['CREATE', 'UPDATE', 'DELETE'];
const DEFAULT_TIMEOUT = 5000;
/** The API server waits 30 s at most, and a refusal must reach it before then. */
const MAX_TIMEOUT = 28_000;

const SELECTOR = { options: { matchLabels: true, matchExpressions: true } } as const;
const OPTIONS: OptionTable<AdmissionOptions<unknown>> = {
  mutate: true,
  validate: true,
  operations: true,
  failurePolicy: ['Fail', 'Ignore'],
  timeout: true,
  namespaceSelector: SELECTOR,
  objectSelector: SELECTOR,
};

/** A label whose value is undefined would be left out, and the selector would then take more objects. */
function findSelectorProblem(name: string, selector: AdmissionSelector = {}): string | undefined {
  const { matchLabels = {}, matchExpressions = [] } = selector;
  if (!isObject(matchLabels) || !Object.values(matchLabels).every((value) => typeof value === 'string'))
    return `${name}.matchLabels must map each label to a string`;
  if (!isList(matchExpressions) || !matchExpressions.every(isObject))
    return `${name}.matchExpressions must be a list of { key, operator, values }`;
  return undefined;
}

function findProblem({ kind, options }: Admission): string | undefined {
  const { mutate, validate, operations, timeout, namespaceSelector, objectSelector } = options;
  const handlers = [mutate, validate].filter((handler) => handler !== undefined);
  if (!handlers.length) return 'give mutate, validate or both';
  if (handlers.some((handler) => typeof handler !== 'function')) return 'mutate and validate must be functions';
  if (!isList(operations) || !operations.length || !operations.every((one) => OPERATIONS.includes(one)))
    return `operations must be a list of one or more of ${OPERATIONS.join(', ')}`;
  if (mutate && operations.every((one) => one === 'DELETE')) return 'a DELETE has no object to mutate; use validate';
  if (!validate && operations.some((one) => one === 'DELETE'))
    return 'only validate is called for a DELETE, and there is none';
  if (typeof timeout !== 'number' || !(timeout > 0 && timeout <= MAX_TIMEOUT))
    return `timeout must be a number of milliseconds, up to ${MAX_TIMEOUT}`;
  if (namespaceSelector && !hasNamespaceLabels(kind))
    return 'the kind is cluster-scoped, so a namespaceSelector would select everything; use objectSelector';
  if (kind.group === 'admissionregistration.k8s.io') return 'the API server calls no webhook for this kind';
  return (
    findSelectorProblem('namespaceSelector', namespaceSelector) ?? findSelectorProblem('objectSelector', objectSelector)
  );
}

/**
 * Webhooks that change or judge the objects of a kind before they are stored. Give them to `operator`.
 * @example admission(Deployment, { validate(web, { deny }) { if (web.spec?.paused) deny('spec.paused', 'is not allowed'); } })
 */
export function admission<Shape>(kind: Kind<Shape>, options: AdmissionOptions<OfKind<Shape>>): Admission {
  assertDescriptor(kind);
  const call = `admission(${kind.kind})`;
  checkOptions<AdmissionOptions<OfKind<Shape>>>(call, options, OPTIONS);
  const { operations = ['CREATE', 'UPDATE'], timeout = DEFAULT_TIMEOUT } = options;
  const made: Admission = { kind, options: { ...options, operations, timeout } };
  const problem = findProblem(made);
  if (problem) throw new ConfigError(`${call}: ${problem}`, { id: 'invalid-option' });
  return made;
}
