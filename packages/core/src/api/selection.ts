import { ConfigError } from '../util/errors.ts';
import { selectorText } from '../util/selector-text.ts';
import type { MetadataOnly, Selection } from './types.ts';
import type { Address, Call, Resource } from './resource.ts';

/** A collection, and which of its objects. */
export interface Scope {
  address: Address;
  labelSelector?: string | undefined;
  fieldSelector?: string | undefined;
  metadataOnly?: boolean | undefined;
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
