import type { Admission } from './types.ts';

export type Phase = 'mutate' | 'validate';

/** One handler of an admission: an entry in a configuration, and a path of the server. */
export interface Webhook extends Admission {
  phase: Phase;
  /** `deployments.apps`, and for a second one of that kind `deployments-2.apps`. */
  id: string;
  path: string;
}

/** Webhooks of other kinds have no part in a path, so that old and new replicas agree during an upgrade. */
export function listWebhooks(admissions: readonly Admission[], phase: Phase): Webhook[] {
  const counts = new Map<string, number>();
  return admissions
    .filter(({ options }) => options[phase])
    .map(({ kind, options }) => {
      const group = kind.group || 'core';
      const count = (counts.get(`${kind.plural}.${group}`) ?? 0) + 1;
      counts.set(`${kind.plural}.${group}`, count);
      const id = `${kind.plural}${count > 1 ? `-${count}` : ''}.${group}`;
      return { kind, options, phase, id, path: `/${phase}/${id}` };
    });
}
