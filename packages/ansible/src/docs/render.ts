// What `ansible-doc` shows.
import { toYaml } from '@perkind/core/manifest';

export interface Option {
  type: 'str' | 'int' | 'float' | 'bool' | 'path' | 'list' | 'dict' | 'raw';
  description: string;
  elements?: string;
  default?: unknown;
  required?: boolean;
  choices?: unknown[];
  aliases?: string[];
  suboptions?: OptionTable;
}

export type OptionTable = Record<string, Option>;

export interface Manual {
  summary: string;
  description: string[];
  options: OptionTable;
  /** The parameters of a task, by its name; or the tasks as text. */
  examples: Record<string, object> | string;
  returns: OptionTable;
}

export const option = (type: Option['type'], description: string, more: Partial<Option> = {}): Option => ({
  type,
  description,
  ...(type === 'list' && { elements: 'str' }),
  ...more,
});

export const flag = (description: string, byDefault = false): Option =>
  option('bool', description, { default: byDefault });

export function renderManual(nameKey: 'module' | 'name', name: string, manual: Manual): string {
  const { summary, description, options, examples, returns } = manual;
  const task = ([title, parameters]: [string, object]) =>
    `- name: ${title}\n  perkind.core.${name}:\n${indent(toYaml(parameters))}`;
  return toYaml({
    DOCUMENTATION: { [nameKey]: name, short_description: summary, description, author: 'The perkind authors', options },
    EXAMPLES: typeof examples === 'string' ? examples : Object.entries(examples).map(task).join('\n'),
    RETURN: Object.fromEntries(Object.entries(returns).map(([key, value]) => [key, { ...value, returned: 'success' }])),
  });
}

/** ansible-lint also wants a list's items further in than its key. The examples have no list within a list. */
function indent(yaml: string): string {
  let listDepth = Infinity;
  return yaml.replaceAll(/^( *)(- )?(?=.)/gm, (start, spaces: string, dash?: string) => {
    if (dash) listDepth = spaces.length;
    else if (spaces.length <= listDepth) listDepth = Infinity;
    return ' '.repeat(listDepth === Infinity ? 4 : 6) + start;
  });
}
