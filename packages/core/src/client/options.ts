import type { Selection } from '../api/types.ts';
import type { EnsureOptions, RemoveOptions } from '../apply/types.ts';
import { waitDeadline } from '../readiness/deadline.ts';
import { FLAG, type OptionTable } from '../util/check-options.ts';
import { ConfigError } from '../util/errors.ts';
import { asText, isList } from '../util/json.ts';
import type { SetOptions } from './cluster-types.ts';

export const READ_OPTIONS = { signal: true } as const;
export const WRITE_OPTIONS = { ...READ_OPTIONS, check: FLAG } as const;

export const FIELD_MANAGER_OPTIONS = { ...WRITE_OPTIONS, fieldManager: 'text' } as const;

export const PATCH_OPTIONS = { ...FIELD_MANAGER_OPTIONS, type: ['strategic', 'merge', 'json'] } as const;

export const SELECTION_OPTIONS: OptionTable<Selection> = {
  ...READ_OPTIONS,
  namespace: true,
  allNamespaces: FLAG,
  labelSelector: true,
  fieldSelector: true,
};

const WAIT_LIMITS = { timeout: true, pollInterval: true } as const;

export const WAIT_OPTIONS = {
  ...WAIT_LIMITS,
  condition: { options: { type: 'text', status: 'text', reason: true }, or: 'text' },
  predicate: true,
  logs: FLAG,
} as const;

export const ENSURE_OPTIONS: OptionTable<EnsureOptions<never>> = {
  ...FIELD_MANAGER_OPTIONS,
  strategy: ['apply', 'client-apply', 'patch', 'replace'],
  patchType: ['strategic', 'merge'],
  conflicts: ['force', 'fail'],
  adopt: true,
  validate: { options: { strict: FLAG, onProblem: ['fail', 'warn'] }, or: FLAG },
  wait: { options: WAIT_OPTIONS, or: FLAG },
  recreate: FLAG,
  allowDataLoss: FLAG,
  appendHash: FLAG,
  ifUnchanged: FLAG,
};

/** What a table of names cannot check. */
export function checkEnsureOptions({
  strategy = 'apply',
  conflicts,
  adopt = [],
  patchType,
  wait,
}: EnsureOptions<never>): void {
  if (conflicts === 'fail' && strategy !== 'apply')
    throw new ConfigError("conflicts: 'fail' needs the strategy 'apply': only there does the server track owners");
  if (!isList(adopt) || !adopt.every((manager) => asText(manager)))
    throw new ConfigError("adopt takes a list of field managers' names, such as ['helm']");
  if (adopt.length && strategy !== 'apply') throw new ConfigError("adopt needs the strategy 'apply'");
  if (patchType && strategy !== 'patch') throw new ConfigError("patchType needs the strategy 'patch'");
  waitDeadline(wait);
}

export const DELETE_OPTIONS = {
  ...WRITE_OPTIONS,
  wait: { options: WAIT_LIMITS, or: FLAG },
  gracePeriodSeconds: true,
  propagationPolicy: ['Background', 'Foreground', 'Orphan'],
} as const;

export const REMOVE_OPTIONS: OptionTable<RemoveOptions> = {
  ...DELETE_OPTIONS,
  preconditions: { options: { uid: 'text', resourceVersion: 'text' } },
  ifUnchanged: FLAG,
  appendHash: FLAG,
};

export const SET_OPTIONS: OptionTable<SetOptions> = {
  concurrency: true,
  continueOnError: FLAG,
  casing: ['wire', 'snake'],
  onProgress: true,
  onWait: true,
};
