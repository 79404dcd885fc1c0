// The objects of each revision: one gzip stream, cut into as many Secrets as it needs.
import { ConfigError, ConflictError } from '../../util/errors.ts';
import { asList, dig } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { parentName, type AppContext } from './applyset.ts';
import type { StoredRevision } from './record.ts';
import { deleteSecret, pack, readSecret, REVISION_TYPE, unpack, writeSecret } from './secrets.ts';

const FORMAT = 1;
/** A Secret holds 1 MiB. */
const PART_BYTES = 900 * 2 ** 10;

const partNames = ({ name }: AppContext, { revision, parts }: StoredRevision) =>
  Array.from({ length: parts }, (_, index) => `${parentName(name)}.v${revision}.${index + 1}`);

export function packRevision(objects: WireObject[]): Buffer[] {
  const bytes = pack({ format: FORMAT, objects });
  return Array.from({ length: Math.ceil(bytes.length / PART_BYTES) }, (_, index) =>
    bytes.subarray(index * PART_BYTES, (index + 1) * PART_BYTES),
  );
}

export async function writeRevision(app: AppContext, revision: StoredRevision, parts: Buffer[], signal: AbortSignal) {
  for (const [index, name] of partNames(app, revision).entries()) {
    const secret = { type: REVISION_TYPE, data: { part: parts[index]?.toString('base64') ?? '' } };
    const metadata = { name, labels: { 'perkind.dev/app': app.name } };
    await writeSecret(app, { ...secret, metadata }, signal).catch(async (error: unknown) => {
      // An earlier try at this revision wrote it.
      const old = error instanceof ConflictError && (await readSecret(app, name, REVISION_TYPE, signal));
      if (!old) throw error;
      await writeSecret(app, { ...secret, metadata: old.metadata }, signal);
    });
  }
}

export async function readRevision(app: AppContext, revision: StoredRevision, signal: AbortSignal | undefined) {
  const unusable = (why: string) =>
    new ConfigError(`Revision ${revision.revision} of ${app.name} cannot be read: ${why}`);
  const reading = partNames(app, revision).map(async (name) => {
    const secret = await readSecret(app, name, REVISION_TYPE, signal);
    if (!secret) throw unusable(`its Secret ${app.namespace}/${name} is missing`);
    return Buffer.from(secret.data?.part ?? '', 'base64');
  });
  const bytes = Buffer.concat(await Promise.all(reading));
  let content: unknown;
  try {
    content = unpack(bytes);
  } catch {
    // The parser's own message would quote the objects.
    throw unusable('its Secrets are damaged');
  }
  if (dig(content, 'format') !== FORMAT) throw unusable('it is from a newer perkind; upgrade to use it');
  return asList(dig(content, 'objects')) as WireObject[];
}

export async function deleteRevisions(app: AppContext, revisions: StoredRevision[], signal: AbortSignal) {
  for (const name of revisions.flatMap((revision) => partNames(app, revision))) {
    const secret = await readSecret(app, name, REVISION_TYPE, signal);
    if (secret) await deleteSecret(app, secret, signal);
  }
}
