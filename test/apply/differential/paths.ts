const isContainer = (value) => typeof value === 'object' && value !== null;

function keyFor(parent, step) {
  if (step === '*') return 0;
  if (!step.includes('=')) return step;
  const [field, wanted] = step.split('=');
  const index = parent.findIndex((item) => item[field] === wanted);
  return index < 0 ? parent.length : index;
}

export const valueAt = (object, path) =>
  path.split('.').reduce((parent, step) => (isContainer(parent) ? parent[keyFor(parent, step)] : undefined), object);

/** A copy with a value set, or with `undefined` removed. A parent that is left empty goes too, if `prunes`. */
export function withValue(object, path, value, prunes = true) {
  const [step, ...rest] = path.split('.');
  const copy = structuredClone(object ?? (/[*=]/.test(step) ? [] : {}));
  const key = keyFor(copy, step);
  if (value === undefined && !isContainer(copy[key]) && rest.length) return copy;
  const inner = rest.length ? withValue(copy[key], rest.join('.'), value, prunes) : structuredClone(value);
  const isEmptied =
    value === undefined && prunes && step !== 'spec' && isContainer(inner) && !Object.keys(inner).length;
  if (inner !== undefined && !isEmptied) copy[key] = inner;
  else if (Array.isArray(copy)) copy.splice(key, 1);
  else delete copy[key];
  return copy;
}

const isZero = (value) => !value || (isContainer(value) && Object.values(value).every(isZero));

/** Where a declared value is not what is stored. A list may have more items, and the server omits zero values. */
export function unmet(declared, stored, path = '') {
  if (declared === null || (stored === undefined && isZero(declared))) return [];
  if (Array.isArray(declared) && Array.isArray(stored))
    return declared.flatMap((item, index) =>
      stored.some((other) => !unmet(item, other, path).length) ? [] : `${path}[${index}]`,
    );
  if (isContainer(declared) && isContainer(stored))
    return Object.keys(declared).flatMap((key) => unmet(declared[key], stored[key], `${path}.${key}`));
  // The server rewrites quantities.
  return declared === stored || (/\.(limits\.|requests\.|averageValue)/.test(`${path}`) && stored !== undefined)
    ? []
    : [path];
}
