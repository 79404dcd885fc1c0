import type { Member } from '../../sets/member.ts';
import { selectMembers } from '../../sets/remove-all.ts';
import { readTarget } from '../../manifest/objects.ts';
import { isResolved } from '../../sets/schedule.ts';
import type { Options } from './parameters.ts';

/** As in kubernetes.core, `delete_all` has no effect on a task that names or defines objects. */
export function deletesAll(options: Options, members: Member[], warn: (text: string) => void) {
  if (!options.flag('delete_all')) return false;
  if (options.has('resource_definition') || options.has('src') || members.some(({ input }) => readTarget(input).name)) {
    warn('delete_all has no effect with a name, a definition or a src');
    return false;
  }
  return true;
}

/** What each member's kind, namespace and name, if it has one, select together with the labels. */
export async function selectedBy(members: Member[], selectors: string[], all: boolean): Promise<Member[]> {
  const selected: Member[][] = [];
  for (const member of members) {
    const { name, namespace } = readTarget(member.input);
    const fieldSelector = name && { 'metadata.name': name };
    const selection = { namespace, labelSelector: selectors.join(','), fieldSelector, all };
    selected.push(
      isResolved(member)
        ? await selectMembers(member.resource, selection).catch((error: Error) => [{ ...member, error }])
        : [member],
    );
  }
  return selected.flat();
}
