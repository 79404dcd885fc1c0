import { ApiError } from '../util/errors.ts';
import type { Address, Call, Resource } from './resource.ts';
import { write, type Write, type Written } from './write.ts';

export type PatchType = 'strategic' | 'merge' | 'json';

/** Custom resources have no strategic merge. */
export const defaultPatchTypes = ({ kind }: Resource): PatchType[] =>
  kind.custom ? ['merge'] : ['strategic', 'merge'];

/** Sends a patch as the first of these types that the server takes. Only 415 moves on: any other refusal is real. */
export async function patchAs(
  types: PatchType[],
  resource: Resource,
  address: Address,
  patch: Omit<Write, 'how'>,
  call: Call,
): Promise<Written> {
  const [how = 'merge', ...rest] = types;
  try {
    return await write(resource, address, { ...patch, how }, call);
  } catch (error) {
    if (error instanceof ApiError && error.code === 415 && rest.length)
      return patchAs(rest, resource, address, patch, call);
    throw error;
  }
}
