import type { Written } from '../api/write.ts';
import { refusesVersionOnCreate } from '../connection/transport.ts';
import { ApiError, ConflictError, NotFoundError } from '../errors.ts';
import { withMetadata, type WireObject } from '../object.ts';
import { describeTarget } from '../wording.ts';
import { create, onlyIfStill, send, type Attempt, type Strategy } from './attempt.ts';
import { clientApply } from './client-strategies.ts';
import { wasClientApplied, withClientApplyAdopted } from './managed-fields.ts';
import { provesApplied } from './skip-apply.ts';

/** An apply ignores the resourceVersion when it creates, and no stored object has this one. So it means "only if absent". */
const ONLY_IF_ABSENT = '1';

export function fieldConflictsOf(error: unknown): { field: string; manager: string }[] {
  const causes = error instanceof ConflictError ? (error.status.details?.causes ?? []) : [];
  return causes
    .filter(({ reason }) => reason === 'FieldManagerConflict')
    .map(({ field = '', message = '' }) => ({
      field: field.replace(/^\./, ''),
      manager: /"(.*?)"/.exec(message)?.[1] ?? message,
    }));
}

/** Applies without force first, to learn whose fields would be taken. */
async function applyTakingFields(attempt: Attempt, body: WireObject, check = attempt.plan.check): Promise<Written> {
  const { resource, address, plan, call } = attempt;
  try {
    return await send(attempt, { how: 'apply', body, check });
  } catch (error) {
    const conflicts = fieldConflictsOf(error);
    if (!conflicts.length) throw error;
    const target = resource.target(address);
    const others = conflicts.filter(({ manager }) => manager !== resource.session.fieldManager);
    const owners = [...Map.groupBy(others, ({ manager }) => manager)].map(
      ([manager, fields]) => `${fields.map(({ field }) => field).join(', ')} from "${manager}"`,
    );
    if (owners.length && plan.conflicts === 'fail') {
      throw new ConflictError(
        target,
        { ...(error as ConflictError).status, code: 409 },
        `would take ${owners.join('; ')}. Leave those fields out, or allow it with \`conflicts: 'force'\``,
      );
    }
    for (const owner of owners) call.warn(`${describeTarget(target)}: took over ${owner}`);
    return send(attempt, { how: 'apply', body, check, force: true });
  }
}

/** Makes the fields of an earlier `kubectl apply` ours, so that those no longer declared are removed. */
async function applyOverClientApply(attempt: Attempt, live: WireObject): Promise<Written> {
  const { resource, desired, plan } = attempt;
  // Only conflicts count here: until its old fields are removed, the merged object may well be invalid.
  await applyTakingFields(attempt, onlyIfStill(live, desired), true).catch((error: unknown) => {
    if (error instanceof ConflictError) throw error;
  });
  // A dry run cannot follow a change of ownership. The three-way merge removes the same fields.
  if (plan.check) return clientApply(attempt, live);
  const managedFields = withClientApplyAdopted(live, resource.session.fieldManager);
  const { object } = await send(attempt, {
    how: 'merge',
    body: { metadata: { resourceVersion: live.metadata.resourceVersion, managedFields } },
  });
  return send(attempt, { how: 'apply', body: onlyIfStill(object, desired), force: true });
}

export const serverApply: Strategy = async (attempt, live) => {
  const { resource, address, desired } = attempt;
  if (live && provesApplied(desired, live, resource.session.fieldManager)) return { object: live, created: false };
  if (live)
    return wasClientApplied(live)
      ? applyOverClientApply(attempt, live)
      : applyTakingFields(attempt, onlyIfStill(live, desired));
  if (address.name === undefined) return create(attempt);
  return applyTakingFields(attempt, withMetadata(desired, { resourceVersion: ONLY_IF_ABSENT })).catch(
    (error: unknown) => {
      // Services on old servers cannot take the precondition. Their 201 still tells that they were created.
      if (error instanceof ApiError && refusesVersionOnCreate(error.message))
        return applyTakingFields(attempt, desired);
      // Some aggregated APIs, such as OpenShift's projects, cannot create by apply.
      if (error instanceof NotFoundError && error.status.details?.kind === resource.kind.plural) return create(attempt);
      throw error;
    },
  );
};
