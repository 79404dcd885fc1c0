// One conversion, to or from the storage version, that loses nothing.
import type { WireObject } from '../../../index.ts';
import { digestOf } from '../../../util/digest.ts';
import { asObject, omit, sameJson, type JsonObject } from '../../../util/json.ts';
import {
  annotationBytes,
  MAX_ANNOTATION_BYTES,
  readKept,
  withoutKept,
  writeKept,
  type Annotations,
  type Difference,
} from '../../shared/conversion-annotations.ts';
import { chooseDifferences, type Judge } from './choose.ts';
import { findDifferences, startsWith } from './differences.ts';
import { contentOf, conversionError, convertContent, withContent, type Direction } from './direction.ts';
import { restore } from './restore.ts';
import { countMissingFields, withDefaults } from '../../shared/structural-schema.ts';
import { countMixedUnions } from '../../shared/tagged-unions.ts';

export interface Step {
  there: Direction;
  back: Direction;
  isToStorage: boolean;
}

function withAnnotations(object: WireObject, annotations: Annotations): WireObject {
  const metadata = omit(asObject(object.metadata), ['annotations']);
  return { ...object, metadata: Object.keys(annotations).length ? { ...metadata, annotations } : metadata };
}

/** A kept field must not hide what the writer has set, as a kept `paused: true` could hide a new number of replicas. */
function judgeFor({ there, back, isToStorage }: Step, source: WireObject, converted: JsonObject): Judge {
  const { from, to } = there;
  const restored = (differences: Difference[]) => withDefaults(restore(converted, to.schema, differences), to.schema);
  function misreadings(content: JsonObject): Difference[] {
    const read = withDefaults(convertContent(back, withContent(source, to, content)), from.schema);
    return findDifferences(contentOf(source), read, from.schema);
  }
  const misreadAnyway = misreadings(restored([]));
  const mixedAnyway = countMixedUnions(restored([]), to.schema);
  // A stored object's annotations are anybody's, and a false value that they showed would be stored by the next write.
  const isHarmless = (one: Difference) =>
    misreadAnyway.some((anyway) => {
      const areBothMissing = one.value === undefined && anyway.value === undefined;
      return isToStorage || areBothMissing ? startsWith(one.path, anyway.path) : sameJson(one, anyway);
    });
  return {
    countMissing: (differences) => countMissingFields(restored(differences), to.schema),
    allows(differences) {
      const content = restored(differences);
      if (countMixedUnions(content, to.schema) > mixedAnyway) return false;
      try {
        return misreadings(content).every(isHarmless);
      } catch {
        return false;
      }
    },
  };
}

/** Puts back what the object has kept of the other version, and gives it what it needs for the way back. */
export function takeStep(step: Step, object: WireObject): WireObject {
  const { from, to } = step.there;
  const annotations = object.metadata.annotations ?? {};
  const others = withoutKept(withoutKept(annotations, from.name), to.name);
  const source = withAnnotations(object, others);
  const original = contentOf(source);

  const converted = convertContent(step.there, source);
  const kept = readKept(annotations, to.name);
  const isUntouched = step.isToStorage && kept.digest === digestOf(original);
  const chosen =
    isUntouched || !kept.differences.length
      ? kept.differences
      : chooseDifferences(kept.differences, judgeFor(step, source, converted));
  const restored = restore(converted, to.schema, chosen);

  // Only server-side apply sends objects that lack defaults or kept fields. A default would undo the removal that it is
  // trying out. The summary is then written even with no differences, so that the next step can tell.
  const isPartial = kept.isIncomplete || !sameJson(original, withDefaults(original, from.schema));
  const content = isPartial ? restored : withDefaults(restored, to.schema);
  const result = withContent(source, to, content);

  const differences = findDifferences(convertContent(step.back, result), original, from.schema);
  if (!differences.length && !isPartial) return result;
  const written = writeKept(others, from.name, differences, step.isToStorage ? undefined : digestOf(content));
  if (annotationBytes(written) <= MAX_ANNOTATION_BYTES) return withAnnotations(result, written);
  const reason = `the fields that ${to.name} lacks do not fit in the 256 KiB that annotations may have`;
  throw conversionError(object, step.there, `${reason}; make those fields or its other annotations smaller`);
}
