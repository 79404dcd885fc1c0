import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifests, toSnake } from '@perkind/core';
import { catalogFromDocument, formatApiVersion, formatGroupKind, resolveNode } from '@perkind/core/spec';
import { load } from 'js-yaml';
import { beforeAll, expect, test } from 'vitest';
import { emitPackages } from '../../generator/src/emit/packages.ts';
import { planPackages } from '../../generator/src/plan.ts';
import { DEFAULTED_BY_CODE, KINDS_WITH_GENERATION } from '../../generator/src/strict/server-defaults.ts';
import { useSharedCluster } from '../support/cluster.ts';
import { hasShared, ROOT, shared, useFolders, writeFiles } from '../support/files.ts';
import { linkPackages, typeErrorsIn } from '../support/project.ts';

const t = useSharedCluster();
const project = useFolders()();
const document = JSON.parse(readFileSync(join(ROOT, 'specs/v1.34/openapi.json'), 'utf8'));
const plan = planPackages(catalogFromDocument(document), { strictTypes: true });
const served = plan.packages.flatMap(({ name, versions }) => versions.map((kind) => ({ name, kind })));
const findServed = (object) =>
  served.find(({ kind }) => kind.kind === object.kind && formatApiVersion(kind) === object.apiVersion);

/** The server's answer to a dry run, or its refusal. */
function tryCreate(kind, body) {
  const scope = kind.namespaced ? `/namespaces/${t.namespace}` : '';
  const path = `/${kind.group ? 'apis' : 'api'}/${formatApiVersion(kind)}${scope}/${kind.plural}`;
  return t.cluster
    .request(path, { method: 'POST', query: { dryRun: 'All', fieldValidation: 'Strict' }, body, retries: 0 })
    .then(
      (answer) => ({ answer }),
      (refusal) => ({ refusal }),
    );
}

/** Each object within a value, with its definition and its path. */
function objectsIn(kind, value, node = { ref: kind.schema.root }, path = []) {
  if (typeof value !== 'object' || !value) return [];
  const { properties, items, values } = resolveNode(kind.schema, node);
  const inner = Object.entries(value).flatMap(([key, child]) =>
    objectsIn(kind, child, properties?.[key] ?? items ?? values ?? {}, [...path, key]),
  );
  return node.ref ? [{ definition: node.ref, value, path }, ...inner] : inner;
}

const requiredFieldsIn = (kind, object) =>
  objectsIn(kind, object).flatMap(({ definition, path }) =>
    (plan.strict.required.get(definition) ?? []).map((field) => ({
      id: `${definition}.${field}`,
      path: [...path, field],
    })),
  );

function without(object, path) {
  const copy = JSON.parse(JSON.stringify(object));
  delete path.slice(0, -1).reduce((parent, step) => parent[step], copy)[path.at(-1)];
  return copy;
}

const accepted = [];
beforeAll(async () => {
  const own = load(
    readFileSync(join(import.meta.dirname, 'strict-objects.yaml'), 'utf8').replace('NAMESPACE', t.namespace),
  );
  const named = own.map((object) => ({
    metadata: { name: 'tried' },
    ...object,
  }));
  const corpus = hasShared ? await readManifests(shared('corpus/manifests'), { recursive: true }) : [];
  for (const object of [...named, ...corpus.filter(findServed)]) {
    const { name, kind } = findServed(object);
    delete object.metadata.namespace;
    const { answer, refusal } = await tryCreate(kind, object);
    if (answer) accepted.push({ name, kind, object, answer });
    else if (named.includes(object)) throw refusal;
  }
});

test('the server refuses a valid object once any one required field is dropped', async ({ annotate }) => {
  const places = new Map(
    accepted.flatMap(({ kind, object }) =>
      requiredFieldsIn(kind, object).map(({ path }) => [
        `${kind.kind} ${path.join('.').replaceAll(/\.\d+/g, '[]')}`,
        { kind, object, path },
      ]),
    ),
  );
  const notRefused = [];
  for (const [place, { kind, object, path }] of places)
    if (![400, 422].includes((await tryCreate(kind, without(object, path))).refusal?.code)) notRefused.push(place);
  expect(notRefused).toEqual([]);
  expect([...places.keys()]).toEqual(
    expect.arrayContaining(['Deployment spec', 'Deployment spec.selector', 'Pod spec.containers[].name']),
  );
  await annotate(`${places.size} places in ${accepted.length} objects`);
});

/** Only the way to a field, and the scalars beside that way. Of alternatives, the server looks at the first alone. */
function narrowTo(value, [step, ...rest]) {
  if (!rest.length) return value;
  if (Array.isArray(value)) return [narrowTo(value[step], rest)];
  const scalars = Object.entries(value).filter(([, inner]) => typeof inner !== 'object');
  return { ...Object.fromEntries(scalars), [step]: narrowTo(value[step], rest) };
}

/** Each as its field, its reason and whether it is about an empty value. The rest of a message may quote the object. */
async function complaintsAbout(kind, object) {
  const { refusal } = await tryCreate(kind, object);
  const causes = refusal?.status.details?.causes?.map(
    ({ field, reason, message }) => `${field} ${reason} ${message.includes('value: ""')}`,
  );
  return causes ?? (refusal ? [refusal.message] : []);
}

// Kubernetes' fixtures have every field, with invalid values. So a dropped field shows as one more complaint.
test.runIf(hasShared)('every other required field is one that the server complains of', async ({ annotate }) => {
  const untried = new Set(
    [...plan.strict.required].flatMap(([name, fields]) => fields.map((field) => `${name}.${field}`)),
  );
  await annotate(`${untried.size} required fields`);
  for (const { kind, object } of accepted) for (const { id } of requiredFieldsIn(kind, object)) untried.delete(id);
  const folder = shared('corpus/api-fixtures');
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.json'))) {
    const { status, ...fixture } = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    const kind = findServed(fixture)?.kind;
    if (!kind?.verbs.includes('create')) continue;
    const metadata = { name: 'tried', ownerReferences: fixture.metadata.ownerReferences };
    for (const { id, path } of requiredFieldsIn(kind, fixture)) {
      for (const object of [
        { ...narrowTo(fixture, path), metadata },
        { ...fixture, metadata },
      ]) {
        if (!untried.has(id)) break;
        const [before, after] = await Promise.all(
          [object, without(object, path)].map((body) => complaintsAbout(kind, body)),
        );
        if (after.some((complaint) => !before.includes(complaint))) untried.delete(id);
      }
    }
  }
  expect([...untried]).toEqual([]);
});

test('what the server accepts compiles, and its answer is of the stored type, in both casings', async () => {
  // No type has `null` for a field that is absent, and a dry run has no resourceVersion.
  const literal = (value) => JSON.stringify(value, (_, inner) => inner ?? undefined);
  const lines = accepted.flatMap(({ name, kind, object, answer }) => {
    // `Stored` promises a name and a uid even of a request, such as a review.
    const more = kind.verbs.includes('watch') ? { resourceVersion: '1' } : { name: '', uid: '' };
    const stored = { ...answer, metadata: { ...answer.metadata, ...more } };
    return ['', '/snake'].flatMap((casing) => {
      const type = `import('@perkind/${name}/${kind.version}${casing}').${kind.kind}`;
      const [input, output] = [object, stored].map((value) => literal(casing ? toSnake(kind, value) : value));
      return [`(${input}) satisfies ${type};`, `(${output}) satisfies Stored<${type}>;`];
    });
  });
  writeFiles(join(project, 'kinds'), Object.fromEntries(emitPackages(plan, { scope: '@perkind' }, 'flat')));
  writeFiles(project, { 'objects.mts': ["import type { Stored } from '@perkind/core';", ...lines].join('\n') });
  linkPackages(project);
  const include = ['objects.mts', 'kinds/*/v*/*.d.ts'];
  expect(await typeErrorsIn(project, { compiler: 'typescript-7', include })).toBe('');
});

test('those answers cover all that the server is said to fill in by code', () => {
  const seen = accepted.flatMap(({ kind, answer }) => objectsIn(kind, answer).map(({ definition }) => definition));
  expect(Object.keys(DEFAULTED_BY_CODE).filter((definition) => !seen.includes(definition))).toEqual([]);
  const counted = accepted.filter(({ answer }) => answer.metadata.generation).map(({ kind }) => formatGroupKind(kind));
  expect(new Set(counted)).toEqual(new Set([...KINDS_WITH_GENERATION, 'Pod']));
});
