import { withoutSchema } from '../api/discovery.ts';
import { Resource } from '../api/resource.ts';
import type { Session } from '../api/session.ts';
import { splitApiVersion, type KindInfo } from '../schema/kind.ts';
import type { Member } from '../sets/member.ts';
import { readLive } from '../sets/read-live.ts';
import { isResolved, Scheduler } from '../sets/schedule.ts';
import { checkOptions } from '../util/check-options.ts';
import { ConfigError, ConnectionError } from '../util/errors.ts';
import { SharedLookups } from '../util/shared-lookups.ts';
import type { Target } from '../util/text.ts';
import type { FindAllOptions, Found } from './plan-types.ts';

/** Undefined if the cluster surely has the kind no more. */
async function findAtAnyVersion({ discovery }: Session, { apiVersion = '', kind }: Target, signal?: AbortSignal) {
  const { group } = splitApiVersion(apiVersion);
  // The kinds of `extensions` moved to other groups, with their objects.
  const isMeant = (info: KindInfo) => info.kind === kind && (info.group === group || group === 'extensions');
  const same = (await discovery.kindsAt(apiVersion, signal, isMeant)).find(isMeant);
  if (same) return same;
  const { served, unreadable } = await discovery.allKinds(signal, isMeant);
  const down = unreadable.find((version) => splitApiVersion(version).group === group);
  const other = served.find(isMeant);
  if (!other && down) throw new ConnectionError(`the API of ${down} does not answer`, { mayHaveWritten: false });
  return other;
}

export async function findAll(session: Session, given: Iterable<Target>, options: FindAllOptions): Promise<Found[]> {
  checkOptions('findAll', options, { labelSelector: 'text', concurrency: true, signal: true });
  const { labelSelector, concurrency, signal } = options;
  const targets = [...given];
  if (!targets.every((target) => target?.apiVersion && target.kind && target.name))
    throw new ConfigError('findAll takes targets that each have an apiVersion, a kind and a name');
  // What was served a while ago proves nothing.
  if (targets.length) session.discovery.forget();
  const resources = new SharedLookups<Resource | undefined>();
  const members = targets.map((target): Member => ({ source: target, input: target, target, warnings: [] }));
  const resolving = members.map(async (member) => {
    const find = async () => {
      const info = await findAtAnyVersion(session, member.target, signal);
      return info && new Resource(session, withoutSchema(info), signal);
    };
    try {
      const resource = await resources.get(`${member.target.apiVersion} ${member.target.kind}`, find);
      member.resource = resource;
      if (resource) member.target = resource.target(resource.address(member.target, { warn() {} }));
    } catch (error) {
      member.error = error as Error;
    }
  });
  await Promise.all(resolving);
  const scheduler = new Scheduler(members, { signal, concurrency, continueOnError: true });
  await readLive(members.filter(isResolved), scheduler, {
    selector: labelSelector ?? '',
    has: () => labelSelector !== undefined,
  });
  const notServed = () => new ConnectionError('its kind is not served just now', { mayHaveWritten: false });
  return members.map(({ resource, known, error }) => {
    if (error || !resource) return error;
    if (!known) return signal?.aborted ? (signal.reason as Error) : notServed();
    return known.live && { kind: resource.kind, live: known.live };
  });
}
