import type { WireObject } from '../../util/object.ts';
import type { Attempt, ApplyOptions, Strategy } from '../attempt.ts';
import { clientApply, firstClientApply, patch, predictPatch, replace } from './client-strategies.ts';
import { serverApply, withoutAbsentFields } from './server-apply.ts';

interface Ways {
  write: Strategy;
  /** The object that `write` sends when there is none yet. */
  toCreate(attempt: Attempt): Promise<WireObject>;
}

const STRATEGIES: Record<NonNullable<ApplyOptions['strategy']>, Ways> = {
  apply: { write: serverApply, toCreate: async (attempt) => (await withoutAbsentFields(attempt)).body },
  'client-apply': { write: clientApply, toCreate: firstClientApply },
  patch: { write: patch, toCreate: async (attempt) => (await predictPatch(attempt, {})).merged },
  replace: { write: replace, toCreate: ({ desired }) => Promise.resolve(desired) },
};

export const strategyFor = ({ strategy = 'apply' }: ApplyOptions): Ways => STRATEGIES[strategy];
