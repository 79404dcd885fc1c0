const DECIMAL = ['m', '', 'k', 'M', 'G', 'T'];
const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti'];

/** The amount in the largest of the units that divides it. */
function inLargestUnit(amount: bigint, units: string[], step: bigint): string | undefined {
  let [count, index] = [amount, 0];
  while (count % step === 0n) [count, index] = [count / step, index + 1];
  return index < units.length ? `${count}${units[index]}` : undefined;
}

/**
 * The text that the server stores for a quantity: `500m` for 0.5, and `1Gi` for `1024Mi`. An equal amount is not enough,
 * as it keeps `1073741824` apart from `1Gi`. Undefined for the rare forms, and for those that it rounds.
 */
export function canonicalQuantity(quantity: unknown): string | undefined {
  if (typeof quantity !== 'string' && typeof quantity !== 'number') return undefined;
  // With three decimals, or a needless leading zero, the server may keep the text as it is.
  const [matched, whole = '', fraction = '', unit = ''] =
    /^(0|[1-9]\d{0,11})?(?:\.(\d{1,2}))?([a-zA-Z]*)$/.exec(String(quantity)) ?? [];
  if (!matched || !(whole || fraction)) return undefined;

  const [units, step] = unit.endsWith('i') ? [BINARY, 1024n] : [DECIMAL, 1000n];
  if (!units.includes(unit)) return undefined;
  const scaled = BigInt(whole + fraction) * step ** BigInt(units.indexOf(unit));
  const divisor = 10n ** BigInt(fraction.length);
  if (scaled % divisor !== 0n) return undefined;
  const amount = scaled / divisor;
  if (amount === 0n) return '0';
  const isOutOfRange = amount >= 2n ** 62n || (units === BINARY && amount < step);
  return isOutOfRange ? undefined : inLargestUnit(amount, units, step);
}
