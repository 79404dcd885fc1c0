// What others have set on an object beside what we declare. An apply leaves all of it, so no diff shows it.
import { childNode, nodeFor, rootNode, type Schema, type SchemaNode } from '../../schema/node.ts';
import { comparableContent } from '../../util/content.ts';
import { generatedKeys, withoutKeys } from '../../util/generated-keys.ts';
import { asObject, dig, isObject, sameJson } from '../../util/json.ts';
import type { ManagedFieldsEntry, WireObject } from '../../util/object.ts';
import { formatPath } from '../../util/text.ts';
import { defaultsOf } from '../local/defaults.ts';
import type { AddedField } from '../types.ts';
import { controllerEntries, isControllersField } from './controllers.ts';
import { fieldsOwnedBy, hasSelf, isLeaf, membersIn, readFieldSet, type FieldSet } from '../../util/field-sets.ts';
import { valueForMember } from './field-set.ts';
import { sortEntries } from './managed-fields.ts';
import { stepFor } from './taken-fields.ts';

/** One place in an object. */
interface Place {
  /** For people. */
  path: string;
  /** The kind, and the names of the fields that lead here. */
  names: string;
  live: unknown;
  declared: unknown;
  /** What the server fills in here. */
  byDefault: unknown;
  node: SchemaNode;
  /** What anybody owns here. */
  recorded: FieldSet | undefined;
}

const fieldIn = (member: string) => (member.startsWith('f:') ? member.slice(2) : undefined);

function placeBelow(schema: Schema, place: Place, member: string): Place {
  const field = fieldIn(member);
  const [live, declared] = [place.live, place.declared].map((value) => valueForMember(value, member));
  const child = field === undefined ? place.node.items : childNode(place.node, field);
  const node = nodeFor(schema, child, live);
  const given = (field === undefined ? undefined : dig(place.byDefault, field)) ?? child?.default ?? node.default;
  // An added field may bring defaults of its own, as a Service's type does.
  const defaultsBeside = (value: unknown) => (isObject(value) ? defaultsOf(child?.ref ?? '', value, {}) : {});
  return {
    path: place.path + (field === undefined ? stepFor(member) : formatPath(['_', field]).slice(1)),
    names: field === undefined ? place.names : `${place.names}.${field}`,
    live,
    declared,
    byDefault: isObject(live) ? { ...asObject(given), ...defaultsBeside(live), ...defaultsBeside(declared) } : given,
    node,
    recorded: place.recorded?.[member],
  };
}

const isEmptyMap = (value: unknown) => isObject(value) && !Object.keys(value).length;

/** Each key of these is a thing of its own, unlike the fields of a probe. */
const hasOwnKeys = ({ names, live }: Place) => !isObject(live) || /^\w+\.\w+$|\.(labels|annotations)$/.test(names);

function addedPaths(schema: Schema, { fieldsV1, subresource }: ManagedFieldsEntry, root: Place): string[] {
  // Whoever creates or replaces a whole object also owns the defaults that the server fills in.
  const isDefault = ({ live, byDefault }: Place) => !subresource && (isEmptyMap(live) || sameJson(live, byDefault));

  function search(owned: FieldSet, parent: Place): string[] {
    return membersIn(owned).flatMap(([member, inner]) => {
      const place = placeBelow(schema, parent, member);
      if (place.live === undefined || isControllersField(place.names)) return [];
      if (place.declared !== undefined) return search(inner, place);
      if (fieldIn(member) === undefined && hasSelf(inner)) return place.path;
      // To own an empty map is not to own what others put into it.
      if (isLeaf(inner)) return isLeaf(place.recorded) && !isDefault(place) ? place.path : [];
      const below = search(inner, place);
      return below.length > 0 && hasSelf(inner) && !hasOwnKeys(place) ? place.path : below;
    });
  }
  return search(readFieldSet(fieldsV1), root).map((path) => path.replace(/^\./, ''));
}

/** The first of `managers` is ours, and the others are adopted. With an empty schema, defaults count as added. */
export function addedFields(schema: Schema, live: WireObject, desired: WireObject, managers: string[]): AddedField[] {
  const { clientApply, theirs } = sortEntries(live, [...managers, 'helm']);
  const controllers = controllerEntries(live);
  const entries = [...clientApply, ...theirs].filter((entry) => !controllers.includes(entry));
  if (!entries.length) return [];
  const root: Place = {
    path: '',
    names: desired.kind,
    live: comparableContent({ subresources: [] }, withoutKeys(live, generatedKeys(live))),
    declared: desired,
    byDefault: defaultsOf(schema.root, desired, {}),
    node: rootNode(schema),
    recorded: fieldsOwnedBy(live.metadata.managedFields ?? []),
  };
  return entries.flatMap((entry) =>
    addedPaths(schema, entry, root).map((path) => ({ path, manager: entry.manager ?? '' })),
  );
}
