import { formatGroupKind, snakeNames } from '@perkind/core/spec';
import { findFlatParameters } from '@perkind/core/task';
import type { KindPackage } from './plan.ts';

/** What a user of these packages would not expect: names that keep their wire spelling, or cannot be task parameters. */
export function namingWarnings(packages: KindPackage[]): string[] {
  const notices = packages
    .flatMap(({ versions }) => versions)
    .flatMap((kind) => {
      const twins = Object.values(kind.schema.definitions)
        .flatMap((node) => snakeNames(Object.keys(node.properties ?? {})).collisions)
        .map((names) => `${names.join(' and ')} would be one snake_case name, so each keeps its wire spelling`);
      const options = findFlatParameters(kind).clashing.map(
        (name) => `the field ${name} has the name of a task option, so tasks set it through resource_definition`,
      );
      return [...twins, ...options].map((notice) => `${formatGroupKind(kind)}: ${notice}`);
    });
  return [...new Set(notices)];
}
