import { toWire, type Kind, type KubernetesObject } from '@perkind/core';
import { isList, isObject } from '@perkind/core/json';
import { describeTarget, readTarget, sourceLocation, validateManifest } from '@perkind/core/manifest';
import {
  childNode,
  formatApiVersion,
  formatPath,
  nodeFor,
  rootNode,
  type Casing,
  type FieldPath,
  type SchemaNode,
} from '@perkind/core/spec';
import { catalogFinder } from '../sources/find-kind.ts';
import { isDeprecated } from '../stability.ts';
import { count, type CheckReport } from './report.ts';
import { gvkOf, type UpgradeTarget } from './target.ts';

function deprecatedFields(kind: Kind, given: SchemaNode | undefined, value: unknown, path: FieldPath): FieldPath[] {
  if (path.length && given?.deprecated) return [path];
  const node = nodeFor(kind.schema, given, value);
  if (isList(value)) return value.flatMap((item, index) => deprecatedFields(kind, node.items, item, [...path, index]));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    deprecatedFields(kind, childNode(node, key), inner, [...path, key]),
  );
}

/** Checks the objects whose groups the target covers. An upgrade changes nothing for the others. */
export async function checkManifests(
  objects: KubernetesObject[],
  casing: Casing,
  target: UpgradeTarget,
  report: CheckReport,
): Promise<void> {
  const find = catalogFinder(target.sources, target.name, [], () => undefined);
  for (const object of objects) {
    const [wanted, found] = [gvkOf(object), find(object)];
    const note = (breaking: boolean, place: string | undefined, message: string, remedy: string) =>
      report.add({
        source: 'manifest',
        breaking,
        place: place ?? 'a manifest',
        message: `${describeTarget(readTarget(object))}: ${message}`,
        remedy,
      });
    const atVersion = () => sourceLocation(object, [casing === 'snake' ? 'api_version' : 'apiVersion']);

    if (!found || 'problem' in found) {
      const problem = found?.problem ?? `${target.name} has no ${wanted.kind} at ${formatApiVersion(wanted)}`;
      if (target.coversGroup(wanted.group)) note(true, atVersion(), problem, target.adviceFor(wanted));
      continue;
    }
    const kind = { ...found, casing, versions: target.versionsOf(found).map(({ version }) => version) };
    const problems = await validateManifest(kind, object);
    for (const { location, path, message } of problems)
      note(true, location, `${path}: ${message}`, `change or remove ${path} to fit the schema of ${target.name}`);
    if (problems.length) continue;

    const isPreferred = target.successorOf(kind) === formatApiVersion(kind);
    const moveOn = isPreferred ? undefined : target.adviceFor(kind);
    if (target.isOffByDefault(kind))
      note(
        false,
        atVersion(),
        `${formatApiVersion(kind)} is switched off by default`,
        moveOn ?? 'have the cluster switch it on',
      );
    else if (isDeprecated(kind))
      note(
        false,
        atVersion(),
        `${kind.kind} is deprecated at ${formatApiVersion(kind)}`,
        moveOn ?? 'plan to do without this kind',
      );
    for (const path of deprecatedFields(kind, rootNode(kind.schema), toWire(kind, object), []))
      note(
        false,
        sourceLocation(object, path),
        `${formatPath(path)} is deprecated`,
        'see its description for what replaces it',
      );
  }
  report.checked.push(count(objects.length, 'manifest'));
}
