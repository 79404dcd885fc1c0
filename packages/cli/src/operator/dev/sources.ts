// Files are polled by their paths. That also sees a save by rename, a folder that is replaced, and a file that was missing.
import { statSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

/** Milliseconds between two looks. A burst of saves is over when a look finds nothing new. */
const INTERVAL = 150;

/** Differs after any write. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  } catch {
    return 'absent';
  }
}

/** Tells of each local file that this process imports from now on, or fails to, before the file is read. */
export function onImport(listener: (path: string) => void): void {
  function tell(url: string): void {
    if (url.startsWith('file:') && !url.includes('/node_modules/')) listener(fileURLToPath(url));
  }
  registerHooks({
    resolve(specifier, context, nextResolve) {
      if (/^(\.{0,2}\/|file:)/.test(specifier)) tell(URL.parse(specifier, context.parentURL)?.href ?? '');
      const resolved = nextResolve(specifier, context);
      tell(resolved.url);
      return resolved;
    },
  });
}

/** The files that one process has imported, each as it was then. */
export class Sources {
  readonly #stamps = new Map<string, string>();

  add(path: string, stamp: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stamp);
  }

  /** Gives the first that has changed, once all have come to rest. */
  async nextChange(signal: AbortSignal): Promise<string> {
    let changed: string | undefined;
    for (;;) {
      await sleep(INTERVAL, undefined, { signal });
      const news = [...this.#stamps].filter(([path, stamp]) => stampOf(path) !== stamp).map(([path]) => path);
      if (changed && !news.length) return changed;
      changed ??= news[0];
      for (const path of news) this.#stamps.set(path, stampOf(path));
    }
  }
}
