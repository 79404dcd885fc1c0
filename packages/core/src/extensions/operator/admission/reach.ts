// Which requests a webhook is asked about, so that it can lock out neither its operator nor the cluster.
import type { KindInfo } from '../../../index.ts';
import { ConfigError } from '../../../util/errors.ts';
import type { Admission, AdmissionSelector } from './types.ts';

/** Without their pods, and the nodes' heartbeats, no operator can start. */
const SYSTEM_NAMESPACES = ['kube-system', 'kube-node-lease'];
const NAME_LABEL = 'kubernetes.io/metadata.name';

/** The operator that serves the webhooks. */
export interface Installation {
  /** Where it runs. */
  namespace: string;
  ownKinds: readonly KindInfo[];
  /** Where it works, if not everywhere. */
  namespaces?: readonly string[] | undefined;
}

export interface Reach {
  failurePolicy: 'Fail' | 'Ignore';
  namespaceSelector?: AdmissionSelector;
  /** The namespaces whose ServiceAccounts are let through, where no selector can do that. */
  exemptAccountsOf: readonly string[];
}

/** Whether a `namespaceSelector` has any effect on the kind. A Namespace is judged by its own labels. */
export const hasNamespaceLabels = ({ group, kind, namespaced }: KindInfo): boolean =>
  namespaced || (group === '' && kind === 'Namespace');

export function reachOf({ kind, options }: Admission, { namespace, ownKinds, namespaces }: Installation): Reach {
  const refusal = (problem: string) => new ConfigError(`admission(${kind.kind}): ${problem}`, { id: 'invalid-option' });
  const isOwn = ownKinds.some((own) => own.group === kind.group && own.kind === kind.kind);
  const exempt = isOwn ? [] : [...new Set([namespace, ...SYSTEM_NAMESPACES])];

  if (!hasNamespaceLabels(kind)) {
    if (isOwn) return { failurePolicy: options.failurePolicy ?? 'Fail', exemptAccountsOf: [] };
    if (namespaces) throw refusal('the kind is cluster-scoped, and the operator is limited to some namespaces');
    if (options.failurePolicy === 'Fail' && !kind.custom)
      throw refusal(
        `with failurePolicy "Fail", a webhook on a built-in, cluster-scoped kind could keep the operator or the cluster from starting; use "Ignore"`,
      );
    return { failurePolicy: options.failurePolicy ?? 'Ignore', exemptAccountsOf: exempt };
  }

  if (namespaces?.every((one) => exempt.includes(one)))
    throw refusal(
      `it would never be called: a webhook on a kind that is not the operator's own leaves out ${exempt.join(', ')}, and the operator works nowhere else; run it in a namespace of its own`,
    );
  const matchExpressions = [...(options.namespaceSelector?.matchExpressions ?? [])];
  if (namespaces) matchExpressions.push({ key: NAME_LABEL, operator: 'In', values: [...namespaces] });
  if (exempt.length) matchExpressions.push({ key: NAME_LABEL, operator: 'NotIn', values: exempt });
  return {
    failurePolicy: options.failurePolicy ?? 'Fail',
    namespaceSelector: matchExpressions.length
      ? { ...options.namespaceSelector, matchExpressions }
      : options.namespaceSelector,
    exemptAccountsOf: [],
  };
}
