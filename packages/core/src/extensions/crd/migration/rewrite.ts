import type { Api, KubernetesObject, Ref, WireMetadata, WriteOptions } from '../../../index.ts';
import { NotFoundError } from '../../../util/errors.ts';
import { atVersion } from '../../../util/field-sets.ts';
import { retryOnConflict } from '../../../util/retry.ts';

export interface Rewriting {
  /** Of the storage version. */
  api: Api<KubernetesObject>;
  apiVersion: string;
  /** Whether an entry of managedFields at this apiVersion can stay. */
  willStay(apiVersion: string | undefined): boolean;
  options: WriteOptions;
}

/**
 * The server encodes the object anew for an empty patch, which can undo nobody's write. Server-side apply fails for good
 * once an entry of managedFields names a version that is gone, so those move to the storage version.
 */
function patchFor({ managedFields = [], resourceVersion }: WireMetadata, rewriting: Rewriting): KubernetesObject {
  const { apiVersion } = rewriting;
  const staying = managedFields.filter((entry) => rewriting.willStay(entry.apiVersion));
  if (staying.length === managedFields.length) return {};
  const others = staying.filter((entry) => entry.apiVersion !== apiVersion);
  const moved = atVersion(
    managedFields.filter((entry) => !others.includes(entry)),
    apiVersion,
  );
  return { metadata: { resourceVersion, managedFields: [...moved, ...others] } };
}

/** Has the server store one object again. Gives its resourceVersion, or undefined if it has been deleted. */
export async function rewrite(listed: WireMetadata, rewriting: Rewriting): Promise<string | undefined> {
  const { api, options } = rewriting;
  const { check, ...call } = options;
  const ref = { name: listed.name, ...(listed.namespace && { namespace: listed.namespace }) } as Ref;
  let metadata = listed;
  const write = () => api.patch(ref, patchFor(metadata, rewriting), { ...options, type: 'merge' });
  async function readAgain() {
    metadata = (await api.get(ref, { ...call, metadataOnly: true })).metadata;
  }
  try {
    const written = await retryOnConflict(write, { tries: 10, beforeRetry: readAgain });
    return String(written.metadata.resourceVersion);
  } catch (error) {
    // A webhook may answer with any code, so only a read shows that the object is gone.
    if (error instanceof NotFoundError && !(await api.find(ref, { ...call, metadataOnly: true }))) return undefined;
    throw error;
  }
}
