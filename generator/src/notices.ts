import type { Kind } from '@perkind/core';
import { formatGroupKind, snakeNames } from '@perkind/core/spec';

/** What a user of these kinds would not expect: names that keep their wire spelling in snake_case. */
export function namingWarnings(kinds: Kind[]): string[] {
  const warnings = kinds.flatMap((kind) =>
    Object.values(kind.schema.definitions)
      .flatMap((node) => snakeNames(Object.keys(node.properties ?? {})).collisions)
      .map(
        (names) =>
          `${formatGroupKind(kind)}: ${names.join(' and ')} would be one snake_case name, so each keeps its wire spelling`,
      ),
  );
  return [...new Set(warnings)];
}
