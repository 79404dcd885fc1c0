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

/** The schemas of one provider repeat a few thousand names a million times. */
const converted = new Map<string, string>();
const MAX_CONVERTED = 20_000;

export function snakeCase(name: string): string {
  const known = converted.get(name);
  if (known !== undefined) return known;
  const snake = /^\w+$/.test(name)
    ? name
        .split('_')
        .map((part) => splitWords(part).join('_'))
        .join('_')
    : name;
  if (converted.size < MAX_CONVERTED) converted.set(name, snake);
  return snake;
}

/** The snake names of sibling fields, where they differ from the wire. Those that would collide keep their spelling. */
export function snakeNames(siblings: string[]): { renamed: Record<string, string>; collisions: string[][] } {
  const renamed: Record<string, string> = {};
  const collisions: string[][] = [];
  for (const [snake, names] of Map.groupBy(siblings, snakeCase)) {
    const [wire = snake] = names;
    if (names.length > 1) collisions.push(names);
    else if (wire !== snake) renamed[wire] = snake;
  }
  return { renamed, collisions };
}
