import { ConfigError } from '../util/errors.ts';
import type { MetadataOnly, Selection } from './types.ts';
import type { Address, Call, Resource } from './resource.ts';

/** A collection, and which of its objects. */
export interface Scope {
  address: Address;
  labelSelector?: string | undefined;
  fieldSelector?: string | undefined;
  metadataOnly?: boolean | undefined;
}

/** A value never becomes selector syntax: a field's is escaped, and a label's cannot hold any. */
function selectorText(selector: Selection['labelSelector'], type: 'label' | 'field'): string | undefined {
  if (typeof selector === 'string') return selector.trim() || undefined;
  const terms = Object.entries(selector ?? {}).map(([key, value]) => {
    if (!/^[\w./-]+$/.test(key) || typeof value !== 'string' || (type === 'label' && !/^[\w.-]*$/.test(value))) {
      throw new ConfigError(
        `${type}Selector: ${JSON.stringify(key)} = ${JSON.stringify(value)} is not a valid ${type} and value`,
        { id: 'invalid-option' },
      );
    }
    return `${key}=${value.replaceAll(/[\\,=]/g, '\\$&')}`;
  });
  return terms.join(',') || undefined;
}

export function resolveSelection(resource: Resource, selection: Selection & Partial<MetadataOnly>, call: Call): Scope {
  if (selection.allNamespaces && selection.namespace)
    throw new ConfigError('Give `namespace` or `allNamespaces`, not both', { id: 'invalid-option' });
  return {
    address: selection.allNamespaces ? {} : { namespace: resource.namespaceFor(selection.namespace, undefined, call) },
    labelSelector: selectorText(selection.labelSelector, 'label'),
    fieldSelector: selectorText(selection.fieldSelector, 'field'),
    metadataOnly: selection.metadataOnly,
  };
}
