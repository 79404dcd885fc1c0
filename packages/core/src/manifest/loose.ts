import { ManifestError } from '../util/errors.ts';
import { asList, isObject, type JsonObject } from '../util/json.ts';
import { Budget, COST } from './budget.ts';
import { parseDocuments, type Document } from './documents.ts';
import { extractObjects } from './objects.ts';
import { readSource, readStream } from './read.ts';

// Objects in a looser form than a manifest's: a document may be a bare list, and an object need not name its kind.

function objectsIn(documents: Document[], file: string, budget: Budget): JsonObject[] {
  budget.spend(documents.reduce((count, { value }) => count + asList(value).length, 0) * COST.object);
  const each = documents.flatMap((document) => [document.value].flat().map((value) => ({ ...document, value })));
  const stray = each.find(({ value }) => !isObject(value) && value !== null);
  if (stray) throw new ManifestError(file, stray.lineAt([]), 'expected an object, found text');
  return extractObjects(each, file, { lenient: true, budget });
}

/** From a file or a folder. */
export async function readLooseObjects(path: string): Promise<JsonObject[]> {
  const budget = new Budget();
  const files: JsonObject[][] = [];
  for await (const { file, documents } of readSource(path, false, budget))
    files.push(objectsIn(documents, file, budget));
  return files.flat();
}

/** From the bytes of a file that is not on this machine. */
export async function readLooseStream(
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  name: string,
): Promise<JsonObject[]> {
  const budget = new Budget();
  return objectsIn(await readStream(bytes, name, budget), name, budget);
}

/** From objects and YAML texts. `name` stands for the file in errors. */
export function parseLooseObjects(values: unknown[], name: string): JsonObject[] {
  const budget = new Budget();
  const documents = values.flatMap((value) =>
    typeof value === 'string' ? parseDocuments(value, name, budget) : [{ value, lineAt: () => undefined }],
  );
  return objectsIn(documents, name, budget);
}
