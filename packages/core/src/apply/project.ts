import { withoutSchema } from '../api/discovery.ts';
import { Resource } from '../api/resource.ts';
import { ConflictError, type ForbiddenError } from '../util/errors.ts';
import type { WireObject } from '../util/object.ts';
import { formatGroupKind, type Kind } from '../schema/kind.ts';
import { describeTarget } from '../util/text.ts';
import type { Attempt } from './attempt.ts';

export const isProject = (kind: Kind): boolean => formatGroupKind(kind) === 'Project.project.openshift.io';

/** On OpenShift most users may not create a Project, but may ask for one. */
export async function requestProject(attempt: Attempt, refusal: ForbiddenError): Promise<WireObject> {
  const { resource, address, desired, options, call } = attempt;
  const {
    'openshift.io/display-name': displayName,
    'openshift.io/description': description,
    ...others
  } = desired.metadata.annotations ?? {};
  const label = describeTarget(resource.target(address));
  if (Object.keys({ ...others, ...(desired.metadata.labels as object) }).length)
    call.warn(`${label}: a ProjectRequest carries no labels, and of annotations only the display name and description`);
  // A request runs a template, and cannot be trusted to honour a dry run.
  if (options.check) {
    call.warn(`${label} would be asked for through a ProjectRequest, which cannot be tried in check mode`);
    return desired;
  }
  const kind = withoutSchema({ ...resource.kind, kind: 'ProjectRequest', plural: 'projectrequests' });
  const body = {
    apiVersion: desired.apiVersion,
    kind: kind.kind,
    metadata: { name: address.name },
    displayName,
    description,
  };
  try {
    await new Resource(resource.session, kind).request(address, { method: 'POST', toCollection: true, body }, call);
  } catch (error) {
    // It exists, and is someone else's.
    throw error instanceof ConflictError ? refusal : error;
  }
  // The requester's rights to it may take a moment to arrive.
  return resource.get(address, call).catch(() => desired);
}
