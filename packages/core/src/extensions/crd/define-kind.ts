import type { WireObject } from '../../index.ts';
import { byPreference, catalogFromCrd, compileKind } from '../../spec.ts';
import { ConfigError } from '../../util/errors.ts';
import { mapValues } from '../../util/json.ts';
import { checkDefinition } from './check-definition.ts';
import { createConverter } from './conversion/convert.ts';
import type { CustomKind } from './custom-kind.ts';
import type { InferredVersions, StorageVersion, TypesOfVersions } from './infer-versions.ts';
import { buildCrd } from './manifest.ts';
import { METADATA_DEFINITIONS } from './object-meta.ts';
import { versionSchema } from './schema/version-schema.ts';
import type { DefinedKind, KindOptions } from './types.ts';

/**
 * Makes a Kind and its CustomResourceDefinition from schemas. The result is at the storage version.
 * @example const Database = defineKind({ group: 'db.example.com', kind: 'Database', versions: { v1: { spec } } });
 */
export function defineKind<
  Name extends string,
  Specs,
  Statuses,
  const Flags,
  Scales,
  Scope extends 'Namespaced' | 'Cluster' = 'Namespaced',
>(
  options: Omit<KindOptions, 'versions'> & {
    kind: Name;
    scope?: Scope;
    versions: InferredVersions<Specs, Statuses, Flags, Scales>;
  },
): DefinedKind<Name, TypesOfVersions<Specs, Statuses, Scales>, StorageVersion<Specs, Flags>, NoInfer<Scope>>;
export function defineKind(options: KindOptions): CustomKind {
  const storage = checkDefinition(options);
  const { group, kind } = options;
  const versions = mapValues(options.versions, (version, name) => ({
    ...version,
    schema: versionSchema(`${kind} ${name}`, version),
  }));
  const crd = buildCrd(options, versions, storage);
  const convert: (object: object, version: string) => WireObject = createConverter({ group, kind, storage, versions });

  const { kinds, definitions } = catalogFromCrd(crd, METADATA_DEFINITIONS);
  const names = Object.keys(versions).sort(byPreference);
  const descriptors = kinds.map((entry): CustomKind => ({
    ...compileKind(entry, definitions, names),
    crd,
    at,
    convert,
  }));
  function at(version: string): CustomKind {
    const descriptor = descriptors.find((one) => one.version === version);
    if (!descriptor) throw new ConfigError(`${kind} has no version "${version}"; it has ${names.join(', ')}`);
    return descriptor;
  }
  return at(storage);
}
