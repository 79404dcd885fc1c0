// A signal that stands for a right which runs out, such as a Lease. After a pause, timers and answers come in any order,
// so no timer can be trusted to abort it in time. Instead, the transport asks it before every request.

export interface Fence {
  signal: AbortSignal;
  /** Aborts the signal if the right has run out. Gives the milliseconds until somebody else may have it. */
  check(): number;
}

/** The same in every copy of core. */
const FENCES = Symbol.for('perkind.fences');

const fencesOf = (signal: AbortSignal | undefined): Fence[] =>
  (signal as { [FENCES]?: Fence[] } | undefined)?.[FENCES] ?? [];

export const isFenced = (signal: AbortSignal | undefined): boolean => fencesOf(signal).length > 0;

export const raiseFence = (fence: Fence): AbortSignal => Object.assign(fence.signal, { [FENCES]: [fence] });

/** Gives a signal the fences of those that it follows. */
export function inheritFences(signal: AbortSignal, sources: AbortSignal[]): AbortSignal {
  if (!sources.some(isFenced)) return signal;
  return Object.assign(signal, { [FENCES]: [...new Set(sources.flatMap(fencesOf))] });
}

/** For a write that is let finish after an abort: it still stops at a fence. Undefined if the signal has none. */
export function fencesOnly(signal: AbortSignal | undefined): AbortSignal | undefined {
  const signals = fencesOf(signal).map((fence) => fence.signal);
  return signals.length > 1 ? inheritFences(AbortSignal.any(signals), signals) : signals[0];
}

/** Aborts the signal if one of its rights has run out. Gives the milliseconds until somebody else may have one. */
export const checkFences = (signal: AbortSignal | undefined): number =>
  Math.min(...fencesOf(signal).map((fence) => fence.check()));
