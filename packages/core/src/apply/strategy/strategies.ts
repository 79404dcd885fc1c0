import type { WireObject } from '../../util/object.ts';
import type { Attempt, ApplyOptions, Strategy } from '../attempt.ts';
import type { Evidence } from '../ownership/needless-apply.ts';
import { clientApply, firstClientApply, patch, predictPatch, replace } from './client-strategies.ts';
import { canSkipApply, serverApply, withoutAbsentFields } from './server-apply.ts';

interface StrategySteps {
  /** Whether `write` is proved to change nothing. Only an apply leaves the record of fields that such a proof needs. */
  canSkip?(attempt: Attempt, live: WireObject, evidence: Evidence): Promise<boolean>;
  write: Strategy;
  /** The object that `write` sends when there is none yet. */
  toCreate(attempt: Attempt): Promise<WireObject>;
}

const STRATEGIES: Record<NonNullable<ApplyOptions['strategy']>, StrategySteps> = {
  apply: {
    canSkip: canSkipApply,
    write: serverApply,
    toCreate: async (attempt) => (await withoutAbsentFields(attempt)).body,
  },
  'client-apply': { write: clientApply, toCreate: firstClientApply },
  patch: { write: patch, toCreate: async (attempt) => (await predictPatch(attempt, {})).merged },
  replace: { write: replace, toCreate: ({ desired }) => Promise.resolve(desired) },
};

export const strategyFor = ({ strategy = 'apply' }: ApplyOptions): StrategySteps => STRATEGIES[strategy];
