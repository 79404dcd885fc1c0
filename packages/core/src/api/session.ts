import { CONNECT_OPTIONS, type ConnectOptions } from '../connection/options.ts';
import { resolveSettings, type Settings } from '../connection/settings.ts';
import { Transport } from '../connection/transport.ts';
import type { WireObject } from '../util/object.ts';
import { checkOptions } from '../util/check-options.ts';
import { wordRemedy, type Remedy } from '../util/remedy.ts';
import { Discovery } from './discovery.ts';
import type { WriteEvent } from './types.ts';

/** What all calls on one connection share. */
export interface Session {
  settings: Settings;
  transport: Transport;
  discovery: Discovery;
  namespace: string;
  fieldManager: string;
  warn: (message: string) => void;
  wordRemedy: (remedy: Remedy) => string;
  /** The latest Secrets that were given to us, by namespace and name, so that a quoted log does not show their values. */
  appliedSecrets: Map<string, WireObject>;
  /** Caches listen, as their watches lag behind the writes. */
  writeListeners: Set<(write: WriteEvent) => void>;
}

function warnOnce(): Session['warn'] {
  const given = new Set<string>();
  return (message) => {
    if (given.size > 1000) given.clear();
    if (!given.has(message)) process.emitWarning(message, 'PerkindWarning');
    given.add(message);
  };
}

function createSession(options: ConnectOptions): Session {
  checkOptions('connect', options, CONNECT_OPTIONS);
  const settings = resolveSettings(options);
  const transport = new Transport(settings, options);
  const { fieldManager = 'perkind', onWarning = warnOnce() } = options;
  return {
    settings,
    transport,
    discovery: new Discovery(transport),
    namespace: settings.namespace,
    fieldManager,
    warn: onWarning,
    wordRemedy: (remedy) => wordRemedy(remedy, options.wordRemedy),
    appliedSecrets: new Map(),
    writeListeners: new Set(),
  };
}

export const openSession = (options: ConnectOptions): Promise<Session> =>
  new Promise((resolve) => resolve(createSession(options)));
