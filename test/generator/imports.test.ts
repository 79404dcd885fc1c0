import { globSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';

const importsOf = (file) =>
  Array.from(readFileSync(file, 'utf8').matchAll(/ from '(\.[^']+\.ts)';$/gm), ([, path]) => join(dirname(file), path));

// The linter's rule against cycles overlooks imports of types.
test("the generator's imports have no cycle, those of types included", () => {
  const cycles = [];
  const visited = new Set();
  function visit(file, importers) {
    if (importers.includes(file)) cycles.push([...importers, file].map((path) => relative(ROOT, path)).join(' > '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of importsOf(file)) visit(imported, [...importers, file]);
  }
  for (const file of globSync(join(ROOT, 'generator/src/**/*.ts'))) visit(file, []);
  expect(visited.size).toBeGreaterThan(50);
  expect(cycles).toEqual([]);
});
