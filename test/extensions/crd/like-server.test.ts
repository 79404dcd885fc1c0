// A schema's library and a real server accept the same values, and fill in the same defaults.
import { InvalidError } from '@perkind/core';
import { defineKind } from '@perkind/core/crd';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { type } from 'arktype';
import * as v from 'valibot';
import { test } from 'vitest';
import { z } from 'zod';
import { useSharedCluster } from '../../support/cluster.ts';
import { specSchemaOf, useOwnKinds } from './own-kinds.ts';
import { asJson, randomSchemas } from './random-schemas.ts';

const lab = useSharedCluster();
const { group, install } = useOwnKinds(lab);

// CRD_SEEDS=2-100 tries others.
const [first, last] = (process.env.CRD_SEEDS ?? '1-1').split('-').map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);
const SCHEMAS = 50;
const VALUES = 6;

const SPEC_OF = {
  zod: (fields) => z.object(fields).partial(),
  valibot: (fields) => toStandardJsonSchema(v.partial(v.object(fields))),
  arktype: (fields) => type(fields).partial(),
};

test.concurrent.for(seeds.flatMap((seed) => Object.keys(SPEC_OF).map((library) => [library, seed])))(
  '%s agrees with the server, for seed %i',
  async ([library, seed], { expect }) => {
    const schemas = randomSchemas(seed, SCHEMAS).filter((schema) => schema[library]);
    const spec = SPEC_OF[library](Object.fromEntries(schemas.map((schema, index) => [`s${index}`, schema[library]])));
    const kind = defineKind({ group, kind: `Random${library}${seed}`, versions: { v1: { spec } } });
    await install(kind);

    let accepted = 0;
    async function compare(name, value) {
      const given = { [name]: asJson(value) };
      const parsed = spec['~standard'].validate(structuredClone(given));
      const stored = await lab
        .api(kind)
        .create({ metadata: { name: 'a' }, spec: given }, { check: true })
        .catch((error) => (error instanceof InvalidError ? { error } : Promise.reject(error)));
      const schema = specSchemaOf(kind.crd).properties[name];
      const details = `${JSON.stringify(given)} in ${JSON.stringify(schema)}: ${stored.error ?? parsed.issues?.[0].message}`;
      expect(asJson(stored.spec), details).toEqual(parsed.issues ? undefined : asJson(parsed.value));
      if (stored.spec) accepted++;
    }
    for (const [index, { value }] of schemas.entries())
      await Promise.all(Array.from({ length: VALUES }, () => compare(`s${index}`, value())));
    expect(accepted).toBeGreaterThan(schemas.length);
    expect(accepted).toBeLessThan(schemas.length * (VALUES - 1));
  },
);
