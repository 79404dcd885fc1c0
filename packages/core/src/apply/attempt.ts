import type { Address, Call, Resource } from '../api/resource.ts';
import { write, type Write, type Written } from '../api/write.ts';
import { withMetadata, type WireObject } from '../util/object.ts';
import type { SharedLookups } from '../util/shared-lookups.ts';
import { loadLocalWrites } from './predict.ts';
import type { EnsureOptions, PredictOptions, WriteGuards } from './types.ts';

/** The options of `ensure` and `ensureAll`, whatever the object's type. */
export interface ApplyOptions extends EnsureOptions<never>, WriteGuards, PredictOptions {
  onlyIfExists?: boolean;
  keepPods?: boolean;
  logs?: boolean | undefined;
  /** Whether an object that `recreate` covers is to be recreated, though its change could be made in place. */
  recreateIf?: ((live: WireObject) => boolean) | undefined;
  /** What the local predictions of one set have read of namespaces. */
  namespaces?: SharedLookups<unknown> | undefined;
}

/** One try at creating or updating an object. */
export interface Attempt {
  resource: Resource;
  address: Address;
  desired: WireObject;
  /** What is in `desired` only to keep the stored number of replicas, and is not to be recorded as ours. */
  undeclared?: 'spec' | 'spec.replicas' | undefined;
  options: ApplyOptions;
  call: Call;
  /**
   * What must be unchanged for a write to go through. `content` lets another write the status meanwhile.
   * @default 'version'
   */
  guard?: 'version' | 'content';
}

/**
 * Every write is on condition that `live` is still what is stored. So the two states that are compared differ by
 * our write alone, and sending it twice does no harm.
 */
export type Strategy = (attempt: Attempt, live: WireObject | undefined) => Promise<Written>;

/** The field managers that count as us: our own, and those that we adopt. */
export const ourManagers = ({ resource, options }: Pick<Attempt, 'resource' | 'options'>): string[] => [
  resource.session.fieldManager,
  ...(options.adopt ?? []),
];

export const onlyIfStill = (live: WireObject, body: WireObject): WireObject =>
  withMetadata(body, { resourceVersion: live.metadata.resourceVersion });

/** Sent twice, a write fails its own precondition. Under `ifUnchanged` that would pass for another's change. */
export const mayRepeat = ({ name }: Address, { ifUnchanged }: ApplyOptions): boolean =>
  name !== undefined && !ifUnchanged;

export const send = ({ resource, address, options, call }: Attempt, request: Write): Promise<Written> =>
  write(resource, address, { check: options.check, repeatable: mayRepeat(address, options), ...request }, call);

/** The same attempt as a trial, which writes nothing and warns of nothing. */
export const dryRun = (attempt: Attempt): Attempt => ({
  ...attempt,
  options: { ...attempt.options, check: true },
  call: { ...attempt.call, warn() {} },
});

/** Whether nothing may be sent but reads. Then `create` and `writeMerged` predict, and every strategy ends in these. */
export const isLocal = ({ options }: Attempt): boolean => options.predict === 'local';

export const create = async (attempt: Attempt, body = attempt.desired): Promise<Written> =>
  isLocal(attempt) ? (await loadLocalWrites()).predictCreate(attempt, body) : send(attempt, { how: 'create', body });
