import type { Admission } from './types.ts';

export type Phase = 'mutate' | 'validate';

/** An admission as it is served: a user's, or one of ours. */
export interface ServedAdmission extends Admission {
  /** It guards what conversion keeps, and gets only the requests that are made in its own version. */
  isConversionGuard?: true;
}

/** One handler of an admission: an entry in a configuration, and a path of the server. */
export interface Webhook extends ServedAdmission {
  phase: Phase;
  /** `deployments.apps`, and for a second one of that kind `deployments-2.apps`. */
  id: string;
  path: string;
}

/** Guards, and webhooks of other kinds, have no part in a path, so that old and new replicas agree during an upgrade. */
export function listWebhooks(admissions: readonly ServedAdmission[], phase: Phase): Webhook[] {
  const counts = new Map<string, number>();
  return admissions
    .filter(({ options }) => options[phase])
    .map((admission) => {
      const { kind, isConversionGuard } = admission;
      const name = isConversionGuard ? `${kind.version}.conversion.${kind.plural}` : kind.plural;
      const group = kind.group || 'core';
      const count = (counts.get(`${name}.${group}`) ?? 0) + 1;
      counts.set(`${name}.${group}`, count);
      const id = `${name}${count > 1 ? `-${count}` : ''}.${group}`;
      return { ...admission, phase, id, path: `/${phase}/${id}` };
    });
}
