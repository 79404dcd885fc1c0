import { pathToFileURL } from 'node:url';
import { ManifestError } from '@perkind/core';
import type { Operator } from '@perkind/core/operator';
import { isModule } from '@perkind/generator/modules/is-module';
import { runUsersCode } from '@perkind/generator/modules/users-code';
import { isOperator } from './is-operator.ts';

const fs = process.getBuiltinModule('node:fs');

export interface LoadedOperator {
  operator: Operator;
  /** `default`, or the name under which the file exports it. */
  exportName: string;
}

/** Refuses what cannot be an operator's file, without running it. */
export function checkOperatorFile(file: string): void {
  if (!fs.existsSync(file)) throw new ManifestError(file, undefined, 'no such file');
  if (!isModule(file))
    throw new ManifestError(file, undefined, 'is no .ts or .js file; name the one that exports operator({ … })');
}

/** The default export, or else the only operator among the others. */
function findOperator(file: string, exports: Record<string, unknown>): LoadedOperator {
  if (isOperator(exports.default)) return { operator: exports.default, exportName: 'default' };
  const found = Object.entries(exports).flatMap(([exportName, operator]) =>
    isOperator(operator) ? [{ operator, exportName }] : [],
  );
  const [first] = found;
  if (!first)
    throw new ManifestError(
      file,
      undefined,
      'exports no operator; add "export default operator({ name, controllers })"',
    );
  if (found.every(({ operator }) => operator === first.operator)) return first;
  const names = found.map(({ exportName }) => exportName).join(', ');
  throw new ManifestError(file, undefined, `exports several operators (${names}); make one of them the default export`);
}

/** Runs the file in this process, and gives its operator. What the file prints goes to standard error. */
export async function loadOperator(file: string): Promise<LoadedOperator> {
  checkOperatorFile(file);
  const load = () => import(pathToFileURL(file).href) as Promise<Record<string, unknown>>;
  return findOperator(file, await runUsersCode(file, load));
}
