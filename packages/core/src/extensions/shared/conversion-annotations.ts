// Format 1 of the annotations in which an object carries what it would lose on its way back to version V:
//   V.conversion.perkind.dev/1        the summary
//   V.conversion.perkind.dev/1-HASH   one difference, named by its path
// There is one for each field because server-side apply removes a field by converting the object with and without it to
// each manager's version, and keeping the annotations whose names are in both.
import { sha256 } from '../../util/digest.ts';
import { asList, asObject, isObject, parseJson, sortKeys, stringifyJson, type JsonObject } from '../../util/json.ts';

/** An item by its list keys, or else by all its content. Of equal items, `copy` says which one of how many. */
export type ItemId = { key: JsonObject } | { digest: string; copy?: [number, number] };

export type Path = (string | ItemId)[];

/** One place where what came back is not the original. */
export interface Difference {
  path: Path;
  /** The digest of what came back, if anything did. Whatever else is there later is somebody's change. */
  was?: string;
  /** The original, if there was one. An object or a list may be empty here, and have its content in other differences. */
  value?: unknown;
  /** Where an item that did not come back was in its list. */
  index?: number;
  /** Of a list that came back in another order, the indexes of its items in the original one. `was` is of their ids. */
  order?: number[];
}

export type Annotations = Record<string, string>;

export interface Kept {
  differences: Difference[];
  /** The digest of the spec and status that they were written beside. A stored object has none. */
  digest: string | undefined;
  /** Whether the summary counts another number of them. */
  isIncomplete: boolean;
}

/** The server's limit for all of an object's annotations. */
export const MAX_ANNOTATION_BYTES = 256 * 1024;
/** Past this, differences are packed into the summary, so that others' annotations have room to grow. */
const MAX_UNPACKED_BYTES = MAX_ANNOTATION_BYTES / 2;
/** More than etcd takes for an object, and so more than we ever pack. */
const MAX_INFLATED_BYTES = 16 * 1024 * 1024;
const MAX_PATH_LENGTH = 200;

const zlib = () => process.getBuiltinModule('node:zlib');
const toText = (value: unknown) => stringifyJson(sortKeys(value));
const summaryName = (version: string) => `${version}.conversion.perkind.dev/1`;

/** Of any version and format. */
export const isConversionAnnotation = (name: string): boolean => /^[^./]+\.conversion\.perkind\.dev\//.test(name);

const isAbout = (name: string, version: string) =>
  name === summaryName(version) || name.startsWith(`${summaryName(version)}-`);

export const withoutKept = (annotations: Annotations, version: string): Annotations =>
  Object.fromEntries(Object.entries(annotations).filter(([name]) => !isAbout(name, version)));

export const annotationBytes = (annotations: Annotations): number =>
  Object.entries(annotations).reduce((sum, [name, text]) => sum + Buffer.byteLength(`${name}${text}`), 0);

/** `others`, and the annotations that keep the differences. */
export function writeKept(
  others: Annotations,
  version: string,
  differences: Difference[],
  digest: string | undefined,
): Annotations {
  const summary = { count: differences.length, digest };
  const annotations = { ...others, [summaryName(version)]: toText(summary) };
  for (const difference of differences) {
    const hash = Buffer.from(sha256(toText(difference.path)), 'base64url').toString('hex', 0, 8);
    annotations[`${summaryName(version)}-${hash}`] = toText(difference);
  }
  if (annotationBytes(annotations) <= MAX_UNPACKED_BYTES) return annotations;
  const packed = zlib().gzipSync(toText(differences)).toString('base64');
  return { ...others, [summaryName(version)]: toText({ ...summary, packed }) };
}

function unlessDamaged(read: () => string): unknown {
  try {
    return parseJson(read());
  } catch {
    return undefined;
  }
}

const unpack = (packed: string) =>
  unlessDamaged(() =>
    zlib().gunzipSync(Buffer.from(packed, 'base64'), { maxOutputLength: MAX_INFLATED_BYTES }).toString(),
  );

function isDifference(value: unknown): value is Difference {
  const { path, was = '', index = 0, order = [] } = asObject(value);
  const steps = asList(path);
  return (
    (steps[0] === 'spec' || steps[0] === 'status') &&
    steps.length <= MAX_PATH_LENGTH &&
    steps.every((step) => typeof step === 'string' || isObject(step)) &&
    typeof was === 'string' &&
    Number.isInteger(index) &&
    Array.isArray(order) &&
    order.every(Number.isInteger)
  );
}

/** What is damaged is left out: to fail would let one object's annotation break every list of the kind. */
export function readKept(annotations: Annotations, version: string): Kept {
  const read = (name: string) => unlessDamaged(() => annotations[name] ?? '');
  const { count, digest, packed } = asObject(read(summaryName(version)));
  const names = Object.keys(annotations).filter((name) => isAbout(name, version));
  const found = typeof packed === 'string' ? asList(unpack(packed)) : names.sort().map(read);
  const differences = found.filter(isDifference);
  return {
    differences,
    digest: typeof digest === 'string' ? digest : undefined,
    isIncomplete: count !== undefined && count !== differences.length,
  };
}
