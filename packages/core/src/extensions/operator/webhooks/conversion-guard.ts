// A conversion sees one object, and so must believe its annotations. Admission also sees the stored one.
import type { CustomKind } from '../../../crd.ts';
import { validate, type Kind, type WireObject } from '../../../index.ts';
import { byPreference } from '../../../spec.ts';
import { digestOf } from '../../../util/digest.ts';
import { describeProblem } from '../../../util/errors.ts';
import { asList, dig, isList, isObject, sameJson, type JsonObject } from '../../../util/json.ts';
import {
  isConversionAnnotation,
  readKept,
  withoutKept,
  writeKept,
  type Annotations,
} from '../../shared/conversion-annotations.ts';
import { describePlace, fieldSchema, itemSchema, versionsOf, type CrdVersion } from '../../shared/structural-schema.ts';
import { admission } from '../admission/admission.ts';
import type { AdmissionContext } from '../admission/types.ts';
import type { ServedAdmission } from '../admission/webhooks.ts';

type Context = Pick<AdmissionContext<unknown>, 'warn'> & { deny(path: '', message: string): void };

const annotationsOf = (object: WireObject): Annotations => object.metadata.annotations ?? {};

function selectAnnotations(object: WireObject, which: 'conversion' | 'others'): Annotations {
  const isWanted = ([name]: [string, string]) => isConversionAnnotation(name) === (which === 'conversion');
  return Object.fromEntries(Object.entries(annotationsOf(object)).filter(isWanted));
}

function withKept(object: WireObject, kept: Annotations): WireObject {
  const annotations = { ...selectAnnotations(object, 'others'), ...kept };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

/** Undefined if the functions fail. The server has yet to validate the object, and says better what is wrong with it. */
function tryConvert(kind: CustomKind, object: WireObject, version: string): WireObject | undefined {
  try {
    return kind.convert(object, version) as WireObject;
  } catch {
    return undefined;
  }
}

function warnOfLosses(kind: CustomKind, other: string, object: WireObject, { warn }: Context): void {
  const keptPaths = (of: WireObject) =>
    readKept(annotationsOf(of), other)
      .differences.filter(({ was, value }) => was === undefined && value !== undefined)
      .map(({ path }) => path);
  const before = keptPaths(object);
  const converted = before.length ? tryConvert(kind, object, other) : undefined;
  const readBack = converted && tryConvert(kind, converted, kind.version);
  if (!readBack) return;
  const after = new Set(keptPaths(readBack).map((path) => digestOf(path)));
  const lost = new Set(before.filter((path) => !after.has(digestOf(path))).map(describePlace));
  if (lost.size) warn(`This change drops what only ${other} has in ${[...lost].slice(0, 5).join(', ')}`);
}

/** The server clears the status of a new object, and cannot see the part of it that is in annotations. */
function keptSpec(object: WireObject, other: string): Annotations {
  const annotations = selectAnnotations(object, 'conversion');
  const differences = readKept(annotations, other).differences.filter(({ path }) => path[0] === 'spec');
  const others = withoutKept(annotations, other);
  return differences.length ? writeKept(others, other, differences, undefined) : others;
}

/** Whether a CEL rule has a say in a value that differs. A rule about the old value has none in a new object. */
function isRuled(schema: JsonObject, value: unknown, plain: unknown): boolean {
  if (value === undefined || sameJson(value, plain)) return false;
  const rules = asList(schema['x-kubernetes-validations']);
  if (rules.some((rule) => !String(dig(rule, 'rule')).includes('oldSelf') || dig(rule, 'optionalOldSelf'))) return true;
  if (isList(value)) return value.some((item, index) => isRuled(itemSchema(schema), item, asList(plain)[index]));
  if (!isObject(value)) return false;
  return Object.keys(value).some((name) => isRuled(fieldSchema(schema, name) ?? {}, value[name], dig(plain, name)));
}

/** A copy of an object keeps its fields, but the server validates it only in the version that it is written in. */
async function checkCopy(kind: CustomKind, other: CrdVersion, object: WireObject, context: Context): Promise<void> {
  const [full, plain] = [object, withKept(object, {})].map((one) => tryConvert(kind, one, other.name));
  if (!full || !plain || sameJson(full.spec, plain.spec)) return;
  const problemsOf = async (one: WireObject) => (await validate(kind.at(other.name), one)).map(describeProblem);
  const [all, anyway] = await Promise.all([problemsOf(full), problemsOf(plain)]);
  const [problem] = all.filter((one) => !anyway.includes(one));
  if (!problem && !isRuled(other.schema, { spec: full.spec }, { spec: plain.spec })) return;
  const fault = problem ? `which are not valid (${problem})` : `whose rules cannot be checked in ${kind.version}`;
  const remedy = `create the object in ${other.name}, or remove those annotations and do without the fields`;
  context.deny('', `the annotations of conversion.perkind.dev hold fields of ${other.name} ${fault}; ${remedy}`);
}

async function admitNew(kind: CustomKind, others: CrdVersion[], object: WireObject, context: Context): Promise<void> {
  if (!Object.keys(annotationsOf(object)).some(isConversionAnnotation)) return;
  for (const other of others) {
    object.metadata = withKept(object, keptSpec(object, other.name)).metadata;
    await checkCopy(kind, other, object, context);
  }
}

/** `others` are the versions whose fields a write through this one must leave alone. */
function guard(kind: CustomKind, isStored: boolean, others: CrdVersion[]): ServedAdmission {
  const made = admission(kind as Kind<WireObject>, {
    // The storage version must work while the operator is down.
    failurePolicy: isStored ? 'Ignore' : 'Fail',
    async mutate(given, context) {
      const object = given as WireObject;
      const old = context.old as WireObject | undefined;
      if (!old) return admitNew(kind, others, object, context);
      const kept = selectAnnotations(old, 'conversion');
      if (!sameJson(kept, selectAnnotations(object, 'conversion'))) object.metadata = withKept(object, kept).metadata;
      for (const { name } of others) warnOfLosses(kind, name, { ...object, status: old.status }, context);
    },
  });
  return { ...made, isConversionGuard: true };
}

/**
 * For a kind with conversion functions: webhooks that let no writer change what annotations keep of the storage version,
 * or of a newer one than the writer's.
 */
export function conversionGuards(kind: CustomKind): ServedAdmission[] {
  const versions = versionsOf(kind.crd);
  return versions.flatMap(({ name, storage }) => {
    const others = versions.filter((one) => one.name !== name && (one.storage || byPreference(one.name, name) < 0));
    return others.length ? guard(kind.at(name), storage, others) : [];
  });
}
