import { ApiError, readManifests, validate } from '@perkind/core';
import { sessionsByClosedSignal } from '../../packages/core/src/client/open-sessions.ts';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Resource } from '../../packages/core/src/api/resource.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { hasShared, shared } from '../support/files.ts';

const MUTATIONS_EACH = 20;
/** The server takes too long over larger objects, so they are only tried as they are. */
const LARGEST_MUTATED = 40_000;
const VALUES = [null, '', 'Some Text', '12', 12, -1, 1.5, 2 ** 31, true, [], ['x'], {}, { x: 'y' }];
const EDITS = ['drop', 'misspell', ...VALUES.map((value) => ({ value }))];

const placesIn = (value, path = []) =>
  typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[...path, key], ...placesIn(value[key], [...path, key])])
    : [];

function mutate(original, place, edit) {
  const object = structuredClone(original);
  const places = placesIn(object).filter(
    (path) => !/^(apiVersion|kind|metadata|metadata,namespace)$/.test(path.join()),
  );
  const path = places[place % places.length];
  const [parent, key] = [path.slice(0, -1).reduce((at, step) => at[step], object), path.at(-1)];
  if (typeof edit === 'object') parent[key] = edit.value;
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else {
    if (edit === 'misspell') parent[`${key}x`] = parent[key];
    delete parent[key];
  }
  return { object, what: `${original.kind} ${path.join('.')} ${JSON.stringify(edit)}` };
}

describe.runIf(hasShared)('over public manifests and mutations of them', () => {
  const t = useOwnCluster({ controllers: false });

  test("validate rejects nothing that the server's strict dry run accepts", async ({ annotate }) => {
    t.kubectl(['apply', '--server-side', '-f', shared('corpus/crds/prometheus-operator')]);
    t.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
    const originals = await readManifests([shared('corpus/manifests'), shared('corpus/crds')], { recursive: true });
    const draws = await fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.constantFrom(...EDITS))), {
      seed: 5,
      numRuns: originals.length * MUTATIONS_EACH,
    });
    const tally = { objects: 0, rejected: 0, caught: 0 };
    const stricter = [];

    for (const original of originals) {
      const kind = await t.cluster
        .discover({ apiVersion: original.apiVersion, kind: original.kind })
        .catch(() => undefined);
      if (!kind) continue;
      const resource = new Resource(sessionsByClosedSignal.get(t.cluster.closed), kind);
      delete original.metadata.namespace;
      const request = {
        method: 'POST',
        toCollection: true,
        query: { dryRun: 'All', fieldValidation: 'Strict' },
        retries: 0,
      };
      const cases = [
        { object: original, what: original.kind },
        ...draws
          .splice(0, JSON.stringify(original).length > LARGEST_MUTATED ? 0 : MUTATIONS_EACH)
          .map((draw) => mutate(original, ...draw)),
      ];
      await Promise.all(
        cases.map(async ({ object, what }) => {
          const address = { namespace: kind.namespaced ? t.namespace : undefined };
          const refusal = await resource.send(address, { ...request, body: object }, { warn() {} }).then(
            () => undefined,
            (error) => error,
          );
          const problems = await validate(kind, object);
          tally.objects++;
          // The name is the last thing that the server checks.
          if ((!refusal || refusal.code === 409) && problems.length) stricter.push([what, problems]);
          if (!(refusal instanceof ApiError) || ![400, 422].includes(refusal.code)) return;
          tally.rejected++;
          if (problems.length) tally.caught++;
        }),
      );
    }
    expect(stricter).toEqual([]);
    expect(tally.caught / tally.rejected).toBeGreaterThan(0.7);
    await annotate(
      `Of ${tally.objects} objects the server rejects ${tally.rejected}, and validate catches ${tally.caught} of those`,
    );
  });
});
