import type { Kind } from '@perkind/core';
import { formatApiVersion } from '@perkind/core/spec';
import { isDeprecated, ownStageOf, successorOf } from '../stability.ts';
import { toJsDoc } from './source.ts';

const STAGES: Record<string, string> = {
  alpha: 'An alpha API: a cluster serves it only if it is switched on, and it may change or go in any release.',
  beta: 'A beta API: a cluster may have it switched off.',
};

/** What users should know before they rely on this version. */
export function stabilityNotes(kind: Kind): string[] {
  const [stage, successor] = [ownStageOf(kind), successorOf(kind)];
  return [
    ...(stage ? [STAGES[stage] ?? ''] : []),
    ...(successor ? [`Use ${formatApiVersion({ ...kind, version: successor })} instead.`] : []),
  ];
}

/** The comment on a kind's type and descriptor. */
export function kindDocs(kind: Kind, description: string | undefined): string[] {
  const tags = [ownStageOf(kind), isDeprecated(kind) && 'deprecated'].flatMap((tag) => tag || []);
  return toJsDoc([description, stabilityNotes(kind).join(' ')].filter(Boolean).join('\n\n'), tags);
}
