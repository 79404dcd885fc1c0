/** Aborts at the first Ctrl-C or SIGTERM, so that the writes under way can finish. A second one ends the process. */
export function interruptSignal(more: NodeJS.Signals[] = []): AbortSignal {
  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', ...more]) process.once(name, () => interrupt.abort());
  return interrupt.signal;
}
