import type { JsonObject } from '../util/json.ts';
import { didYouMean } from '../util/text.ts';
import { formatApiVersion, type Kind } from './kind.ts';
import type { FieldProblem } from './unknown-fields.ts';

/** Where an object says that it is something other than this descriptor's kind and version. Saying nothing is fine. */
export function identityProblems(kind: Kind, object: JsonObject): FieldProblem[] {
  const problems: FieldProblem[] = [];
  const expected = formatApiVersion(kind);
  const { apiVersion } = object;
  if (apiVersion != null && apiVersion !== expected && apiVersion !== kind.version) {
    const versions = kind.versions.map((version) => formatApiVersion({ group: kind.group, version }));
    const sibling = kind.versions.find((version, index) => apiVersion === version || apiVersion === versions[index]);
    const remedy = sibling ? `import the package's /${sibling} subpath to use it` : 'leave it out, and it is filled in';
    problems.push({
      path: ['apiVersion'],
      message: `${JSON.stringify(apiVersion)} is not this import's ${expected}. ${kind.kind} has ${versions.join(', ')}; ${remedy}`,
    });
  }
  if (object.kind != null && object.kind !== kind.kind) {
    const hint = typeof object.kind === 'string' ? didYouMean(object.kind, [kind.kind]) : '';
    problems.push({ path: ['kind'], message: `${JSON.stringify(object.kind)} is not ${kind.kind}${hint}` });
  }
  return problems;
}
