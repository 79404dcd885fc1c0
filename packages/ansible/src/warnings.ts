import type { Kind } from '@perkind/core';
import { formatGroupKind } from '@perkind/core/spec';
import { findFlatParameters } from '@perkind/core/task';

/** Says which fields of these kinds cannot be task parameters. */
export function taskWarnings(kinds: Kind[]): string[] {
  const warnings = kinds.flatMap((kind) =>
    findFlatParameters(kind).clashing.map(
      (name) =>
        `${formatGroupKind(kind)}: the field ${name} has the name of a task option, so tasks set it through resource_definition`,
    ),
  );
  return [...new Set(warnings)];
}
