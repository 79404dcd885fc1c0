import { asText, dig } from './json.ts';

// The options of one object in a set. They are annotations, so that they mean the same in YAML and in TypeScript.

/** The objects that must be ready first, separated by commas: `GROUP/KIND/NAME`, or `GROUP/namespaces/NAMESPACE/KIND/NAME`. */
export const DEPENDS_ON = 'config.kubernetes.io/depends-on';
/** `"true"`: an application never deletes it. */
export const KEEP = 'perkind.dev/keep';
/** `"true"`: as the option `recreate`. */
export const RECREATE = 'perkind.dev/recreate';
/** `"true"`: as the option `appendHash`. */
export const APPEND_HASH = 'perkind.dev/append-hash';

export const readAnnotation = (object: unknown, name: string): string | undefined =>
  asText(dig(object, 'metadata', 'annotations', name));

export interface Dependency {
  group: string;
  kind: string;
  /** Absent for an object that has none, or that is in the namespace of the one that depends on it. */
  namespace?: string | undefined;
  name: string;
}

export const formatDependency = ({ group, kind, namespace, name }: Dependency): string =>
  [group, ...(namespace ? ['namespaces', namespace] : []), kind, name].join('/');

/** Undefined if it has neither form. */
export function parseDependency(text: string): Dependency | undefined {
  const [, group = '', namespace, kind, name] =
    /^([^/]*)\/(?:namespaces\/([^/]+)\/)?([^/]+)\/([^/]+)$/.exec(text.trim()) ?? [];
  return kind && name ? { group, kind, namespace, name } : undefined;
}
