const WORD = new RegExp(
  [
    /IP[vV][46]|OAuth\d*|QoS|[KMGT]iB/, // words with a capital inside
    /[A-Z]{2,}?(?=V\d|IPv[46]|OAuth)/, // an acronym before one of those, or before a version: APIV3
    /[A-Z]{2,}s(?![a-z])/, // a plural acronym: CIDRs
    /[A-Z]+\d[a-z\d]*/, // HTTP2, K8s
    /[A-Z]+(?![a-z])/, // an acronym
    /[A-Z]?[a-z\d]+/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

/** The lower-case words of a camelCase name. */
export const splitWords = (name: string): string[] => (name.match(WORD) ?? []).map((word) => word.toLowerCase());

export function snakeCase(name: string): string {
  if (!/^\w+$/.test(name) || !/[A-Z]/.test(name)) return name;
  return name
    .split('_')
    .map((part) => splitWords(part).join('_'))
    .join('_');
}

/** The snake names of sibling fields, where they differ from the wire. Those that would collide keep their spelling. */
export function snakeNames(siblings: string[]): { renamed: Record<string, string>; collisions: string[][] } {
  const groups = [...Map.groupBy(siblings, snakeCase)];
  return {
    renamed: Object.fromEntries(
      groups.flatMap(([snake, [wire = snake, twin]]) => (twin === undefined && wire !== snake ? [[wire, snake]] : [])),
    ),
    collisions: groups.map(([, names]) => names).filter((names) => names.length > 1),
  };
}
